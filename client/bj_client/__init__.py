"""The blackjack-night client."""
