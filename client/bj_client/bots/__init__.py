"""Bots: ordinary clients that fill a table's seats. docs/reference/bots.md describes them."""
