"""A round in words, for someone who does not see the table: their hand and hers in full, others in short."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bj_client.present.bets.side_words import bet_text
from bj_client.present.felt import featured, is_crowded, opening_cards
from bj_client.present.formats import format_of
from bj_client.present.formats.awards import award_of
from bj_client.present.grammar import counted, listed, ordinal, waiting_on
from bj_client.present.words.cards import card_name, card_names, is_even_money, move_name, total_text
from bj_client.present.words.labels import dealer_cards, rounds_left
from bj_client.present.words.results import gain_text, has_result, outcome_text, podium_text, result_text
from bj_protocol import events as ev
from bj_protocol.cards import Card
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.hand import PLAYING, STOOD, Hand, Outcome
from bj_protocol.rules import Rules
from bj_protocol.view import Phase, Result, Seat, View

#: In a crowd, the places that are told after each round besides the player's own.
_LEADERS = 3


class Commentary(NamedTuple):
    me: str
    #: Draws a row of cards, with None for one face down. Without it, cards are named in sentences.
    picture: Callable[[Sequence[Card | None]], list[str]] | None = None

    def on(self, event: ev.Event, view: View) -> list[str]:
        """The lines that tell of an event in play. `view` is from after it, and an empty line is a gap."""
        match event:
            case ev.CardDealt() if len(view.deal.steps) <= opening_cards(view):
                return self.table(view) if len(view.deal.steps) == opening_cards(view) else []
            case ev.Acted() if event.target or view.phase == Phase.TRICKS:
                # A trick is told as news.
                return []
            case ev.CardDealt(name=None, card=str(card)):
                return ["", f"The dealer draws {card_name(card)}.", *self._dealer(view)]
            case ev.CardDealt(name=str(name)) | ev.Acted(name=name) if not self._follows(view, name):
                return []
            case ev.CardDealt(name=str(name), card=str(card)):
                return self._draw(view.seats[name], event.hand, card, view.rules)
            case ev.HoleRevealed():
                return ["", f"The dealer turns over {card_name(event.card)}.", *self._dealer(view)]
            case ev.CoinTossed():
                return [f"The coin makes her ace {event.value}, so she has {view.deal.dealer.total}."]
            case ev.Peeked():
                return ["The dealer looks at her hidden card: no blackjack."]
            case ev.Acted():
                return self._move(view.seats[event.name], event.hand, event.action, view.rules)
            case ev.Settled():
                others = [result for result in event.results if result.name != self.me]
                return ["", *_results(others, in_short=is_crowded(view)), *self.own_result(view)]
            case ev.BehindSettled() if any(bet.backer == self.me for bet in event.results):
                return self.own_result(view)
        return []

    def around(self, event: ev.Event, view: View) -> list[str]:
        """The lines that only a live table has: on its bets, its clocks, its shoe and its tournament."""
        match event:
            case ev.OwnBet() if view.phase == Phase.BETTING and view.round == event.round and view.awaited:
                return [f"You bet {count_chips(event.amount)}, in secret."]
            case ev.BetPlaced(absent=False) if event.name == self.me:
                if people := [seat.name for seat in view.awaited if not seat.bot]:
                    stake = bet_text(event.amount, event.side_bets)
                    return [f"You bet {stake}. {waiting_on(people, ' to bet', listed)}."]
            case ev.BetClock(seconds=float(seconds)) if view.seats.get(self.me) in view.awaited:
                why = "Others have bet. " if view.has_bets else ""
                return [f"{why}Bets close in {seconds:.0f} seconds."]
            case ev.RoundStarted():
                shoe = ""
                if view.shoe and view.rules.penetration and not view.settings.stacked:
                    left = f", with {counted(view.cards_left, 'card')} in the shoe"
                    shoe = left if view.shoe.cards else ", from a fresh shoe"
                return ["", f"{format_of(view).round_name(view)}{shoe}."]
            case ev.Settled() if ranking := format_of(view).ranking(view):
                told = [p for at, p in enumerate(ranking) if at < _LEADERS or self._follows(view, p.name)]
                return [f"{rounds_left(view)}. Stacks: {podium_text(told)}."]
            case ev.TournamentEnded():
                places = (f"{ordinal(p.place)}: {p.name}, with {count_chips(p.chips)}" for p in event.podium)
                awards = (f". {award}." if (award := award_of(place)) else "" for place in event.podium)
                return [
                    "The podium:",
                    *(f"  {place}{award}" for place, award in zip(places, awards, strict=True)),
                ]
        return []

    def table(self, view: View) -> list[str]:
        """The hands as they stand, the player's own last."""
        lines = self._dealer(view)
        seats = [view.seats[name] for name in view.deal.order if name in view.seats]
        told = [seat for seat in seats if self._follows(view, seat.name)]
        if untold := len(seats) - len(told):
            lines.append(f"{counted(untold, 'other')} {'is' if untold == 1 else 'are'} dealt in.")
        for seat in sorted(told, key=lambda seat: seat.name == self.me):
            for index in range(len(seat.hands)):
                is_mine = seat.name == self.me
                lines += self._own(seat, index, view.rules) if is_mine else [_held(seat, index, view.rules)]
        return lines

    def _follows(self, view: View, name: str) -> bool:
        """In a crowd only one seat's cards are told."""
        return not is_crowded(view) or name == featured(view, self.me)

    def own_result(self, view: View) -> list[str]:
        """It waits until any bet behind of the player's has been settled too."""
        seat = view.seats.get(self.me)
        if not (seat and seat.result and has_result(view, self.me)):
            return []
        lines = [
            f"Hand {number} ({_worth(hand, view.rules)}) {gain_text(settled.net, 'tied')}."
            for number, (hand, settled) in enumerate(zip(seat.hands, seat.result.hands, strict=False), 1)
            if seat.hands[1:]
        ]
        return [*lines, f"Result: {result_text(view, self.me)}."]

    def _dealer(self, view: View) -> list[str]:
        dealer, rules = view.deal.dealer, view.rules
        if len(dealer.cards) < 2:
            if self.picture is None:
                hidden = ", with one card hidden" if view.deal.hole_down else ""
                return [f"The dealer shows {card_names(dealer.cards)}{hidden}."]
            return ["Dealer's hand:", *self.picture(dealer_cards(view))]
        total = "blackjack" if dealer.is_blackjack(rules) else total_text(dealer, rules)
        return self._hand("Dealer's hand", dealer, f"{total}, bust" if dealer.total > 21 else total)

    def _own(self, seat: Seat, index: int, rules: Rules) -> list[str]:
        hand = seat.hands[index]
        title = f"Hand {index + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else "Your hand"
        return self._hand(title, hand, _worth(hand, rules))

    def _hand(self, title: str, hand: Hand, total: str) -> list[str]:
        if self.picture is None:
            return [f"{title} is {card_names(hand.cards)}: {total}."]
        return [f"{title}: {total}", *self.picture(hand.cards)]

    def _draw(self, seat: Seat, index: int, card: str, rules: Rules) -> list[str]:
        hand = seat.hands[index]
        if seat.name != self.me:
            return [f"{_who(seat, index)} draws {card_name(card)}: {_worth(hand, rules)}."]
        drawn = f"Hand {index + 1} gets" if len(hand.cards) == 2 else "You draw"
        return ["", f"{drawn} {card_name(card)}.", *self._own(seat, index, rules)]

    def _move(self, seat: Seat, index: int, move: str, rules: Rules) -> list[str]:
        hand, mine = seat.hands[index], seat.name == self.me
        verb, rest = move_name(move), ""
        match move:
            case "hit":
                return []
            case "insure" if is_even_money(hand, rules):
                verb, rest = "take", " even money"
            case "decline":
                what = "turn down even money" if is_even_money(hand, rules) else "take no insurance"
                return [f"You {what}."] if mine else []
            case "stand":
                rest = f" on {total_text(hand, rules)}"
            case "double":
                rest = f", for a stake of {format_chips(hand.stake)}"
            case "split":
                rest = f" into {len(seat.hands)} hands, with {format_chips(seat.staked)} at stake"
            case "surrender":
                rest = f", for {format_chips(hand.stake // 2)} back"
            case "insure":
                rest = f" for {format_chips(seat.insurance)}"
            case "ace_1" | "ace_11":
                verb, rest = "count", f" the ace as {hand.aces[-1]}: {_worth(hand, rules)}"
        who = seat.name if move == "split" else _who(seat, index)
        return [f"You {verb}{rest}." if mine else f"{who} {verb}s{rest}."]


def seat_in_words(view: View, seat: Seat) -> str:
    hands = [_held(seat, index, view.rules) for index, hand in enumerate(seat.hands) if hand.cards]
    trick = f", and the trick {seat.trick}" if seat.trick else ""
    return " ".join([*hands, f"{seat.name} has {count_chips(seat.balance)}{trick}."])


def _held(seat: Seat, index: int, rules: Rules) -> str:
    hand = seat.hands[index]
    cards = f"{card_names(hand.cards)}: {_worth(hand, rules)}"
    return f"{_who(seat, index)}, betting {format_chips(hand.stake)}, has {cards}."


def _results(results: list[Result], *, in_short: bool) -> list[str]:
    if not (in_short and results):
        return [f"{', '.join(f'{r.name} {_gain(r)}' for r in results)}."] if results else []
    ways = Counter("won" if r.net > 0 else "lost" if r.net else "broke even" for r in results)
    said = f"Of the others, {listed([f'{count} {way}' for way, count in ways.most_common()])}."
    best = [result for result in results if 0 < result.net == max(other.net for other in results)]
    return [f"{said} {best[0].name} {_gain(best[0])}, the most." if len(best) == 1 else said]


def _gain(result: Result) -> str:
    return gain_text(result.net, "broke even")


def _who(seat: Seat, index: int) -> str:
    return f"{seat.name} (hand {index + 1})" if len(seat.hands) > 1 else seat.name


def _worth(hand: Hand, rules: Rules) -> str:
    """`soft 18`, `24, bust`, `19, doubled`."""
    if hand.state == Outcome.BLACKJACK:
        return "blackjack"
    notes = [total_text(hand, rules), "doubled"] if hand.doubled else [total_text(hand, rules)]
    if hand.state not in (PLAYING, STOOD, Outcome.TWENTY_ONE):
        notes.append(outcome_text(hand.state, rules))
    return ", ".join(notes)
