"""A past round, card by card."""

import copy
from typing import NamedTuple

from bj_client.present.bets.side_words import bet_text
from bj_client.present.formats import format_played
from bj_client.present.formats.tricks import deed
from bj_client.present.grammar import when
from bj_client.present.words.behind import settled_text
from bj_client.present.words.cards import card_text, move_name_for
from bj_client.present.words.commentary import Commentary
from bj_client.present.words.results import has_result, result_text, round_net
from bj_protocol import events as ev
from bj_protocol.cards import VALUE
from bj_protocol.chips import count_chips
from bj_protocol.fold import COIN, FACE_DOWN
from bj_protocol.record import replay, views_of
from bj_protocol.show import trick_in
from bj_protocol.view import View


class Replay(NamedTuple):
    past: ev.PastRound
    #: How many rounds ago it was; 1 is the latest.
    back: int
    #: How many rounds are known, with a + if there are more.
    known: str
    has_older: bool

    @property
    def facts(self) -> list[str]:
        record, noun = self.past.record, format_played(self.past.record).noun
        return [record.table, f"{noun} round {record.round}".lstrip(), when(self.past.at)]

    def views(self) -> list[View]:
        """The table before the first card, and after each event. Raises `ProtocolError`."""
        return [copy.deepcopy(view) for view in views_of(self.past.record)]

    def told(self, commentary: Commentary) -> list[str]:
        record = self.past.record
        own = [bettor for bettor in record.bettors if bettor.name == commentary.me]
        table, round_name, time = self.facts
        lines = [f"From your history: {round_name} at {table}, {time}."]
        whose = f"a {noun} stack of " if (noun := format_played(record).noun) else ""
        lines += [f"You bet {bet_text(bettor.bet, bettor.side_bets)}." for bettor in own]
        backed = [bet for bet in record.behind if bet.backer == commentary.me]
        lines += [f"You bet {count_chips(bet.amount)} behind {bet.name}." for bet in backed]
        for view, event in zip(self.views()[1:], replay(record), strict=True):
            lines += commentary.on(event, view)
            if isinstance(event, ev.Acted) and event.target:
                lines.append(f"{deed(event.action, event.name, event.target, commentary.me)}.")
        lines += [settled_text(record.behind, commentary.me)] if record.behind else []
        left = [whose + count_chips(bettor.balance) for bettor in own] or [
            count_chips(b.balance) for b in backed
        ]
        lines += [f"That left you with {chips}." for chips in left]
        older = f"/history {self.back + 1} shows the round before."
        return [*lines, older if self.has_older else "It was your first round."]


def caption(view: View, me: str) -> tuple[str, int]:
    """What has just happened in one of a replay's views, and what that won."""
    if has_result(view, me):
        text = result_text(view, me)
        return f"{text[0].upper()}{text[1:]}.", round_net(view, me)
    if any(seat.result for seat in view.seats.values()):
        return "The hands are settled.", 0
    if not view.deal.steps:
        return "The bets are down.", 0
    number, index, what = view.deal.steps[-1]
    actor = next((seat for seat in view.seats.values() if seat.number == number), None)
    who = actor.name if actor else "The dealer"
    if what in VALUE:
        return f"{who} gets {card_text(what)}.", 0
    if trick := trick_in(what):
        target = next(seat.name for seat in view.seats.values() if seat.number == trick[1])
        return f"{deed(trick[0], who, target, me)}.", 0
    if actor:
        return f"{who}: {move_name_for(what, actor.hands[index], view.rules)}.", 0
    if what.startswith(COIN):
        return f"{who}'s coin makes her ace {what.removeprefix(COIN)}.", 0
    return f"{who} {'gets a card face down' if what == FACE_DOWN else 'looks, and has no blackjack'}.", 0
