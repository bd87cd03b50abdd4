"""Sixteen at a table in a terminal, and for a screen reader."""

import pytest

from bj_client.present.words.commentary import Commentary
from bj_protocol import CHIP
from bj_protocol import events as ev
from bj_protocol.rules import CARD_SECONDS, MOST_CARDS_TIMED
from bj_server.config.settings import default_tables
from tests.games import Game
from tests.parties import EIGHTS, NAMES, all_stand, party_of_sixteen, split_in_four
from tests.servers import until
from tests.terminals import ENTER, terminal


@pytest.mark.parametrize("options", [{}, {"tournament_rounds": 3}])
async def test_sixteen_hands_are_all_on_80_by_24(casino, options):
    await casino.start(party_of_sixteen(**options))
    friends = [await casino.client(name, "t") for name in NAMES]
    async with terminal(casino.address, name="fox") as tty:
        await tty.shows(*NAMES)
        if options:
            await friends[0].start_tournament()
        for friend in friends:
            await until(lambda friend=friend: friend.can_bet)
            await friend.bet(10 * CHIP)
        await tty.answer("YOUR BET", "10" + ENTER)
        await until(lambda: friends[0].decision)
        await split_in_four(friends[0])
        await tty.shows("YOUR TURN", "DEALER", "│8│8│8", *NAMES)
        assert tty.text.count("8♠ 8♥  16") == 14
        tty.type("s")
        await all_stand(friends)
        await tty.shows("YOU LOSE", "-40", *NAMES)
        tty.resize(160, 48)
        await until(lambda: tty.text.count("│8♠") >= 15)
        await tty.shows(*NAMES)


class Told(Game):
    def check(self, event):
        self.lines += filter(None, Commentary("fox").on(event, self.spectator))


def test_a_screen_reader_hears_one_hand_of_sixteen_and_a_summary():
    Told.lines = []
    game = Told("party", EIGHTS.replace("8D 8D 8D", ""), ["fox", *NAMES], seats=16, turns="together")
    for name in game.view.seats:
        game.bet(10, name)
    game.play("hit stand", "Bob")
    for name in list(game.view.turns):
        game.play("stand", name)
    assert game.lines == [
        "The dealer shows 9 Diamonds, with one card hidden.",
        "15 others are dealt in.",
        "Your hand is 8 Spades and 8 Hearts: 16.",
        "You stand on 16.",
        "The dealer turns over 8 Clubs.",
        "Dealer's hand is 9 Diamonds and 8 Clubs: 17.",
        "Of the others, 14 lost and 1 won. Bob won 10, the most.",
        "Result: 16 loses to 17, you lost 10.",
    ]
    assert game.said(ev.Turn)[0].seconds == 30 + MOST_CARDS_TIMED * CARD_SECONDS


def test_the_party_table_seats_sixteen_and_asks_about_no_insurance():
    tables = default_tables()
    party, casino = tables["party"].settings, tables["casino"].settings
    assert (party.seats, party.rules.insurance, party.rules.surrender, casino.seats) == (16, False, False, 7)


def test_a_blackjack_can_pay_two_to_one():
    game = Game("casino", "AS 9D KH 8C", blackjack_pays="2 to 1")
    game.bet(15)
    assert game.chips() == 130
