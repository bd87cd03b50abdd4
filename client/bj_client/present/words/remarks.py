"""What the dealer remarks on. It follows from the view alone, so she says the same on every screen."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from bj_client.happenings import Happening
from bj_client.present.cues import Aim, Countdown, Scoreboard
from bj_client.present.formats import format_of
from bj_client.present.grammar import listed, ordinal
from bj_client.present.words.dealer_lines import LINES, Mood
from bj_client.present.words.results import round_net
from bj_protocol import events as ev
from bj_protocol.chips import format_chips
from bj_protocol.hand import Outcome
from bj_protocol.pace import is_shared
from bj_protocol.show import LEVEL_OF_HAND, LEVELS, SWAP, UNDO, level_of, touched_by
from bj_protocol.view import Played, Tournament, Trick, View


class Remark(NamedTuple):
    text: str
    mood: Mood


#: A kind of line that is true now, and the words for its gaps.
_Topic = tuple[str, dict[str, object]]


def remark_on(event: Happening, view: View) -> Remark | None:
    """`view` is from after the event."""
    if (
        isinstance(event, ev.TournamentEnded)
        and event.podium
        and event.podium[0].chips
        and not event.cut_short
    ):
        return _unsaid(
            [[_top_of("winner", [p.name for p in event.podium if p.place == 1])]], event.tournament
        )
    if (story := view.tournament) and story.level:
        return _unsaid(_occasions(event, view, story), story.number)
    if isinstance(event, ev.Unseated) and event.reason == "out":
        return _unsaid([[("knocked_out", {"name": event.name})]], view.round)
    is_result = isinstance(event, ev.Settled | ev.BehindSettled) and not view.behind
    if is_result and is_shared(view) and (topics := list(_on_fates(_fates_at(view), ()))):
        kind, gaps = topics[view.round % min(2, len(topics))]
        mood, lines = LINES[kind]
        return Remark(lines[view.round // 2 % len(lines)].format(**gaps), mood)
    return None


def _unsaid(occasions: list[list[_Topic]], number: int) -> Remark | None:
    """Her line for the last occasion. A show has half of each kind's lines, and the next show the others.

    She takes an occasion's first topic that has a line left, and rather than repeat herself says nothing.
    """
    used, remark = Counter[str](), None
    for topics in occasions:
        remark = None
        for kind, gaps in topics:
            mood, lines = LINES[kind]
            if used[kind] < len(own := lines[number % 2 :: 2]):
                remark = Remark(own[(used[kind] + number // 2) % len(own)].format(**gaps), mood)
                used[kind] += 1
                break
    return remark


def _occasions(event: Happening, view: View, story: Tournament) -> list[list[_Topic]]:
    """Each of this show's occasions that is like the event, up to and with it."""
    match event:
        case ev.LevelBegan():
            return [[(f"level_{event.level}", {})]]
        case ev.Settled() if story.played < story.rounds:
            return [list(_on_hand(story, hand)) for hand in range(story.played)]
        case Aim():
            tricks = [*story.tricks, event.trick]
            return [list(_on_trick(trick, tricks[:index])) for index, trick in enumerate(tricks)]
        case ev.Betting() if view.deal.order:
            return [list(_on_bailouts(story, hand)) for hand in range(story.played)]
        case Scoreboard():
            leaders = [place.name for place in format_of(view).ranking(view) if place.place == 1]
            return [[_top_of("leader", leaders)]] * level_of(view)
        case Countdown() if event.hidden == len(event.places):
            return [[("countdown", {})]]
    return []


def _top_of(kind: str, names: list[str]) -> _Topic:
    who = f"{len(names)} of you" if names[3:] else listed(names)
    return f"{kind}s" if names[1:] else kind, {"name": who}


def _fates_at(view: View) -> dict[str, Played]:
    """Outside a show, only the round that has just ended is known. Split hands have no one outcome."""
    fates = {}
    for seat in view.seats.values():
        if seat.result and seat.hands:
            hand, outcome = seat.hands[0], "" if seat.hands[1:] else seat.result.hands[0].outcome
            cards = outcome, hand.total, len(hand.cards), hand.doubled
            fates[seat.name] = Played(
                0, hand.stake, round_net(view, seat.name), seat.balance, *cards, absent=False
            )
    return fates


def _fates_in(story: Tournament, hand: int) -> dict[str, Played]:
    return {name: fate for name, fates in story.hands.items() for fate in fates if fate.hand == hand}


def _on_hand(story: Tournament, hand: int) -> Iterator[_Topic]:
    fates = _fates_in(story, hand)
    for trick in (trick for trick in story.tricks if trick.hand == hand and trick.by in fates):
        was_saving_a_bust = trick.totals[0] > 21 and (trick.kind == SWAP or trick.by == trick.on)
        if was_saving_a_bust and fates[trick.by].net > 0:
            yield "escape", {"name": trick.by}
        elif trick.by != trick.on and trick.totals[1] <= 21 and trick.on in fates and fates[trick.on].net > 0:
            yield "survivor", {"name": trick.on, "other": trick.by}
    for name in sorted(fates, key=lambda name: -abs(fates[name].net)):
        nets = [fate.net for fate in reversed(story.hands[name]) if fate.hand <= hand]
        if (wins := _run_of(net > 0 for net in nets)) > 2 and wins % 2:
            yield "streak", {"name": name, "count": wins}
        elif wins == 1 and (losses := _run_of(net < 0 for net in nets[1:])) > 2:
            yield "at_last", {"name": name, "count": losses}
        elif (losses := _run_of(net < 0 for net in nets)) > 3 and losses % 2 == 0:
            yield "slump", {"name": name, "count": losses}
    tricked = [touched_by(t.kind, t.by, t.on) for t in story.tricks if t.hand == hand]
    yield from _on_fates(fates, {name for names in tricked for name in names})
    yield "any_hand", {}


def _run_of(facts: Iterable[bool]) -> int:
    return sum(takewhile(bool, facts))


def _on_fates(fates: dict[str, Played], tricked: Container[str]) -> Iterator[_Topic]:
    """The most remarkable first. The cards of a hand that was `tricked` are not its player's doing."""
    outcomes, nets = {fate.outcome for fate in fates.values()}, [fate.net for fate in fates.values()]
    by_size = sorted(fates.items(), key=lambda item: -abs(item[1].net))
    if Outcome.DEALER_BLACKJACK in outcomes:
        yield "her_blackjack", {}
    if Outcome.DEALER_BUST in outcomes:
        yield "her_bust", {}
    if nets and (max(nets) < 0 or min(nets) > 0):
        yield "all_lose" if nets[0] < 0 else "all_win", {}
    for name, fate in ((name, fate) for name, fate in by_size if name not in tricked):
        gaps: dict[str, object] = {"name": name, "chips": format_chips(abs(fate.net))}
        if fate.outcome == Outcome.BLACKJACK and fate.net > 0:
            yield "blackjack", gaps
        elif fate.doubled and fate.net > 0:
            yield "double", gaps
        elif fate.outcome == Outcome.LOSE and fate.total == 20:
            yield "bad_beat", gaps
    for name, fate in by_size:
        if fate.net == max(nets) > 0 and nets.count(fate.net) == 1:
            yield "hero", {"name": name, "chips": format_chips(fate.net)}
        elif fate.outcome == Outcome.BUST and name not in tricked:
            yield "bust", {"name": name, "count": fate.total}


def _on_trick(trick: Trick, earlier: list[Trick]) -> Iterator[_Topic]:
    gaps: dict[str, object] = {"name": trick.by, "other": trick.on}
    if trick.by == trick.on:
        yield f"own_{trick.kind}", gaps
        return
    if _is_a_rescue(trick):
        yield "rescue", gaps
        return
    earlier = [old for old in earlier if not _is_a_rescue(old)]
    if any((old.by, old.on) == (trick.on, trick.by) for old in earlier):
        yield "revenge", gaps
    if (times := 1 + sum(old.on == trick.on != old.by for old in earlier)) > 2:
        yield "picked_on", gaps | {"nth": ordinal(times)}
    if trick.kind == SWAP and trick.totals[0] > 21:
        yield "bust_passed", gaps
    yield trick.kind, gaps


def _is_a_rescue(trick: Trick) -> bool:
    return trick.totals[1] > 21 and (trick.kind == UNDO or trick.totals[0] <= 21)


def _on_bailouts(story: Tournament, hand: int) -> Iterator[_Topic]:
    """Those that follow a hand."""

    def is_short(fate: Played) -> bool:
        return fate.balance < LEVELS[LEVEL_OF_HAND[fate.hand + 1] - 1].min_bet

    counts = {
        name: sum(is_short(old) for old in story.hands[name] if old.hand <= hand)
        for name, fate in _fates_in(story, hand).items()
        if is_short(fate)
    }
    if counts:
        name = max(counts, key=counts.__getitem__)
        if counts[name] > 1:
            yield "bailout_again", {"name": name, "nth": ordinal(counts[name])}
        yield "bailout", {"name": name}
