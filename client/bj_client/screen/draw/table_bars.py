"""The lines around the felt: the table's title and shoe, who is waited for, and the coach's hint."""

from bj_client.app.coaching import Hint
from bj_client.present import rule_words
from bj_client.present.words import move_name
from bj_client.screen.draw.bars import draw_top
from bj_client.screen.draw.canvas import Canvas
from bj_client.screen.draw.labels import Felt, clock, gauge, joined
from bj_client.terminal.lines import SAID, Line
from bj_protocol.cards import DECK
from bj_protocol.view import Phase, View

_SHOE_CELLS = 8


def draw_table_top(canvas: Canvas, view: View, shoe_mark: Line, latency: float) -> None:
    settings = view.settings
    title = [("dim", "private " * settings.private), ("title", view.table)]
    facts = rule_words.headline(settings)
    if running := view.tournament:
        number = running.played + 1
        progress = f"round {number} of {running.rounds}" if number <= running.rounds else "tie-break"
        facts = [progress if fact.endswith("tournament") else fact for fact in facts]
    if view.watchers:
        facts.insert(1, f"{view.watchers} watching")
    shoe: Line = []
    if view.rules.penetration:
        size, left = view.rules.decks * len(DECK), view.cards_left
        cells = _SHOE_CELLS * (canvas.width >= 72)
        shoe = joined([("dim", "shoe")], gauge(round(cells * left / size), cells), [("", str(left))])
    ping = [("dim", f"{max(1, latency * 1000):.0f} ms")] * (canvas.width >= 100 and latency > 0)
    draw_top(canvas, title, facts, joined(shoe, shoe_mark, ping, by="  "))


def waiting_line(felt: Felt) -> Line:
    view = felt.view
    if view.phase == Phase.CUTTING:
        return [("dim", "Shuffling…")]
    names, what = [name for name in view.turns if name != felt.me], ""
    if view.phase == Phase.BETTING:
        names, what = [seat.name for seat in view.awaited], " to bet"
    if not names:
        return []
    who = ", ".join(names) if len(names) <= 3 else f"{len(names)} players"
    return joined([("dim", "Waiting for "), (SAID, who), ("dim", what)], clock(felt, 10), by="  ")


def hint_line(hint: Hint) -> Line:
    parts: list[Line] = []
    for move, value in hint.values.items():
        text = f"{'★' * (move == hint.best)}{move_name(move)} {value}"
        parts.append([("title" if move == hint.best else "", text)])
    if hint.bust:
        parts.append([("dim", f"bust {hint.bust}")])
    return joined(*parts, by="  ")
