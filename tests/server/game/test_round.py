"""Whole rounds, from given cards to the chips they leave."""

import copy

import pytest

from bj_protocol import Refusal
from bj_protocol import events as ev
from bj_protocol.fold import fold
from bj_protocol.record import opening_view, replay
from tests.games import Game

WORKED_ROUNDS = [
    ("classic", "7C QH 8H 8D KS", 30, "stand", 130),
    ("classic", "5C AH TD 7S AD 5H", 10, "hit hit stand", 90),
    ("classic", "AS KH TD 9C", 10, "", 110),
    ("classic", "TS 6H 9D 9C KH", 100, "hit", 0),
    ("five-card", "AS KH AD KC", 10, "ace_11", 110),
    ("five-card", "AS AH 9D 9C", 10, "ace_11 ace_11", 90),
    ("five-card", "2S 3H KD KC 2D 4C 3S", 10, "hit hit hit", 110),
    ("five-card", "TS 8H AD AC 6S", 10, "stand", 100),
    ("five-card", "TS 8H 9D 6C AS", 10, "stand", 110),
    ("five-card", "TS KH 2D 3C 2S 4H 3D", 10, "stand", 90),
    ("casino", "AS 9D KH 7C", 5, "", 107.5),
    ("casino", "AS TD AH KC KS 9H", 10, "split", 110),
    ("casino", "8S TD 8H 9C 6D KH AC", 10, "split hit stand", 90),
    ("casino", "TS AD 9H KC", 10, "insure", 100),
    ("casino", "TS TD 6H 9C", 5, "surrender", 97.5),
    ("european", "6S TD 5H 9C AS", 10, "double", 80),
]


def played(preset, cards, bet, moves, **options):
    """Play a round that must use exactly these cards."""
    game = Game(preset, cards, **options)
    game.bet(bet)
    game.play(moves)
    assert len(game.said(ev.Settled)) == 1
    assert len(game.said(ev.CardDealt)) == len(cards.split())
    return game


@pytest.mark.parametrize(("preset", "cards", "bet", "moves", "chips"), WORKED_ROUNDS)
def test_worked_round(preset, cards, bet, moves, chips):
    assert played(preset, cards, bet, moves).chips() == chips


@pytest.mark.parametrize(("preset", "cards", "bet", "moves", "chips"), WORKED_ROUNDS)
def test_a_record_replays_to_the_same_table(preset, cards, bet, moves, chips):
    game = played(preset, cards, bet, moves)
    (record,) = game.records
    view = opening_view(record)
    for event in replay(record):
        fold(view, event)
    assert view.seats == game.view.seats
    assert view.deal.dealer == game.view.deal.dealer


@pytest.mark.parametrize(
    ("bit", "cards", "total", "chips"), [(1, "TS 9H AD 7C", 18, 110), (0, "TS 9H AD 7C 4S 8D", 20, 90)]
)
def test_the_coin_sets_the_dealers_ace(bit, cards, total, chips):
    game = played("five-card", cards, 10, "stand", randomness=lambda size: bytes([bit]) * size)
    assert game.last(ev.CoinTossed).value == (11 if bit else 1)
    assert (game.view.deal.dealer.total, game.chips()) == (total, chips)


HOUSE_RULES = {
    "a bet of 5 wins 6 at 6:5": ("casino", {"blackjack_pays": "6:5"}, "AS 9D KH 7C", 5, "", 106),
    "a blackjack at 1:1": ("casino", {"blackjack_pays": "1:1"}, "AS 9D KH 7C", 5, "", 105),
    "insurance on 5 covers it exactly": ("casino", {}, "TS AD 9H KC", 5, "insure", 100),
    "insurance on 5 costs 2.5": ("casino", {}, "TS AD 9H 8C", 5, "insure stand", 97.5),
    "an insured blackjack wins even money": ("casino", {}, "AS AD KH KC", 10, "insure", 110),
    "blackjacks tie": ("casino", {}, "AS TD KH AC", 10, "", 100),
    "a peek ends the round": ("casino", {}, "5S TD 6H AC", 10, "", 90),
    "she hits soft 17": ("downtown", {}, "TS 6D 8H AC 2S", 10, "stand", 90),
    "she stands on soft 17": ("casino", {}, "TS 6D 8H AC", 10, "stand", 110),
    "a double gets one card": ("casino", {}, "5S 6D 6H TC 2S 9C", 10, "double", 120),
    "a split ten and ace is only 21": ("casino", {}, "TS 6D KH TC AS AH 5C", 10, "split", 100),
    "no second card for a bust": ("european", {}, "TS 9D 6H KC", 10, "hit", 90),
    "no second card for a safe blackjack": ("european", {}, "AS 9D KH", 10, "", 115),
    "a second card for a blackjack under a ten": ("european", {}, "AS TD KH 5C", 10, "", 115),
    "a second card for insurance alone": ("european", {}, "TS AD 6H 9C KC", 10, "insure hit", 100),
    "a late blackjack takes splits": ("european", {}, "9S TD 9H TC TH AS", 10, "split stand stand", 80),
    "a late blackjack beats 21": ("european", {}, "9S TD 2H TC AS", 10, "hit", 90),
    "a late blackjack spares a charlie": (
        *("european", {"charlie": 5, "hole_card": "hidden"}),
        *("2S TD 2H AS 2C 3C 3H", 10, "hit hit hit", 110),
    ),
    "without blackjacks 21 ties her two cards": ("classic", {}, "9S 2H AD KC TS", 10, "hit", 100),
    "a peeked 21 ties a plain 21": ("classic", {"hole_card": "peek"}, "AS KH AD KC", 10, "", 100),
    "her ace and ten are 21": ("five-card", {}, "TS KH AD KC", 10, "stand", 90),
    "a fifth card that is an ace is chosen": (
        *("five-card", {}, "2S 3H KD KC 4D 4C AS", 10, "hit hit hit ace_11", 90),
    ),
}


@pytest.mark.parametrize("rule", HOUSE_RULES)
def test_house_rule(rule):
    preset, options, cards, bet, moves, chips = HOUSE_RULES[rule]
    assert played(preset, cards, bet, moves, **options).chips() == chips


@pytest.mark.parametrize(
    ("cards", "total", "soft"), [("5C AH TD 7S AD 5H", 12, False), ("AC AH TD 7S AD 6H", 19, True)]
)
def test_several_aces_leave_a_live_hand(cards, total, soft):
    game = Game("classic", cards)
    game.bet(10)
    game.play("hit hit")
    (hand,) = game.view.seats["ann"].hands
    assert (hand.total, hand.soft, game.options()) == (total, soft, ["hit", "stand"])


def test_each_split_hand_is_dealt_in_turn_and_paid_by_itself():
    game = played("casino", "8S 9D 8H TC 8D 3C TS AH 2S", 10, "split split double stand stand")
    assert game.hands() == ["8S 3C TS", "8D AH", "8H 2S"]
    assert game.outcomes() == ["win", "push", "lose"]
    assert game.chips() == 110


def test_a_repeated_stand_does_not_fall_on_the_next_hand():
    game = Game("casino", "8S 9D 8H TC TS 2S")
    game.bet(10)
    game.play("split")
    turn = game.view.turns["ann"].turn
    game.do("act", "ann", turn, "stand")
    with pytest.raises(Refusal, match="not open"):
        game.do("act", "ann", turn, "stand")
    assert game.view.turns["ann"].hand == 1


def test_split_aces_get_one_card():
    game = played("casino", "AS 9D AH TC AD 2S", 10, "split")
    assert game.hands() == ["AS AD", "AH 2S"]


def test_resplit_aces_may_only_split_or_stand():
    game = Game("casino", "AS 9D AH TC AD", resplit_aces=True)
    game.bet(10)
    game.play("split")
    assert game.options() == ["stand", "split"]


BARRED = [
    ("casino", {}, "8S 9D 8H TC", 60, "", "double", "chips to double"),
    ("casino", {}, "8S 9D 8H TC", 60, "", "split", "chips to split"),
    ("casino", {}, "8S 9D 7H TC", 10, "", "split", "equal value"),
    ("casino", {}, "2S 9D 3H TC 2C", 10, "hit", "double", "first two cards"),
    ("casino", {}, "2S 9D 3H TC 2C", 10, "hit", "surrender", "first move"),
    ("casino", {}, "8S 9D 8H TC 7C", 10, "split", "surrender", "first move"),
    ("casino", {"double_after_split": False}, "8S 9D 8H TC 3C", 10, "split", "double", "after a split"),
    ("casino", {"double": "10-11"}, "5S 9D 4H TC", 10, "", "double", "hard 10-11"),
    ("casino", {}, "8S AD 8H 5C", 10, "", "hit", "insure or decline"),
    ("european", {}, "AS 9D 8H", 10, "", "double", "hard 9-11"),
    ("european", {}, "8S 9D 8H 8C", 10, "split", "split", "at most 2"),
    ("classic", {}, "8S 8H 9D TC", 10, "", "split", "no splitting"),
    ("classic", {}, "8S 8H 9D TC", 10, "", "dance", "no move"),
    ("five-card", {}, "AS 8H 9D TC", 10, "", "stand", "ace_1 or ace_11"),
]


@pytest.mark.parametrize(("preset", "options", "cards", "bet", "moves", "move", "reason"), BARRED)
def test_a_barred_move_is_not_offered_and_changes_nothing(preset, options, cards, bet, moves, move, reason):
    game = Game(preset, cards, **options)
    game.bet(bet)
    game.play(moves)
    before = copy.deepcopy(game.view)
    assert move not in game.options()
    with pytest.raises(Refusal, match=reason):
        game.play(move)
    assert game.view == before


def test_insurance_is_asked_of_all_who_can_afford_it_at_once():
    game = Game("casino", "AS 9S 8S AD KH 9H 8H 5C", players=("ann", "bob", "cy"))
    game.bet(10), game.bet(10, "bob"), game.bet(70, "cy")
    assert {name: turn.options for name, turn in game.view.turns.items()} == {
        "ann": ["insure", "decline"],
        "bob": ["insure", "decline"],
    }


@pytest.mark.parametrize(
    ("deal", "order"),
    [("pairs", ["ann", "ann", "bob", "bob", None, None]), ("round-robin", ["ann", "bob", None] * 2)],
)
def test_the_order_of_the_deal(deal, order):
    game = Game("classic", "2S 3S 4S 5S 6S 7S", players=("ann", "bob"), deal=deal)
    game.bet(1), game.bet(1, "bob")
    assert [card.name for card in game.said(ev.CardDealt)] == order
    assert game.last(ev.CardDealt).card is None


def test_seven_players_splitting_at_one_deck_finish_the_round_and_retire_the_shoe():
    names = [f"p{number}" for number in range(7)]
    game = Game("casino", " ".join(["2S"] * 19), players=names, decks=1, penetration=0.85)
    for name in names:
        game.bet(1, name)
    # Every seat is stacked a pair; splitting and hitting them all takes more than the one deck.
    for _ in range(300):
        if not game.view.turns:
            break
        ((name, turn),) = game.view.turns.items()
        game.play("split" if "split" in turn.options else "hit", name)
    from_shoe = [card.card for card in game.said(ev.CardDealt) if not card.stacked]
    assert len(from_shoe) > 52
    assert len(set(from_shoe[:52])) == 52
    assert len(game.said(ev.Settled)) == len(game.said(ev.ShoeRevealed)) == 1
