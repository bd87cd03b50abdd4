"""What a player is asked, and how an answer is read."""
