"""Text measured in terminal cells, for the screen and plain mode alike."""
