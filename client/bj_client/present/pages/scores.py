"""The pages of figures: the standings, and a player's own."""

from collections.abc import Sequence

from bj_client.present.felt import shown_colour
from bj_client.present.grammar import when
from bj_client.present.pages.blocks import Block, Button, Commands, Grid, Page, Prose, Row, Series
from bj_client.present.words.results import podium_text
from bj_protocol import events as ev
from bj_protocol.chips import count_chips, format_chips

_COLUMNS = ["net", "rounds", "blackjacks", "best win", "new games", "titles"]


def standings(page: ev.Standings, me: str) -> Page:
    blocks: list[Block] = [
        ranking("Tonight", page.tonight, me) if page.tonight else Prose("Tonight", ["No rounds yet."])
    ]
    if page.all_time != page.tonight:
        blocks.append(ranking("All time", page.all_time, me))
    if page.podiums:
        blocks.append(podiums(page.podiums))
    more = [Button("Recap", "/recap"), Button("Your page", "/me"), Button("History", "/history")]
    return Page("Standings", [*blocks, Commands(more)])


def ranking(title: str, places: list[ev.Standing], me: str) -> Grid:
    grid = _grid(title, [(f"{row.place:>2} {row.name}", row.tally, row.name == me) for row in places])
    for row, place in zip(grid.rows, places, strict=True):
        row.colour = shown_colour(place.colour)
        if place.points is not None:
            row.cells, row.net = [str(place.points), *row.cells], 0
    if places and places[0].points is not None:
        grid.columns.insert(0, "points")
        # A night of shows alone has no other figures.
        if not any(place.tally.rounds for place in places):
            for cells in (grid.columns, *(row.cells for row in grid.rows)):
                del cells[1:]
    return grid


def podiums(kept: list[ev.Podium]) -> Prose:
    return Prose(
        "Shows and tournaments" if any(podium.places[0].award for podium in kept) else "Tournaments",
        [f"{when(podium.at)}: {podium_text(podium.places)}" for podium in kept],
    )


def profile(page: ev.Profile, coaching: Sequence[Block] = ()) -> Page:
    blocks: list[Block] = [Prose("", [f"{page.name} has {count_chips(page.balance)}."])]
    if len(amounts := [balance for _, balance in page.bankroll]) > 1:
        since, until = when(page.bankroll[0][0]), when(page.bankroll[-1][0])
        start, low, high = map(format_chips, (amounts[0], min(amounts), max(amounts)))
        summary = f"From {start} on {since}, your low was {low} and your high {high}."
        blocks.append(Series(amounts, low, high, f"{since} to {until}", summary))
    all_time = [("All time", page.all_time, False)] if page.all_time != page.tonight else []
    blocks.append(_grid("", [("Tonight", page.tonight, False), *all_time]))
    return Page("Your page", [*blocks, *coaching])


def _grid(title: str, tallies: list[tuple[str, ev.Tally, bool]]) -> Grid:
    """Each row is a name, its tally, and whether that is the reader's. Nights won show once there are any."""
    columns, rows = _COLUMNS.copy(), [_row(*each) for each in tallies]
    if any(tally.nights_won for _, tally, _ in tallies):
        columns.insert(1, "nights won")
        for row, (_, tally, _) in zip(rows, tallies, strict=True):
            row.cells.insert(1, str(tally.nights_won))
    return Grid(title, columns, rows)


def _row(name: str, tally: ev.Tally, mine: bool) -> Row:
    net, best = format_chips(tally.net, signed=True), format_chips(tally.biggest_win)
    figures = (net, tally.rounds, tally.blackjacks, best, tally.new_games, tally.tournaments_won)
    return Row(name, [str(figure) for figure in figures], tally.net, mine)
