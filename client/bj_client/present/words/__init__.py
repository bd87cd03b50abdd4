"""What a player is told, as sentences and labels."""
