"""The lines around the felt: the table's title and shoe, the prompt, and the coach's hint."""

from bj_client.happenings import Verdict
from bj_client.present.amounts import preview
from bj_client.present.labels import limits_text, table_facts
from bj_client.present.pages import Hint
from bj_client.present.prompt import Prompt, Topic
from bj_client.screen.draw.bars import draw_top
from bj_client.screen.draw.canvas import Canvas
from bj_client.screen.draw.labels import Felt, clock, gauge
from bj_client.terminal.lines import Line, joined
from bj_protocol.cards import DECK
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.view import View

_SHOE_CELLS = 8
_QUIET = (Topic.WAITING, Topic.WATCHING, Topic.PENDING)

_MARKS: dict[Verdict, Line] = {
    Verdict.FAIR: [("win", "✓"), ("dim", " fair")],
    Verdict.CONSISTENT: [("dim", "no cut")],
    Verdict.CUT_LEFT_OUT: [("lose", "! no cut")],
    Verdict.FAILED: [("alarm", " FAILED ")],
}


def draw_table_top(canvas: Canvas, view: View, verdict: Verdict | None, latency: float) -> None:
    settings = view.settings
    title = [("dim", "private " * settings.private), ("title", view.table)]
    shoe: Line = []
    if view.rules.penetration:
        size, left = view.rules.decks * len(DECK), view.cards_left
        cells = _SHOE_CELLS * (canvas.width >= 72)
        shoe = joined([("dim", "shoe")], gauge(round(cells * left / size), cells), [("", str(left))])
    ping = [("dim", f"{max(1, latency * 1000):.0f} ms")] * (canvas.width >= 100 and latency > 0)
    draw_top(
        canvas, title, table_facts(view), joined(shoe, _MARKS[verdict] if verdict else [], ping, by="  ")
    )


def prompt_line(felt: Felt, prompt: Prompt, entry: str) -> Line:
    """`entry` is a bet or an ace's value, as far as it is typed."""
    title, text, stakes = prompt.title, prompt.text, prompt.stakes
    loud = prompt.topic in (Topic.MOVE, Topic.BET)
    line = [("strong" if loud else "dim" if prompt.topic in _QUIET else "", text)]
    if stakes and (entry or prompt.question):
        title, loud = title or "YOUR BET", prompt.topic != Topic.SITTING_OUT
        line = [
            ("strong", f"{entry}_"),
            ("dim", "  of "),
            ("chips", count_chips(stakes.chips)),
            ("dim", limits_text(felt.view, stakes)),
        ]
        if entry:
            amount, why_not = preview(entry, stakes)
            if not amount:
                line[1:] = [("dim", f"  {why_not}")]
            elif entry != format_chips(amount):
                line.insert(1, ("chips", f"  = {format_chips(amount)}"))
    elif prompt.spelt:
        line.append(("strong", f" {entry}_"))
    badge = [("badge" if loud else "alarm" if title == "GAME OVER" else "key", f" {title} ")] if title else []
    line = joined(badge, line)
    return joined(line, clock(felt, 10), by="  ") if line else []


def hint_line(hint: Hint) -> Line:
    parts = [
        [("title", f"★{move} {value}") if best else ("", f"{move} {value}")]
        for move, value, best in hint.values
    ]
    return joined(*parts, [("dim", f"bust {hint.bust}")] if hint.bust else [], by="  ")
