"""The `bj-coach` command, and its drills."""
