"""Play blackjack-night from a program. `__all__` is public, and docs/reference/bots.md is its manual."""

from bj_client.client import Client
from bj_client.errors import ClientError
from bj_client.happenings import Happening, LinkLost, LinkRestored, ShoeChecked, Verdict

__all__ = ["Client", "ClientError", "Happening", "LinkLost", "LinkRestored", "ShoeChecked", "Verdict"]
