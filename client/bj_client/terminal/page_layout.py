"""The pages that both front ends show: the standings and the player's own."""

import time
from collections.abc import Callable

from bj_client.present.words import podium_text
from bj_client.terminal.lines import SAID, Line, pad, wrap
from bj_protocol import events as ev
from bj_protocol.chips import count_chips, format_chips

#: A page's lines, for a given width.
Page = Callable[[int], list[Line]]

_CHART_ROWS = 7
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_COLUMNS = (("net", 8), ("rounds", 8), ("blackjacks", 12), ("best win", 10), ("new games", 11), ("titles", 8))


def gain_style(amount: int) -> str:
    return "win" if amount > 0 else "lose" if amount else ""


def when(moment: int) -> str:
    return time.strftime("%d %b %H:%M", time.localtime(moment))


def standings(page: ev.Standings, me: str, width: int) -> list[Line]:
    lines: list[Line] = []
    for title, rows in (("Tonight", page.tonight), ("All time", page.all_time)):
        named = [(f"{row.place:>2} {row.name}", row.tally, row.name == me) for row in rows]
        lines += _tallies(title, named, width) if rows else [[("title", title)], [("dim", "No rounds yet.")]]
        lines.append([])
    if page.podiums:
        lines.append([("title", "Tournaments")])
    for podium in page.podiums:
        line = [("dim", f"{when(podium.at)}  "), (SAID, podium_text(podium.places[:3]))]
        lines += wrap(line, width, indent=14)
    return lines


def profile(page: ev.Profile, luck: list[str], width: int, *, chart: bool = True) -> list[Line]:
    lines: list[Line] = [
        [("me", page.name), ("", " has "), ("chips", count_chips(page.balance)), ("", ".")],
        [],
    ]
    balances = [balance for _, balance in page.bankroll]
    if len(balances) > 1 and chart:
        lines += [*_chart(page.bankroll, width), []]
    elif len(balances) > 1:
        start, low, high = map(format_chips, (balances[0], min(balances), max(balances)))
        since = when(page.bankroll[0][0])
        lines += wrap([("", f"From {start} on {since}, your low was {low} and your high {high}.")], width)
    lines += _tallies("", [("Tonight", page.tonight, False), ("All time", page.all_time, False)], width)
    if luck:
        lines.append([])
    return lines + [line for sentence in luck for line in wrap([("", sentence)], width)]


def _tallies(title: str, rows: list[tuple[str, ev.Tally, bool]], width: int) -> list[Line]:
    """As many of the columns as fit."""
    name_width = 20 if width >= 50 else 14
    sizes = [size for _, size in _COLUMNS]
    shown = max(1, sum(name_width + sum(sizes[: count + 1]) <= width for count in range(len(sizes))))
    heading = "".join(f"{name:>{size}}" for name, size in _COLUMNS[:shown])
    lines: list[Line] = [[("title", pad(title, name_width)), ("dim", heading)]]
    for name, tally, is_me in rows:
        best = format_chips(tally.biggest_win)
        figures = (tally.rounds, tally.blackjacks, best, tally.new_games, tally.tournaments_won)
        rest = "".join(
            f" {figure:>{size - 1}}" for figure, size in zip(figures, sizes[1:shown], strict=False)
        )
        net = f"{format_chips(tally.net, signed=True):>{sizes[0]}}"
        lines.append(
            [("me" if is_me else SAID, pad(name, name_width)), (gain_style(tally.net), net), ("", rest)]
        )
    return lines


def _chart(points: list[tuple[int, int]], width: int) -> list[Line]:
    balances = [balance for _, balance in points]
    low, high = min(balances), max(balances)
    labels = {0: format_chips(low), _CHART_ROWS - 1: format_chips(high)}
    margin = max(map(len, labels.values()))
    columns = max(2, min(width - margin - 2, 6 * len(balances)))
    if columns >= len(balances):
        samples = [balances[column * len(balances) // columns] for column in range(columns)]
    else:
        samples = [balances[column * (len(balances) - 1) // (columns - 1)] for column in range(columns)]
    heights = [1 + (sample - low) * (_CHART_ROWS * 8 - 1) // max(1, high - low) for sample in samples]
    lines: list[Line] = []
    for row in reversed(range(_CHART_ROWS)):
        line = [("dim", f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}")]
        for sample, height in zip(samples, heights, strict=True):
            line.append(
                ("win" if sample >= balances[0] else "lose", _EIGHTHS[max(0, min(8, height - row * 8))])
            )
        lines.append(line)
    span = f"{when(points[0][0])} to {when(points[-1][0])}"
    return [*lines, [("dim", f"{'':>{margin}}  {span}")]]
