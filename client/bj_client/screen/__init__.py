"""The full-screen client."""

from bj_client.screen.screen import play_on_screen

__all__ = ["play_on_screen"]
