"""The `bj-coach` command, and its drills."""

from bj_client.coach.cli.commands import main

__all__ = ["main"]
