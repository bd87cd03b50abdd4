"""The slash commands, apart from those of `coaching.py` and `identity.py`."""
