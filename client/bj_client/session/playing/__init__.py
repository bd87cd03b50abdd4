"""What a player answers and is told while they are at a table."""
