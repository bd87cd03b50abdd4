"""A terminal's lobby hides no table, and says what each is in plain words."""

import pytest

from bj_protocol import PRESETS
from tests.client.plain.typist import typist
from tests.ptys import needs_pty
from tests.terminals import UP, terminal

SIMPLE = "The simple game: take a card, or stand."


async def test_an_ordinary_terminal_shows_every_default_table(casino):
    await casino.start()
    async with terminal(casino.address, (80, 24), name="fox") as tty:
        await tty.shows(*PRESETS, "▶ party", SIMPLE, "Side bets can win big. Everyone plays at once.")
        assert "more" not in tty.text


@pytest.mark.parametrize("height", [12, 24])
async def test_tables_out_of_sight_are_counted_above_and_below(casino, height):
    names = [f"table{number:02}" for number in range(30)]
    await casino.start("".join(f"[tables.{name}]\n" for name in names))
    async with terminal(casino.address, (80, height), name="fox") as tty:
        await tty.answer("▶ table00", "j" * 29 + UP * 14)
        await tty.shows("▶ table15")
        shown = [number for number, name in enumerate(names) if name in tty.text]
        assert f"↑ {shown[0]} more  ↓ {29 - shown[-1]} more" in tty.text


@needs_pty
async def test_plain_mode_lists_them_in_the_same_words(casino):
    await casino.start()
    async with typist(casino.address, "--name", "fox", terminal=True) as fox:
        await fox.sees(f"1. classic (empty): {SIMPLE}")
