"""Bots: ordinary clients that fill a table's seats. docs/bots.md describes them."""
