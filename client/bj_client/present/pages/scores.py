"""The pages of figures: the standings, and a player's own."""

from collections.abc import Sequence

from bj_client.present.pages.blocks import Block, Grid, Page, Prose, Row, Series, Terms
from bj_client.present.words.grammar import when
from bj_client.present.words.results import podium_text
from bj_protocol import events as ev
from bj_protocol.chips import count_chips, format_chips

_COLUMNS = ["net", "rounds", "blackjacks", "best win", "new games", "titles"]


def standings(page: ev.Standings, me: str) -> Page:
    blocks: list[Block] = []
    for title, places in (("Tonight", page.tonight), ("All time", page.all_time)):
        blocks.append(ranking(title, places, me) if places else Prose(title, ["No rounds yet."]))
    if page.podiums:
        blocks.append(podiums(page.podiums))
    return Page("Standings", blocks)


def ranking(title: str, places: list[ev.Standing], me: str) -> Grid:
    rows = [_row(f"{row.place:>2} {row.name}", row.tally, row.name == me) for row in places]
    return Grid(title, _COLUMNS, rows)


def podiums(kept: list[ev.Podium]) -> Terms:
    return Terms("Tournaments", [(when(podium.at), podium_text(podium.places[:3])) for podium in kept])


def profile(page: ev.Profile, coaching: Sequence[Block] = ()) -> Page:
    blocks: list[Block] = [Prose("", [f"{page.name} has {count_chips(page.balance)}."])]
    if len(amounts := [balance for _, balance in page.bankroll]) > 1:
        since, until = when(page.bankroll[0][0]), when(page.bankroll[-1][0])
        start, low, high = map(format_chips, (amounts[0], min(amounts), max(amounts)))
        summary = f"From {start} on {since}, your low was {low} and your high {high}."
        blocks.append(Series(amounts, low, high, f"{since} to {until}", summary))
    blocks.append(Grid("", _COLUMNS, [_row("Tonight", page.tonight), _row("All time", page.all_time)]))
    return Page("Your page", [*blocks, *coaching])


def _row(name: str, tally: ev.Tally, mine: bool = False) -> Row:
    net, best = format_chips(tally.net, signed=True), format_chips(tally.biggest_win)
    figures = (net, tally.rounds, tally.blackjacks, best, tally.new_games, tally.tournaments_won)
    return Row(name, [str(figure) for figure in figures], tally.net, mine)
