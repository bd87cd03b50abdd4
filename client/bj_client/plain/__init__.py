"""Plain mode: the game line by line, for pipes, screen readers and terminals that cannot draw."""

from bj_client.plain.run import play_plain

__all__ = ["play_plain"]
