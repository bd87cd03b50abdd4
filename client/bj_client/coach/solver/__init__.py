"""The coach's figures: what each move is worth. Nothing here puts them into sentences."""
