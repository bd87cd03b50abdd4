"""The dealer's remarks: they are true, she remembers, and two shows do not repeat."""

from itertools import groupby

import pytest

from bj_client.present.cues import Aim
from bj_client.present.words.dealer_lines import LINES
from bj_client.present.words.remarks import remark_on
from bj_protocol import events as ev
from bj_protocol.view import Trick
from tests.games import Game
from tests.shows import Show
from tests.stagings import NAMES, StagedShow


def lines(kind, **gaps):
    return [line.format(**gaps) for line in LINES[kind][1]]


def play_a_hand(game, cards, chips=10):
    """Returns what she says of its result."""
    game.stack(cards)
    for name in list(game.view.seats):
        game.bet(chips[name] if isinstance(chips, dict) else chips, name)
    while game.view.turns:
        name, turn = next(iter(game.view.turns.items()))
        game.play("decline" if turn.targets else "stand", name)
    return remark_on(ev.Settled(game.view.round, []), game.view)


def template_of(said, names):
    for name in names:
        said = said.replace(name, "")
    return said.translate(dict.fromkeys(map(ord, "0123456789\u2068\u2069")))


@pytest.mark.parametrize("count", [2, 8, 16])
async def test_two_shows_in_a_row_share_no_line_and_she_has_plenty_to_say(count):
    game = StagedShow(NAMES[:count])
    first = len(await game.play_out())
    game.do("start_tournament", NAMES[0], 2)
    pictures = [each for each in await game.play_out() if each["scene"]["type"] != "waiting"]
    said = [template_of(line, NAMES) for line, _ in groupby(each["says"] for each in pictures) if line]
    assert len(pictures) > first and len(said) == len(set(said)) > 40


def test_she_counts_a_streak():
    game = Show()
    said = [play_a_hand(game, "TS TS TS TS 8S 9S") for _ in range(3)]
    assert said[2].text in lines("streak", name="ann", count=3)
    assert said[1].text not in lines("streak", name="ann", count=2)


def test_she_remembers_each_bailout():
    game = Show()
    game.tie_until(3)
    said = []
    for chips in (90, 90, 30, 30):
        play_a_hand(game, "TS TS TS 8S TS TS", {"ann": chips, "bob": 30})
        said.append(remark_on(ev.Betting(game.view.round), game.view))
    assert game.view.tournament.bailouts == {"ann": 3} and said[0] is None
    assert said[1].text in lines("bailout", name="ann")
    assert said[2].text in lines("bailout_again", name="ann", nth="2nd")


def test_a_trick_on_whoever_tricked_you_is_a_revenge():
    game = Show()
    game.view.tournament.tricks.append(Trick(3, "bob", "extra", "ann", (18, 20)))
    remark = remark_on(Aim(1, Trick(5, "ann", "extra", "bob", (18, 20)), {}, 1), game.view)
    assert remark.text in lines("revenge", name="ann", other="bob")


@pytest.mark.parametrize("players, kinds", [(["ann"], []), (["ann", "bob"], ["her_bust", "all_win"])])
def test_in_open_play_she_speaks_only_to_company(players, kinds):
    game = Game("casino", "TS " * len(players) + "6S " + "TS " * (len(players) + 2), players)
    for name in players:
        game.bet(10, name)
    for name in players:
        game.play("stand", name)
    remark = remark_on(game.said(ev.Settled)[-1], game.view)
    assert (remark.text in [line for kind in kinds for line in lines(kind)]) if kinds else remark is None


def test_she_does_not_blame_a_player_for_a_bust_that_a_trick_dealt_them():
    game = Show()
    game.tie_until(2)
    game.hand_out(ann="extra")
    game.stack("TS TS TS TS TS 5S TS")
    game.bet_least()
    for name in ("ann", "bob"):
        game.play("stand", name)
    game.trick("ann", "bob")
    assert game.outcomes("bob") == ["bust"]
    # Her lines for an ordinary hand went on the three ties.
    assert remark_on(game.said(ev.Settled)[-1], game.view) is None
