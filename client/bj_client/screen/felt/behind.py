"""The bets behind, in a strip along the foot of the felt."""

from bj_client.present.words.behind import Mark, marks
from bj_client.screen.felt.labels import Felt
from bj_client.terminal.lines import Line, clip, fitted, packed, player_style

_SHORT_NAME = 8


def behind_lines(felt: Felt, width: int, rows: int) -> list[Line]:
    """Short of room, the marks get brief and then the last go. The player's own stays longest."""
    shown = marks(felt.view, felt.me, felt.wish)
    if len(lines := packed([_entry(felt, mark, " behind ", width // 3) for mark in shown], width)) <= 1:
        return [fitted(line, width) for line in lines][:rows]
    brief = [_entry(felt, mark, "→", _SHORT_NAME) for mark in shown]
    lines = []
    for count, entry in enumerate(brief, 1):
        more: Line = [("dim", f"{len(brief) - count} more")] if brief[count:] else []
        if len(longer := packed([*brief[:count], more], width)) <= rows:
            lines = longer
        elif not lines:
            lines = [entry]
    return [fitted(line, width) for line in lines][:rows]


def _entry(felt: Felt, mark: Mark, between: str, name_width: int) -> Line:
    backer = player_style(mark.colour, mine=mark.backer == felt.me)
    return [
        (backer, clip(mark.backer, name_width)),
        ("dim", between),
        (felt.style_of(mark.name), clip(mark.name, name_width)),
        (mark.tone or "chips", f" {mark.text}"),
    ]
