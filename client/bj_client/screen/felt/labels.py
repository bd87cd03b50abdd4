"""What a felt is drawn from, and the short lines that both layouts say about a seat or a hand."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bj_client.present import felt as layout
from bj_client.present.bets.behind import Wish
from bj_client.present.formats.tricks import SIGNS
from bj_client.present.grammar import ordinal
from bj_client.present.palette import animal_of
from bj_client.present.words.cards import card_text, total_text
from bj_client.present.words.labels import absence, clock_length, hand_label, result_label
from bj_client.screen.draw.card_art import colour_of
from bj_client.terminal.lines import Line, clip, fitted, joined, line_width, player_style, width_of
from bj_protocol.cards import Card
from bj_protocol.chips import format_chips
from bj_protocol.hand import Hand
from bj_protocol.view import Phase, Place, Seat, View

_HURRY_SECONDS = 5


class Felt(NamedTuple):
    view: View
    me: str
    #: Time left on the bet or turn clock.
    seconds: float | None = None
    #: The player has yet to bet here, so the felt explains the game.
    newcomer: bool = False
    #: The player's bet behind that waits for the next deal.
    wish: Wish | None = None
    #: The reaction that stands by each name.
    faces: Mapping[str, str] = {}
    #: The terminal can show the players' animals.
    emoji: bool = False

    def style_of(self, name: str) -> str:
        seat = self.view.seats.get(name)
        return player_style(layout.colour_of(seat) if seat else 0, mine=name == self.me)

    def face_by(self, seat: Seat) -> str:
        return f" {self.faces[seat.name]}" if seat.name in self.faces else ""

    def animal_of(self, name: str) -> str:
        seat = self.view.seats.get(name)
        return animal_of(layout.colour_of(seat)) if seat and self.emoji else ""

    def is_live(self, seat: Seat, index: int) -> bool:
        decision = self.view.turns.get(seat.name)
        return decision is not None and decision.hand == index


def gauge(full: int, cells: int, style: str = "accent") -> Line:
    return [(style, "━" * full), ("dim", "─" * (cells - full))]


def clock(felt: Felt, cells: int = 6) -> Line:
    if felt.view.paused:
        return [("dim", "paused")]
    if felt.seconds is None:
        return []
    whole = clock_length(felt.view)
    full = min(cells, math.ceil(cells * felt.seconds / whole)) if whole > 0 else 0
    style = "lose" if felt.seconds <= _HURRY_SECONDS else "accent"
    return joined(gauge(full, cells, style), [(style, f"{math.ceil(felt.seconds)} s")])


def name_line(felt: Felt, seat: Seat, width: int) -> Line:
    """A seat's name, tag and animal. The name is cut only after those have gone, or for a reaction."""
    if face := felt.face_by(seat):
        return [(felt.style_of(seat.name), clip(seat.name, max(1, width - width_of(face)))), ("strong", face)]
    tag = " (you)" if seat.name == felt.me else " (bot)" if seat.bot else ""
    if seat.trick in SIGNS:
        name = [(felt.style_of(seat.name), clip(seat.name, max(1, width - 1)))]
        animal, sign = [("", felt.animal_of(seat.name))], [("accent", SIGNS[seat.trick])]
        return first_that_fits(width, joined(name, animal, [("accent", seat.trick)]), [*name, *sign])
    name = [(felt.style_of(seat.name), clip(seat.name, width))]
    tagged, animal = [*name, ("dim", tag)], [("", felt.animal_of(seat.name))]
    return first_that_fits(width, joined(tagged, animal), joined(name, animal), tagged, name)


def place_line(felt: Felt, place: Place, name_width: int) -> Line:
    """With no `name_width`, the player is their animal, or their first letters."""
    brief = felt.animal_of(place.name) or clip(place.name, 4)
    name = (felt.style_of(place.name), clip(place.name, name_width) if name_width else brief)
    return joined([("dim", ordinal(place.place))], [name], [("chips", format_chips(place.chips))])


def first_that_fits(width: int, *lines: Line) -> Line:
    """The first line that fits `width`, or else the last one, cut."""
    return next((line for line in lines if line_width(line) <= width), None) or fitted(lines[-1], width)


def hand_total(felt: Felt, hand: Hand, *, short: bool = False) -> Line:
    if not hand.cards:
        return []
    text = total_text(hand, felt.view.rules)
    return [("lose" if hand.total > 21 else "strong", text.replace("soft ", "s") if short else text)]


def seat_news(felt: Felt, seat: Seat, *, short: bool = False) -> Line:
    """The one thing most worth knowing about a seat just now."""
    view = felt.view
    if seat.name in view.turns and view.phase == Phase.TRICKS and not seat.away:
        # The prompt has the one clock that all share, and the names need the room.
        return [("accent", "…")]
    if seat.name in view.turns:
        timer = clock(felt, 0 if short or seat.away else 6)
        return [("dim", "away "), *timer] if seat.away else timer or [("accent", "" if short else "to play")]
    if seat.left or seat.away:
        return [("dim", absence(view, seat) + (", seat held" if seat.away and not short else ""))]
    if seat.sealed:
        return [("accent", "has bet")]
    result = None if seat.bet or absence(view, seat) else seat.result
    if result and (short or len(seat.hands) != 1 or result.insurance):
        return [result_label(felt.view, seat)]
    if len(seat.hands) == 1 and not short:
        return [hand_label(view, seat, 0)]
    return [("dim", absence(view, seat))]


def inline_cards(cards: Sequence[Card | None], gap: str = " ", *, suits: bool = True) -> Line:
    line: Line = []
    for card in cards:
        face = (f"small-{colour_of(card)}", card_text(card) if suits else card[0]) if card else ("dim", "▒▒")
        line += [("", gap), face]
    return line[1:]


def inline_hands(felt: Felt, seat: Seat, width: int, only: slice = slice(None)) -> Line:
    """A seat's hands on one line, in as much detail as fits, with the live one of a split marked."""
    hands = list(enumerate(seat.hands))[only]
    line: Line = []
    for detail in range(6):
        line = []
        for index, hand in hands:
            live = felt.is_live(seat, index)
            if line:
                line.append(("dim", "│" if detail > 1 else " │ "))
            if live and len(seat.hands) > 1:
                line.append(("title", "▶"))
            if detail < (5 if live or len(hands) == 1 else 4):
                line += inline_cards(hand.cards, "" if detail else " ", suits=detail < 3)
                line.append(("dim", "  " if not detail else " " if detail < 3 else "="))
            line += hand_total(felt, hand, short=detail > 1)
            if hand.doubled and len(seat.hands) > 1:
                line.append(("dim", "×2"))
        if line_width(line) <= width:
            break
    return fitted(line, width)
