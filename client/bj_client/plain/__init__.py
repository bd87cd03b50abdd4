"""Plain mode: the game line by line, for pipes, screen readers and terminals that cannot draw."""
