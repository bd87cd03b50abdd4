"""The television's scenes: which one a table has reached, and what is in it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bj_client.gateways.web import to_television as tv
from bj_client.gateways.web.felt import colour_at
from bj_client.gateways.web.tiles import dealers_hand, hand_on_stage, tiles_of
from bj_client.happenings import Cue
from bj_client.present.cues import Aim, Cliffhanger, Countdown, Scoreboard
from bj_client.present.felt import are_bets_shown, shown_colour
from bj_client.present.formats import format_of
from bj_client.present.formats.awards import award_of
from bj_client.present.formats.open_play import THE_GAME, Example
from bj_client.present.grammar import ordinal, who_wins
from bj_client.present.pacing import Opening
from bj_client.present.pages import recap
from bj_client.present.prompts.table_prompt import for_the_room
from bj_client.present.words.bidi import isolate_names
from bj_client.present.words.evening import last_hands, score_of, verdict
from bj_client.present.words.results import gain_text, tone_of
from bj_client.present.words.suspense import cue_words, verdict_on_dealer
from bj_protocol import events as ev
from bj_protocol.chips import count_chips
from bj_protocol.hand import STOOD, Outcome
from bj_protocol.view import Phase, Place, View


class Staged(NamedTuple):
    scene: tv.AnyScene
    headline: str
    detail: str = ""


def waiting_room(view: View | None, last_winner: str | None) -> Staged:
    people = _people(view, view.seats) if view else []
    last_time = isolate_names(f"Last time, {last_winner} won the night.") if last_winner else ""
    scene = tv.Waiting(people, [_panel(example, []) for example in THE_GAME], last_time)
    return Staged(scene, "Blackjack night", last_hands(view) or for_the_room(view) if view and people else "")


def is_waiting_room(view: View) -> bool:
    """Whether there is nothing to show but the way in."""
    format_ = format_of(view)
    if format_.is_waiting(view):
        return not format_.podium(view)
    has_begun = view.deal.order or format_.is_under_way(view) or view.has_bets
    return not has_begun or all(seat.bot for seat in view.seats.values())


def at_table(
    view: View, cue: Cue | None, opening: Opening | None, tonight: Mapping[str, str], *, is_payoff: bool
) -> Staged:
    """`tonight` has each player's standing in words. A result `is_payoff` until it has had its time."""
    format_, words = format_of(view), cue_words(cue, view, "")
    match cue:
        case Cliffhanger():
            return Staged(_draw(cue, view), words or verdict_on_dealer(view))
        case Aim():
            return Staged(_trick(cue, view), words)
        case Scoreboard():
            rungs = [_rung(view, place, cue.nets[place.name]) for place in cue.places]
            for rung in rungs:
                rung.was = cue.earlier.index(rung.name)
            return Staged(tv.Scores(rungs), words)
        case Countdown():
            rungs = [_rung(view, place, cue.nets.get(place.name, 0)) for place in cue.places[cue.hidden :]]
            return Staged(tv.Scores(rungs, cue.hidden), words)
    board = format_.board(view, "")
    if podium := format_.podium(view):
        rungs = [_rung(view, place) for place in podium]
        title = board.title if board else who_wins([place.name for place in podium if place.place == 1])
        return Staged(tv.Podium(rungs, format_.is_won(view)), title, for_the_room(view) if view.call else "")
    if board and not any(seat.has_bet and not seat.bot for seat in view.seats.values()):
        panels = [_panel(example, _people(view, names)) for example, names in board.examples]
        rungs = [] if panels else [_rung(view, place) for place in format_.ranking(view)]
        return Staged(tv.Opening(panels, rungs), board.title, board.sentences[0])
    is_result = is_payoff or (view.deal.order and view.phase == Phase.IDLE)
    scene = tiles_of(opening.view if opening else view, opening, tonight, is_result=bool(is_result))
    if scene.payoff:
        return Staged(scene, verdict_on_dealer(view))
    are_in = not scene.deal and are_bets_shown(view)
    return Staged(scene, for_the_room(view) or "The bets are in!" * are_in)


def end_of(night: ev.Recap) -> Staged:
    rungs = [
        tv.Rung(row.name, shown_colour(row.colour), ordinal(row.place), score_of(row), "")
        for row in night.ranking
    ] or [_rung(None, place) for podium in night.podiums[:1] for place in podium.places]
    moments = [(what, isolate_names(text)) for what, text in recap.moments(night)]
    return Staged(tv.Podium(rungs, bool(night.winner), moments, recap.graph_of(night)), *verdict(night))


def _people(view: View, names: Iterable[str]) -> list[tv.Who]:
    return [tv.Who(name, colour_at(view, name)) for name in names]


def _panel(example: Example, people: list[tv.Who]) -> tv.Panel:
    title, line, left, sign, right = example
    return tv.Panel(title, line, left.split(), sign, right.split(), people)


def _rung(view: View | None, place: Place, net: int | None = None) -> tv.Rung:
    note = award_of(place) if net is None else gain_text(net, "no change")
    figures = ordinal(place.place), count_chips(place.chips)
    return tv.Rung(place.name, colour_at(view, place.name), *figures, note, tone_of(net or 0))


def _trick(cue: Aim, view: View) -> tv.Trick:
    trick, has_landed = cue.trick, cue.has_landed(view)

    def party(name: str, *, with_hand: bool) -> tv.Party:
        before = hand_on_stage(cue.hands[name], view) if with_hand else None
        after = hand_on_stage(view.seats[name].hands[0], view) if with_hand and has_landed else None
        return tv.Party(name, colour_at(view, name), before, after)

    by = party(trick.by, with_hand=len(cue.hands) > 1)
    return tv.Trick(cue.number, trick.kind, by, party(trick.on, with_hand=True))


def _draw(cue: Cliffhanger, view: View) -> tv.Draw:
    hopes = []
    for seat in (seat for seat in view.seats.values() if seat.hands):
        totals = [str(hand.total) for hand in seat.hands if hand.state in (STOOD, Outcome.BLACKJACK)]
        if totals:
            hopes.append(
                tv.Hope(seat.name, colour_at(view, seat.name), "/".join(totals), seat.name in cue.saved)
            )
    return tv.Draw(dealers_hand(view), cue.busting if cue.drawn == len(view.deal.dealer.cards) else [], hopes)
