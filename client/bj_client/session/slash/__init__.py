"""The slash commands, apart from those of `backing.py`, `coaching.py` and `identity.py`."""
