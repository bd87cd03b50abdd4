"""What the game says to people, in words that both front ends use."""
