"""The rules of play. Nothing here does I/O; time and randomness are passed in."""
