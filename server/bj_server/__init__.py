"""The blackjack-night server. Its command line is public; its modules are not."""
