"""The one question that is due, given where the story has got to."""

import time
from enum import Enum, auto
from typing import NamedTuple

from bj_client.app.session import Session
from bj_client.plain.boxes import card_name, card_names
from bj_client.plain.transcript import Story
from bj_client.present import news as table_talk
from bj_client.present.rule_words import bet_range
from bj_client.present.words import MOVES, ace_busts, move_name, total_text
from bj_protocol.chips import CHIP, count_chips, format_chips
from bj_protocol.view import Decision, Phase, Seat, View


class Topic(Enum):
    TABLE = auto()
    BET = auto()
    SITTING_OUT = auto()
    MOVE = auto()
    ANOTHER_ROUND = auto()
    NEW_GAME = auto()
    SURE = auto()
    LAPSED = auto()
    # These have no prompt: commands are all that can be typed.
    WATCHING = auto()
    TOO_FEW_CHIPS = auto()
    BEFORE_TOURNAMENT = auto()
    AFTER_TOURNAMENT = auto()
    WAITING = auto()
    OFFLINE = auto()


class Question(NamedTuple):
    topic: Topic
    prompt: str = ""
    #: The round of a bet, or the turn of a move.
    number: int = 0

    def is_same(self, other: "Question | None") -> bool:
        """Its wording may change, as the time left does."""
        return other is not None and (self.topic, self.number) == (other.topic, other.number)


def due_question(story: Story, session: Session) -> Question | None:
    """None while the server is about to answer, so that a line typed ahead waits for its question."""
    client, view, seat = session.client, story.view, story.seat
    if story.offline:
        return Question(Topic.OFFLINE)
    if view is None:
        likeliest = f"; Enter for {table}" if (table := session.likeliest_table) else ""
        return Question(Topic.TABLE, f"Which table? (a number, a name or a code{likeliest})")
    if seat is None:
        return Question(Topic.WATCHING)
    if seat.name in view.turns:
        if (decision := client.decision) is None:
            return None
        return Question(Topic.MOVE, _move(view, seat, decision, client.deadline), decision.turn)
    if view.settings.tournament_rounds and not view.tournament:
        return Question(Topic.AFTER_TOURNAMENT if story.saw_podium else Topic.BEFORE_TOURNAMENT)
    if seat.bet:
        return None if view.phase == Phase.CUTTING else Question(Topic.WAITING)
    if client.game_over and story.fresh_chips:
        return Question(Topic.NEW_GAME, f"Start a new game with {count_chips(story.fresh_chips)}? (yes/no)")
    if seat.balance < view.settings.min_bet:
        return Question(Topic.TOO_FEW_CHIPS) if story.below_minimum else None
    have = "A shoe here FAILED its check.\n" * story.cheated + f"You have {count_chips(seat.balance)}."
    if view.phase == Phase.BETTING and not client.can_bet:
        return None
    if seat.sitting_out:
        return Question(Topic.SITTING_OUT, f"{have} A bet, or /sit, brings you back in:")
    if story.between_rounds:
        return Question(Topic.ANOTHER_ROUND, f"{have} Play another round? (yes/no)")
    if view.phase != Phase.BETTING:
        return Question(Topic.WAITING)
    return Question(Topic.BET, _bet(view, seat, have, story.last_bet), view.round)


def _bet(view: View, seat: Seat, have: str, last_bet: int) -> str:
    settings, notes = view.settings, []
    if settings.min_bet != CHIP or settings.max_bet:
        notes.append(bet_range(settings))
    if settings.min_bet <= last_bet <= min(seat.balance, settings.max_bet or last_bet):
        notes.append(f"Enter for {format_chips(last_bet)}")
    when = f"\n{table_talk.round_name(view)}. " if view.tournament else ""
    return f"{when}{have} How many do you bet?" + (f" ({'; '.join(notes)})" if notes else "")


def _move(view: View, seat: Seat, decision: Decision, deadline: float | None) -> str:
    hand, options = seat.hands[decision.hand], decision.options
    clock = "" if deadline is None or view.paused else f" {max(0, deadline - time.monotonic()):.0f} s left."
    if "insure" in options:
        cost = count_chips(seat.bet // 2)
        return f"Insurance pays 2:1 if the dealer has blackjack.{clock}\nInsure for {cost}? (yes/no)"
    which = f"Hand {decision.hand + 1} of {len(seat.hands)} has" if len(seat.hands) > 1 else "You have"
    state = f"{which} {total_text(hand, view.rules)} against {card_names(view.deal.dealer.cards)}.{clock}"
    if "ace_11" in options:
        aces = [card_name(card) for card in hand.cards if card[0] == "A"][len(hand.aces) :]
        if ace_busts(hand, "ace_11"):
            state += f" Careful: {'either value' if ace_busts(hand, 'ace_1') else '11'} would bust you."
        return f"{state}\nCount your {next(iter(aces), 'ace')} as 1 or 11?"
    if "hit" not in options:
        return f"{state}\nYour move? ({', '.join(map(_with_key, options))})"
    others = ", ".join(_with_key(move) for move in options if move not in ("hit", "stand"))
    return f"{state}\nTake another card? (yes/no{f', or {others}' if others else ''})"


def _with_key(move: str) -> str:
    return f"{MOVES[move][0]} to {move_name(move)}" if move in MOVES else move
