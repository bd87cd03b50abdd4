"""What both layouts put across the middle of the felt: the rules, the podium, and a result's banner."""

from bj_client.present.formats import format_of
from bj_client.present.grammar import ordinal
from bj_client.present.words import rule_words
from bj_client.present.words.labels import explains_rules
from bj_client.present.words.results import banner
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.lettering import large_letters
from bj_client.screen.felt.labels import Felt, place_line
from bj_client.terminal.lines import Line, clip, line_width, packed, pad, paragraph, width_of
from bj_protocol.chips import count_chips, format_chips

MORE_RULES: Line = [("dim", "? shows all the rules")]
_PODIUM_ROWS = 6
_NARROWEST_COLUMN, _WIDEST_COLUMN = 10, 18
_MARGIN = 3


def notice_lines(felt: Felt, width: int, rows: int) -> list[Line]:
    """What the middle of the felt says, if anything: a podium, or the rules for a newcomer."""
    view = felt.view
    if format_of(view).podium(view):
        return _podium(felt, width, rows)
    if explains_rules(view, felt.me, newcomer=felt.newcomer):
        return rules_lines(rule_words.gist(view.settings), width, rows)
    return []


def is_cut_short(felt: Felt, width: int, rows: int) -> bool:
    if format_of(felt.view).podium(felt.view):
        return rows < _PODIUM_ROWS + len(_also_ran(felt, width))
    return MORE_RULES in notice_lines(felt, width, max(1, rows))


def rules_lines(sentences: list[str], width: int, rows: int, style: str = "") -> list[Line]:
    """The rules, with a line to each sentence where there are rows for that."""
    lines = [line for sentence in sentences for line in paragraph([sentence], width, style)]
    if len(lines) > rows:
        lines = paragraph(sentences, width, style)
    return lines if len(lines) <= rows else [*lines[: rows - 1], MORE_RULES][:rows]


def _also_ran(felt: Felt, width: int) -> list[Line]:
    return packed((place_line(felt, place, _WIDEST_COLUMN) for place in felt.view.podium[3:]), width)


def _podium(felt: Felt, width: int, rows: int) -> list[Line]:
    """Three on the steps and the rest below them; or, where that cannot be, a list."""
    places, column_width = felt.view.podium, min(width // 3, _WIDEST_COLUMN)
    has_no_tie = [place.place for place in places[:3]] in ([1, 2], [1, 2, 3])
    rest = _also_ran(felt, width)
    if rows < _PODIUM_ROWS + len(rest) or column_width < _NARROWEST_COLUMN or not has_no_tie:
        entries = [place_line(felt, place, _WIDEST_COLUMN) for place in places]
        return entries if len(entries) <= rows else packed(entries, width)[:rows]
    lines: list[Line] = [[] for _ in range(_PODIUM_ROWS)]
    for rank in (1, 0, 2):
        column: list[Line] = [[]] * _PODIUM_ROWS
        if rank < len(places):
            place, top = places[rank], 1 + rank
            column[0] = [("title", "★")] if rank == 0 else []
            column[top] = [(felt.style_of(place.name), clip(place.name, column_width - 1))]
            chips = count_chips if column_width == _WIDEST_COLUMN else format_chips
            block = [ordinal(place.place), chips(place.chips), "", ""]
            for row, text in zip(range(top + 1, _PODIUM_ROWS), block, strict=False):
                column[row] = [("key" if rank else "badge", text.center(column_width - 1))]
        for line, part in zip(lines, column, strict=True):
            spare = column_width - line_width(part)
            line += [("", " " * (spare // 2)), *part, ("", " " * (spare - spare // 2))]
    return [*lines, *rest]


def draw_banner(canvas: Canvas, box: Box, felt: Felt) -> bool:
    """Draw the result, and return whether there was one to announce."""
    result = banner(felt.view, felt.me)
    if result is None or box.height < 1:
        return False
    style, stars = f"banner-{result.tone}", "★" if result.tone == "win" else ""
    net = f" {result.net}" if result.tone else ""
    headline = f"{stars} {result.headline}{net} {stars}".strip()
    if width_of(headline) > box.width:
        headline = clip(result.headline, box.width - len(net)) + net
    texts = [headline]
    reason = paragraph([result.text], max(8, box.width - 2))
    if len(reason) + 3 <= box.height:
        texts += ["".join(text for _, text in line).strip() for line in reason]
    if result.tone and box.height >= 5 and not canvas.ascii_only:
        figures = large_letters(result.net, 2 if box.height >= 8 else 1)
        words = [""] if len(figures) > 3 else []
        words += [f"{stars} {result.headline} {stars}".strip(), "", result.text]
        words += [""] * (len(figures) - len(words))
        width = max(map(width_of, words))
        if len(figures[0]) + width + 3 * _MARGIN <= box.width:
            texts = [
                row + " " * _MARGIN + pad(" " * ((width - width_of(word)) // 2) + word, width)
                for row, word in zip(figures, words, strict=True)
            ]
    lines: list[Line] = [[(style, clip(text, box.width))] for text in texts]
    rim = 1 if len(lines) + 2 <= box.height else 0
    band = box.narrowed(max(28, *map(line_width, lines)) + 2 * _MARGIN).middle_rows(len(lines) + 2 * rim)
    for y in range(band.y, band.bottom):
        if rim and y in (band.y, band.bottom - 1):
            edge = "=" if canvas.ascii_only else "▄" if y == band.y else "▀"
            canvas.put(band.x, y, edge * band.width, f"banner-edge-{result.tone}")
        else:
            canvas.put(band.x, y, " " * band.width, style)
    canvas.centre(band.rows(rim, len(lines)), *lines)
    canvas.has_banner = True
    return True
