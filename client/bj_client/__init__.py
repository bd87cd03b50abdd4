"""Play blackjack-night from a program. The names in `__all__` are public; docs/bots.md is their manual."""

from bj_client.client import Client
from bj_client.errors import ClientError
from bj_client.happenings import Happening, LinkLost, LinkRestored, ShoeChecked, Verdict

__all__ = ["Client", "ClientError", "Happening", "LinkLost", "LinkRestored", "ShoeChecked", "Verdict"]
