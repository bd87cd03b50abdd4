"""The lines around the felt: the table's title and shoe, the prompt, and the coach's hint."""

from bj_client.happenings import Verdict
from bj_client.present.bets.amounts import preview
from bj_client.present.pages.blocks import Hint
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.prompts.table_prompt import NEW_GAME
from bj_client.present.words.labels import limits_text, table_facts
from bj_client.screen.draw.bars import draw_top
from bj_client.screen.draw.canvas import Canvas
from bj_client.screen.draw.chip_art import chip_row
from bj_client.screen.felt.labels import Felt, clock, gauge
from bj_client.terminal.lines import SAID, Line, clip, joined, line_width, packed, player_style, wrap
from bj_protocol.cards import DECK
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.view import View

_SHOE_CELLS = 8
_QUIET = (Topic.WAITING, Topic.WATCHING, Topic.PENDING)

_MARKS: dict[Verdict, Line] = {
    Verdict.FAIR: [("win", "✓"), ("dim", " fair")],
    Verdict.CONSISTENT: [("dim", "✓ checked")],
    Verdict.CUT_LEFT_OUT: [("lose", "! shuffled without you")],
    Verdict.FAILED: [("alarm", " FAILED ")],
}


def draw_table_top(canvas: Canvas, view: View, verdict: Verdict | None, latency: float, count: str) -> None:
    private = "private " if view.settings.private else ""
    title = joined([("dim", private), ("title", view.table)], [("strong", count)], by=" · ")
    shoe: Line = []
    if view.rules.penetration:
        size, left = view.rules.decks * len(DECK), view.cards_left
        cells = _SHOE_CELLS if canvas.width >= 72 else 0
        shoe = joined([("dim", "shoe")], gauge(round(cells * left / size), cells), [("", str(left))])
    ping = [("dim", f"{max(1, latency * 1000):.0f} ms")] if canvas.width >= 100 and latency > 0 else []
    mark = _MARKS[verdict] if verdict else []
    right = joined(shoe, mark, ping, by="  ")
    room = canvas.width - (line_width(title) + 3 if count else 14)
    draw_top(canvas, title, table_facts(view), right if line_width(right) <= room else mark)


def prompt_lines(felt: Felt, prompt: Prompt, entry: str, width: int, own_chips: int) -> list[Line]:
    """`entry` is an answer, as far as it is typed, and `own_chips` are for a watcher."""
    title, text, stakes = prompt.title, prompt.text, prompt.stakes
    loud = prompt.topic in (Topic.MOVE, Topic.TRICK, Topic.BET, Topic.COUNT)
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
            else:
                worth = f"  = {format_chips(amount)}" if entry != format_chips(amount) else ""
                line[1:1] = [("chips", f"{worth} "), *chip_row(amount)]
    elif prompt.spelt:
        line.append(("strong", f" {entry}_"))
    elif not felt.view.held_seat(felt.me) and NEW_GAME not in prompt.choices:
        line = joined([("chips", count_chips(own_chips))], line, by="  ")
    style = "badge" if loud else "alarm" if NEW_GAME in prompt.choices else "key"
    line = joined([(style, f" {title} ")] if title else [], line)
    if not line:
        return [[]]
    # The clock's gauge gives way to words.
    cells = 10 if line_width(line) + 18 <= width else 0
    return wrap(joined(line, clock(felt, cells), by="  "), max(8, width))


def list_lines(prompt: Prompt, entry: str, width: int) -> list[Line]:
    """The hands that a trick can be played on, or the bets that are offered in words."""
    name_width = 16 if len(prompt.targets) <= 8 else 8
    hands: list[Line] = [
        [
            ("badge" if choice.key == entry or (is_marked and not entry) else "key", f"{choice.key:>2}"),
            (player_style(colour), f" {clip(choice.label, name_width)} "),
            ("strong", total if name_width > 8 else total.replace("blackjack", "BJ").removesuffix(" bust")),
            ("chips", f" ●{stake}"),
        ]
        for choice, colour, total, stake, is_barred, is_marked, _ in prompt.targets
        if not is_barred
    ]
    offers = (o for o in prompt.offers if prompt.question and any(other.words for other in prompt.offers))
    return packed(
        [*hands, *([("chips", format_chips(o.amount)), (SAID, f" {o.words}")] for o in offers)], width
    )


def hint_lines(hint: Hint, width: int) -> list[Line]:
    # A no-break space keeps each value beside its move.
    values = [
        [("title", f"★{move}\xa0{value}") if best else ("", f"{move}\xa0{value}")]
        for _, move, value, best in hint.values
    ]
    lines: list[Line] = [[("accent", sentence)] for sentence in hint.sentences]
    if values:
        lines.append(joined([("dim", f"{hint.unit}:")], *values, [("dim", hint.aside)], by="  "))
    return [
        [(style, text.replace("\xa0", " ")) for style, text in part]
        for line in lines
        for part in wrap(line, max(8, width))
    ]
