"""Setting side bets as people type them, and fitting them to a bet."""

import pytest

from bj_client.present.bets import side_stakes
from bj_client.present.bets.amounts import Stakes
from bj_client.present.bets.side_words import WORDS, worth_now
from bj_protocol import CHIP, PRESETS, Refusal
from bj_protocol.side_bets import SIDE_BETS
from tests.games import Game


def chips(pairs, poker):
    return {name: stake * CHIP for name, stake in zip(SIDE_BETS, (pairs, poker), strict=True) if stake}


@pytest.mark.parametrize(
    ("typed", "stakes"),
    [
        ("5", (5, 5)),
        ("OFF", (0, 0)),
        ("pairs 5", (5, 2)),
        ("pairs $5", (5, 2)),
        ("Perfect Pairs: ５ chips", (5, 2)),
        ("perfect_pairs=1k", (1000, 2)),
        ("21+3 21", (1, 21)),
        ("pairs 21, 21+3 3", (21, 3)),
        ("21 + 3 off and pp 4", (4, 0)),
        ("5 on pairs and 3 on 21+3", (5, 3)),
        ("twenty_one_plus_three 0", (1, 0)),
    ],
)
def test_it_is_read_as_meant(typed, stakes):
    assert side_stakes.read(typed, PRESETS["party"], chips(1, 2)) == chips(*stakes)


@pytest.mark.parametrize(
    "typed", ["pairs", "pairs -1", "pairs 2.5", "ladies 5", "5 pairs 5", "5 5", "9" * 30]
)
def test_or_refused(typed):
    with pytest.raises(Refusal):
        side_stakes.read(typed, PRESETS["party"], {})


@pytest.mark.parametrize("typed", ["5 2", "pairs 50%", "all"])
def test_a_refusal_suggests_only_what_is_taken(typed):
    with pytest.raises(Refusal, match="as in /side pairs 5"):
        side_stakes.read(typed, PRESETS["party"], {})


def test_they_are_valued_off_a_fresh_shoe_once_this_one_is_spent():
    game = Game("party", decks=1, penetration=0)
    fresh = worth_now(game.view)
    game.bet(1)
    assert game.view.shoe.cards and worth_now(game.view) == fresh


@pytest.mark.parametrize(
    ("bet", "placed", "told"),
    [(10, (5, 5), ""), (3, (3, 3), "at most the bet"), (93, (5, 0), "cover"), (100, (0, 0), "no side bet")],
)
def test_they_give_way_to_the_bet_and_say_so(bet, placed, told):
    stakes, note = side_stakes.fitted(chips(5, 5), bet * CHIP, 100 * CHIP + 50)
    assert (stakes, told in note, bool(note)) == (chips(*placed), True, bool(told))


def test_a_key_steps_through_a_few_stakes_and_off():
    stakes, seen = {}, []
    for _ in range(4):
        stakes = side_stakes.stepped(stakes, "perfect_pairs", Stakes(1, CHIP, 20 * CHIP, 100 * CHIP))
        seen.append(stakes.get("perfect_pairs", 0) // CHIP)
    assert seen == [1, 5, 0, 1]


def test_every_side_bet_and_line_has_its_words():
    assert {name: list(words.lines) for name, words in WORDS.items()} == {
        name: list(bet.pays) for name, bet in SIDE_BETS.items()
    }
