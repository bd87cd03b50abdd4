"""A result or a winning side bet, across the middle of the felt."""

from bj_client.present.words.results import banner
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.lettering import large_letters
from bj_client.screen.felt.labels import Felt
from bj_client.terminal.lines import Line, clip, line_width, pad, paragraph, width_of

_MARGIN = 3


def draw_banner(canvas: Canvas, box: Box, felt: Felt) -> bool:
    """Whether there was a result to announce."""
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
        words = [*[""] * (len(figures) > 3), f"{stars} {result.headline} {stars}".strip(), "", result.text]
        words += [""] * (len(figures) - len(words))
        width = max(map(width_of, words))
        if len(figures[0]) + width + 3 * _MARGIN <= box.width:
            texts = [
                row + " " * _MARGIN + pad(" " * ((width - width_of(word)) // 2) + word, width)
                for row, word in zip(figures, words, strict=True)
            ]
    lines: list[Line] = [[(style, clip(text, box.width))] for text in texts]
    edged = len(lines) + 2 <= box.height
    band = box.narrowed(max(28, *map(line_width, lines)) + 2 * _MARGIN).middle_rows(len(lines) + 2 * edged)
    for y in range(band.y, band.bottom):
        if edged and y in (band.y, band.bottom - 1):
            canvas.put(
                band.x,
                y,
                ("=" if canvas.ascii_only else "▄" if y == band.y else "▀") * band.width,
                f"banner-edge-{result.tone}",
            )
        else:
            canvas.put(band.x, y, " " * band.width, style)
    canvas.centre(band.rows(edged, len(lines)), *lines)
    return True
