"""The prompt for a trick. It can be answered while others finish, and the answer waits as a plan."""

from typing import NamedTuple

from bj_client.present.answers import NO_WORDS, Choice, tidy
from bj_client.present.felt import colour_of, opening_cards
from bj_client.present.formats.tricks import ASKED, EXPLAINED, deed, worth
from bj_client.present.prompts.prompt import Prompt, Target, Topic
from bj_protocol.chips import format_chips
from bj_protocol.hand import PLAYING
from bj_protocol.show import targets_of, touched_by, why_not_on
from bj_protocol.view import Phase, Seat, View

NOT_NOW = Choice("decline", "not now", (*NO_WORDS, "pass"))
RETHINK = Choice("rethink", "think again")


class Plan(NamedTuple):
    round: int
    #: Empty for Not now.
    target: str
    #: The cards that the choice was made on: those that the trick touches, or for Not now the player's own.
    seen: str

    def holds(self, view: View, me: str) -> bool:
        return self.round == view.round and self.seen == _cards(view, me, self.target)


def _cards(view: View, me: str, target: str) -> str:
    names = touched_by(view.seats[me].trick, me, target) if target else (me,)
    seats = (view.seats[name] for name in names if name in view.seats)
    return "/".join("".join(hand.cards) for seat in seats for hand in seat.hands)


def plan_of(choice: Choice, view: View, me: str) -> Plan | None:
    """A choice's id has the cards that were on show, so one that was overtaken is not played on others."""
    if choice.id == NOT_NOW.id:
        return Plan(view.round, "", _cards(view, me, ""))
    number, _, seen = choice.id.partition(":")
    names = (seat.name for seat in view.seats.values() if str(seat.number) == number)
    return next((Plan(view.round, name, seen) for name in names), None)


def trick_prompt(view: View, seat: Seat, plan: Plan | None) -> Prompt | None:
    if not _may_choose(view, seat):
        return None
    me, plan = seat.name, plan if plan and plan.round == view.round else None
    if plan and plan.holds(view, me):
        what = deed(seat.trick, me, plan.target, me).removeprefix("You ")
        text = f"Next, you {what}." if plan.target else "You keep your trick for now."
        return Prompt(Topic.WAITING, text=text, choices=(RETHINK,) if view.phase == Phase.PLAYING else ())
    targets = tuple(_target(view, seat, other, plan) for other in view.seats.values() if other.hands)
    legal = [target for target in targets if not target.is_barred]
    text = ASKED[seat.trick]
    if plan:
        text = "Those hands changed. Choose again." if plan.target else f"You were tricked. {text}"
    hands = "; ".join(
        f"{t.choice.key} for {t.choice.label}{', the leader,' * t.leads} with {t.total}, betting {t.stake}"
        for t in legal
    )
    mine = f"You have {worth(seat.hands[0])}."
    question = f"{mine} {EXPLAINED[seat.trick]}\n{hands}.\n{text} (a number or a name; n for not now)"
    return Prompt(
        *(Topic.TRICK, view.round, seat.trick.upper(), text, question),
        choices=(NOT_NOW, *(target.choice for target in legal)),
        barred=tuple(target.choice for target in targets if target.is_barred),
        spelt=True,
        nudge="Please give a hand’s number or its player’s name, or n for not now.",
        targets=targets,
    )


def _may_choose(view: View, seat: Seat) -> bool:
    if not (seat.trick in ASKED and view.cards_are_out and targets_of(view, seat)) or seat.absent:
        return False
    if view.phase == Phase.TRICKS:
        is_asked = seat.name in view.turns or not (view.turns or view.deal.dealer.cards[1:])
        return is_asked and seat.name not in view.deal.lapsed
    return seat.hands[0].state != PLAYING and bool(view.turns) and len(view.deal.steps) >= opening_cards(view)


def _target(view: View, holder: Seat, seat: Seat, plan: Plan | None) -> Target:
    hand, why_not = seat.hands[0], why_not_on(holder.trick, holder, seat)
    label, words = ("yourself", ("me", "myself")) if seat is holder else (seat.name, ())
    choice_id = f"{seat.number}:{_cards(view, holder.name, seat.name)}"
    choice = Choice(choice_id, label, (tidy(seat.name), *words), why_not, number=seat.number)
    is_marked = bool(plan and plan.target == seat.name)
    chips = seat.balance + seat.staked
    leads = all(other.balance + other.staked < chips for other in view.seats.values() if other is not seat)
    figures = worth(hand), format_chips(hand.stake)
    return Target(choice, colour_of(seat), *figures, bool(why_not), is_marked, leads)
