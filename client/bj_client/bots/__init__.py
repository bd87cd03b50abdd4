"""Bots: ordinary clients that keep a table company. docs/bots.md describes them."""
