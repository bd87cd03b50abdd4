"""The felt as a function of the view and the size."""

import random
import re

import pytest
from wcwidth import wcswidth

from bj_client.present.pages.blocks import Graph, Page
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.felt.felt import draw_felt
from bj_client.screen.felt.labels import Felt, inline_hands
from bj_client.screen.themes import style_of
from bj_client.terminal.lines import fitted, wrap
from bj_client.terminal.page_layout import lay_out
from bj_protocol.chips import CHIP, format_chips
from bj_protocol.view import Behind, Place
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


def drawn(view, width, height, me="fox", emoji=False, **options):
    canvas = Canvas(width, height, **options)
    canvas.emoji = emoji
    draw_felt(canvas, Box(0, 0, width, height), Felt(view, me, 22.0, newcomer=True))
    return ["".join(canvas.row(y)[0]) for y in range(height)]


def dealt(count, cards="", **options):
    """Fox is to play, and each seat has a bet and chips that no other has."""
    names = ["fox", *NAMES[: count - 1]]
    game = Game("casino", cards or "8S " * count + "6D " + "8H " * count + "TC", (), **options)
    for number, name in enumerate(names):
        game.sit(name, 2000 + 200 * number)
    if options:
        game.do("start_tournament", "fox", 1)
    for number, name in enumerate(names):
        game.bet(131 + number, name)
    return game


def text_of(view, *size, **options):
    return "\n".join(drawn(view, *size, **options))


@pytest.mark.parametrize("size", [(80, 17), (118, 28), (160, 39), (250, 70)])
def test_seven_players_with_four_hands_each_show_every_total_and_stake(size):
    text = text_of(four_hands_each().view, *size)
    assert all(name[:10] in text for name in NAMES)
    assert len(re.findall(r"(?<![\d-])(?:1[678]|8(?![♠♥♦♣]))\b", text)) >= 7 * 4
    assert len(re.findall(r"\b20\b", text)) == 7
    assert "▶ 16" in text


@pytest.mark.parametrize("size", [(45, 24), (80, 17), (120, 31), (200, 41)])
def test_four_split_hands_are_cards(size):
    game = dealt(1, "8S 6D 8H TC 8D 8C TS 9H 9D TH")
    game.play("split split split stand stand stand", "fox")
    text = text_of(game.view, *size).partition("DEALER")[2]
    assert text.count("╭") == 8


@pytest.mark.parametrize(("count", "size"), [(1, (80, 17)), (3, (120, 31)), (7, (120, 31)), (7, (200, 41))])
def test_the_dealers_cards_lie_apart(count, size):
    game = dealt(count, "TS " * count + "2D " + "TH " * count + "3D 4D 5D 6D")
    for name in game.view.deal.order:
        game.play("stand", name)
    assert any(re.search(r"(│[2-6]♦ +│ ){5}", row) for row in drawn(game.view, *size))


@pytest.mark.parametrize("count", [1, 3, 7])
@pytest.mark.parametrize("height", [12, 17, 24])
def test_chips_and_bets_show_at_any_width_from_40(count, height):
    view = dealt(count).view
    for width in range(40, 131):
        text = text_of(view, width, height)
        for seat in view.seats.values():
            for part in (seat.name[:5], format_chips(seat.balance), format_chips(seat.bet)):
                assert part in text, (width, part)


def test_long_figures_take_a_second_row_and_leave_the_name():
    game = Game("casino", "8S 8S AD 8H 8H 5C", ("heron", "fox"), chips=250_000)
    game.bet(83_333, "heron")
    game.bet(5, "fox")
    game.play("insure", "heron")
    for size in ((40, 24), (80, 17)):
        assert all(part in text_of(game.view, *size) for part in ("heron", "125000.5", "83333+41666.5"))


def test_a_watcher_of_a_list_sees_the_cards_of_whoever_is_playing():
    assert "▶ 16" in text_of(four_hands_each().view, 60, 17, me="watcher")


@pytest.mark.parametrize("size", [(45, 24), (80, 17), (200, 41)])
@pytest.mark.parametrize("count", [2, 7])
def test_a_result_is_a_banner_until_the_next_bet_clears_the_cards(count, size):
    game = dealt(count, "TS " * count + "9D " + "TH " * count + "9C")
    for name in game.view.deal.order:
        game.play("stand", name)
    assert "YOU WIN" in text_of(game.view, *size)
    game.bet(77, "fox")
    text = text_of(game.view, *size)
    assert "77" in text
    assert not any(part in text for part in ("YOU WIN", "♠", "♦"))


@pytest.mark.parametrize("size", [(40, 4), (40, 11), (45, 24), (80, 17), (200, 41)])
def test_a_tournament_shows_its_leader_the_player_and_the_rounds_left(size):
    game = dealt(
        7, "9S " + "TS " * 6 + "9D " + "9H " * 6 + "TH TC", tournament_rounds=5, tournament_chips=500
    )
    for name in game.view.deal.order:
        game.play("stand", name)
    text = text_of(game.view, *size)
    assert "4 rounds left" in text and "7th fox 369" in text
    assert "1st wren 637" in text or size[1] < 10


@pytest.mark.parametrize("stage", ["play", "result", "few", "empty"])
def test_no_size_breaks_a_drawing(stage):
    game = four_hands_each(["山田太郎山田太郎山田太郎", "é́ü", *NAMES[2:]])
    if stage == "result":
        game.play("stand stand stand", "fox")
    view = {"few": dealt(3, tournament_rounds=2, tournament_chips=500), "empty": Game(players=())}.get(
        stage, game
    ).view
    rng = random.Random(1)
    sizes = [(w, h) for w in (1, 2, 9, 30) for h in (1, 2, 5)]
    for width, height in sizes + [(rng.randint(1, 200), rng.randint(1, 60)) for _ in range(150)]:
        assert {wcswidth(row) for row in drawn(view, width, height, emoji=True)} == {width}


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


def test_a_line_that_is_cut_between_spans_says_so():
    assert fitted([("", "82"), ("", "=10")], 2) == [("", "8…")]
    assert fitted([("", "82"), ("", "")], 2) == [("", "82")]


def test_a_hand_on_one_line_loses_its_cards_before_its_total():
    game = Game("casino", "8S 6D 8H TC 2D")
    game.bet(5)
    game.play("split")
    line = inline_hands(Felt(game.view, "ann"), game.view.seats["ann"], 6)
    assert "".join(text for _, text in line) == "▶10│8"


@pytest.mark.parametrize("width", [40, 80])
def test_a_banner_cuts_a_long_name_and_never_the_amount(width):
    names = ["Bartholomew Jnr", "fox", "owl"]
    game = Game("party", "7H 2S 3S 9D 7H 9C 9S TC", names)
    for name in names:
        game.bet(40, name, **({"perfect_pairs": 40} if name == names[0] else {}))
    (row,) = (row for row in drawn(game.view, width, 24) if "PERFECT PAIRS" in row)
    assert "+1000" in row


@pytest.mark.parametrize("count", [1, 3, 6])
def test_a_newcomer_who_missed_the_bet_gets_the_table_and_the_goal(count):
    game = Game("casino", "8S " * count + "6D " + "8H " * count + "TC", NAMES[:count])
    for name in NAMES[:count]:
        game.bet(5, name)
    game.sit("fox", 1000)
    text = text_of(game.view, 80, 17)
    assert "▀▀▀▀" in text.splitlines()[-1]
    assert "Get closer to 21" in text and "3 TO 2" not in text


@pytest.mark.parametrize("size", [(45, 22), (80, 17), (160, 39)])
def test_each_split_hand_shows_its_stake_its_double_and_its_result(size):
    game = Game("casino", "8S 6D 8H TC 8D 8C 3S TD 9H TH 2C 2D", ["fox"])
    game.bet(10, "fox")
    game.play("split split split double stand", "fox")
    text = text_of(game.view, *size)
    for caption in ("21×2 ●20", "17 ●10", "▶ 18  ●10", "8 ●10"):
        assert caption in text
    game.play("stand stand", "fox")
    text = text_of(game.view, *size)
    for caption in (r"21×2 ●20 (win )?\+20", "17 ●10 (lose )?-10", "18 ●10 tie", "10 ●10 (lose )?-10"):
        assert re.search(caption, text)


def backed(count):
    """A full table, where `count` watchers each have a bet behind."""
    view = dealt(7).view
    view.behind = [Behind(f"fan{n}", "wren", (11 + n) * CHIP, 1 + n % 10) for n in range(count)]
    return view


@pytest.mark.parametrize("size", [(40, 3), (40, 11), (45, 23), (80, 17), (140, 31), (200, 70)])
def test_the_players_own_bet_behind_shows_at_any_size_and_the_rest_are_counted(size):
    text = text_of(backed(60), *size, me="fan59")
    assert "fan59→wren 70" in text
    assert text.count("→wren") + int(re.search(r"(\d+) more", text)[1]) == 60


def test_a_few_bets_behind_lie_on_the_rail_and_move_nothing():
    *above, rail = drawn(backed(3), 80, 17)
    assert above == drawn(backed(0), 80, 17)[:-1]
    assert "fan0 behind wren 11  fan1 behind wren 12  fan2 behind wren 13" in rail


@pytest.mark.parametrize("size", [(40, 12), (45, 23), (80, 17), (140, 31)])
@pytest.mark.parametrize("face", ["😂", "laugh"])
def test_every_seat_can_react_at_once_and_keep_its_chips(size, face):
    view, canvas = dealt(7).view, Canvas(*size)
    draw_felt(canvas, Box(0, 0, *size), Felt(view, "fox", 22.0, faces=dict.fromkeys(view.seats, face)))
    rows = ["".join(canvas.row(y)[0]) for y in range(size[1])]
    assert {wcswidth(row) for row in rows} == {size[0]}
    assert "".join(rows).count(face) == 7
    assert all(format_chips(seat.balance) in "".join(rows) for seat in view.seats.values())


@pytest.mark.parametrize("size", [(45, 23), (80, 17)])
def test_those_who_have_yet_to_bet_are_marked_once_someone_has(size):
    game = Game("casino", players=("fox", "owl", "wren"))
    assert "▶" not in text_of(game.view, *size)
    game.bet(5, "owl")
    assert set(re.findall(r"▶ (\w+)", text_of(game.view, *size))) == {"fox", "wren"}


@pytest.mark.parametrize("size", [(45, 23), (140, 31)])
def test_each_name_has_its_players_colour(size):
    view, canvas = dealt(3).view, Canvas(*size)
    view.seats["owl"].colour = 9
    draw_felt(canvas, Box(0, 0, *size), Felt(view, "fox"))
    rows = [(canvas.row(y)[1], "".join(cell[:1] or " " for cell in canvas.row(y)[0])) for y in range(size[1])]
    (style,) = (styles[text.index("owl")] for styles, text in rows if "owl" in text)
    shades = [style_of(theme).get_attrs_for_style_str(style).color for theme in ("felt", "paper")]
    assert shades == ["9fb0ff", "3f51c9"]


def test_the_recaps_lines_have_their_players_colours_and_a_mark_each():
    graph = Graph([("owl", [1, 9]), ("fox", [1, 0])], "0", "9", "", "", [7, 2])
    spans = {span for line in lay_out(Page("", [graph]), 60) for span in line}
    assert {("player-7", "1"), ("player-7", "─"), ("player-2", "2"), ("player-2", "2─")} <= spans


@pytest.mark.parametrize("size", [(40, 11), (45, 23), (80, 17), (140, 31)])
def test_the_podium_shows_every_place(size):
    view = Game("casino", players=NAMES, tournament_rounds=3).view
    view.podium = [Place(place, name, (900 - place) * CHIP) for place, name in enumerate(NAMES, 1)]
    text = text_of(view, *size)
    assert all(str(900 - place) in text for place in range(1, 8))
    assert "7th fox 893" in text
