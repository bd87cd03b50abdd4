"""What both layouts put on the felt in place of cards: the rules, and the podium."""

from bj_client.present.words import rule_words
from bj_client.present.words.grammar import ordinal
from bj_client.present.words.labels import explains_rules
from bj_client.screen.draw.card_art import LARGE, MEDIUM, SMALL, CardSize
from bj_client.screen.felt.labels import Felt
from bj_client.terminal.lines import SAID, Line, clip, line_width, paragraph
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.rules import TableSettings

MORE_RULES: Line = [("dim", "? shows all the rules")]
_PODIUM_ROWS = 6
_NARROWEST_STEP, _WIDEST_STEP = 10, 18


def size_for(rows: int) -> CardSize | None:
    return next((size for size in (LARGE, MEDIUM, SMALL) if size.height <= rows), None)


def notice_lines(felt: Felt, width: int, rows: int) -> list[Line]:
    """What the middle of the felt says, if anything: a podium, or the rules for a newcomer."""
    view = felt.view
    if view.podium and not view.tournament:
        return _podium(felt, width, rows)
    if explains_rules(view, felt.me, newcomer=felt.newcomer):
        return rules_lines(view.settings, width, rows)
    return []


def is_cut_short(felt: Felt, width: int, rows: int) -> bool:
    if felt.view.podium and not felt.view.tournament:
        return rows < _PODIUM_ROWS
    return MORE_RULES in notice_lines(felt, width, max(1, rows))


def rules_lines(settings: TableSettings, width: int, rows: int, style: str = "") -> list[Line]:
    """A sentence to a line where there are rows for that."""
    sentences = rule_words.sentences(settings)
    lines = [line for sentence in sentences for line in paragraph([sentence], width, style)]
    if len(lines) > rows:
        lines = paragraph(sentences, width, style)
    return lines if len(lines) <= rows else [*lines[: rows - 1], MORE_RULES][:rows]


def _podium(felt: Felt, width: int, rows: int) -> list[Line]:
    places, step_width = felt.view.podium, min(width // 3, _WIDEST_STEP)
    if (
        rows < _PODIUM_ROWS
        or step_width < _NARROWEST_STEP
        or [place.place for place in places[:3]] not in ([1, 2], [1, 2, 3])
    ):
        return [
            [
                ("title", f"{ordinal(place.place)} "),
                (SAID, place.name),
                ("chips", f"  {format_chips(place.chips)}"),
            ]
            for place in places[:rows]
        ]
    lines: list[Line] = [[] for _ in range(_PODIUM_ROWS)]
    for rank in (1, 0, 2):
        step: list[Line] = [[]] * _PODIUM_ROWS
        if rank < len(places):
            place, top = places[rank], 1 + rank
            step[0] = [("title", "★")] if rank == 0 else []
            step[top] = [("me" if place.name == felt.me else SAID, clip(place.name, step_width - 1))]
            chips = count_chips if step_width == _WIDEST_STEP else format_chips
            block = [ordinal(place.place), chips(place.chips), "", ""]
            for row, text in zip(range(top + 1, _PODIUM_ROWS), block, strict=False):
                step[row] = [("key" if rank else "badge", text.center(step_width - 1))]
        for line, part in zip(lines, step, strict=True):
            spare = step_width - line_width(part)
            line += [("", " " * (spare // 2)), *part, ("", " " * (spare - spare // 2))]
    return lines
