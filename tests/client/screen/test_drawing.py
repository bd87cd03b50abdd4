"""The felt as a function of the view and the size."""

import random

import pytest
from wcwidth import wcswidth

from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.felt import draw_felt
from bj_client.screen.draw.labels import Felt
from bj_client.terminal.lines import wrap
from tests.games import Game

NAMES = ["owl", "Bartholomew-Long", "heron", "otter", "lynx", "wren", "fox"]


def four_hands_each(names=NAMES):
    """Every seat has split to four hands, and the last is on its second."""
    hands = "8D 8C TS 8H 9D 2C 7H 3D "
    game = Game("casino", "8S " * 7 + "6D " + "8H " * 7 + "TC " + "8D 8C TS 9H 9D TH " * 6 + hands, names)
    for name in names:
        game.bet(5, name)
    for name in names[:-1]:
        game.play("split split split stand stand stand stand", name)
    game.play("split split split stand", names[-1])
    return game


def drawn(view, width, height, me="fox", **options):
    canvas = Canvas(width, height, **options)
    draw_felt(canvas, Box(0, 0, width, height), Felt(view, me, 22.0, newcomer=True))
    return ["".join(canvas.row(y)[0]) for y in range(height)]


def test_seven_players_with_four_hands_each_fit_an_ordinary_felt():
    rows = drawn(four_hands_each().view, 80, 17)
    for name in NAMES:
        (row,) = [row for row in rows if name in row]
        assert row.count("│") == 3 and "…" not in row
    assert "▶8♣8♥ 16" in row
    assert any("▶ 16" in row for row in rows)


@pytest.mark.parametrize("size", [(118, 28), (160, 39), (250, 70)])
def test_the_round_table_shows_every_seat_whole(size):
    text = "\n".join(drawn(four_hands_each().view, *size))
    assert all(name in text for name in NAMES)
    assert text.count("8♠ 10♠  18") >= 6
    assert text.count("bet 20") == 7


def test_a_watcher_sees_the_cards_of_whoever_is_playing():
    assert any("▶ 16" in row for row in drawn(four_hands_each().view, 80, 17, me="watcher"))


def test_no_size_breaks_a_drawing():
    view = four_hands_each(["山田太郎山田太郎山田太郎", "é́ü", *NAMES[2:]]).view
    rng = random.Random(1)
    sizes = [(w, h) for w in (1, 2, 9, 30) for h in (1, 2, 5)]
    for width, height in sizes + [(rng.randint(1, 200), rng.randint(1, 60)) for _ in range(150)]:
        assert {wcswidth(row) for row in drawn(view, width, height)} == {width}


@pytest.mark.parametrize("size", [(60, 11), (80, 17), (160, 39)])
def test_ascii_loses_no_cell(size):
    view = four_hands_each().view
    rich, plain = drawn(view, *size, colour=False), drawn(view, *size, ascii_only=True)
    assert all(row.isascii() for row in plain)
    assert [[char == " " for char in row] for row in plain] == [[char == " " for char in row] for row in rich]


@pytest.mark.parametrize("text", ["a few short words " * 5, "x" * 50, "山田" * 20 + " end"])
def test_wrapping_keeps_every_character_within_the_width(text):
    lines = ["".join(part for _, part in line) for line in wrap([("", text)], 13, indent=2)]
    assert max(map(wcswidth, lines)) <= 13
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
