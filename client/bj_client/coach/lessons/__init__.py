"""The coach's words: the reason for a move, hints, reviews, habits, the count, and the chart's notes."""
