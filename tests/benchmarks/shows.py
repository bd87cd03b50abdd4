"""How open a show stays, and how long it takes: bots play thousands on the real engine."""

from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, quantiles

import click

from bj_client.happenings import Cue
from bj_client.present.formats import format_of
from bj_client.present.pacing import held_after, is_beat, pause_before
from bj_protocol import events as ev
from bj_protocol.fold import fold
from bj_protocol.rules import CARD_SECONDS
from bj_protocol.show import FINAL, LEVEL_OF_HAND
from tests.shows import Show

THINK_SECONDS = 3


class TimedShow(Show):
    """It counts the seconds that a client's pauses take, and those of everyone who thinks at once."""

    def __init__(self, *arguments):
        self.seconds, self._beat, self._thought = 0.0, 0.0, {}
        super().__init__(*arguments)

    def do(self, command, *args):
        getattr(self.table, command)(*args)
        for event in self.table.take_events():
            self._count(event)
            fold(self.spectator, event)
            self._hold(event)

    def _wait_for(self, event):
        view = self.spectator
        if not (isinstance(event, ev.Turn) and view.turns):
            self.seconds = max(self.seconds, self._beat + pause_before(event, view, CARD_SECONDS))
        if isinstance(event, Cue):
            self._hold(event)

    def _hold(self, event):
        self._beat = self.seconds if is_beat(event, self.spectator) else self._beat
        self.seconds += held_after(event, self.spectator) * CARD_SECONDS

    def _count(self, event):
        view = self.spectator
        for each in (*format_of(view).cues_before(event, view), event):
            self._wait_for(each)
        if isinstance(event, ev.Betting):
            self.seconds += THINK_SECONDS
            self._thought = {}
        elif isinstance(event, ev.Acted) and event.target:
            self.seconds += THINK_SECONDS
        elif isinstance(event, ev.Acted):
            # The round waits for whoever has the most decisions, and once for the last Not now.
            most = max(self._thought.values(), default=0)
            key = "" if event.action == "decline" else event.name
            self.seconds += THINK_SECONDS * (key == "" and not self._thought.keys() & {""})
            self._thought[key] = self._thought.get(key, 0) + bool(key)
            self.seconds += THINK_SECONDS * (self._thought[key] > most)


def play(count, seed):
    """The shares of the win that go to the early leader, the early bottom half and the late leader."""
    game, stacks = TimedShow([f"bot{seed}-{number}" for number in range(count)], seed), {}
    while running := game.view.tournament:
        stacks[running.played] = format_of(game.view).ranking(game.view)
        game.bots_play_a_hand()
    winners = {place.name for place in game.view.podium if place.place == 1}
    early, late = stacks[LEVEL_OF_HAND.index(3)], stacks[LEVEL_OF_HAND.index(FINAL)]
    groups = early[:1], early[count // 2 :], late[:1]
    return *(sum(place.name in winners for place in group) / len(winners) for group in groups), game.seconds


@click.command()
@click.option("--shows", default=2000, help="How many to play at each size.")
def main(shows):
    click.echo(
        "| players | leader before level 3 wins | bottom half then | leader before the final | minutes |"
    )
    click.echo("| --- | --- | --- | --- | --- |")
    with ProcessPoolExecutor() as pool:
        for count in (2, 4, 8, 16):
            *shares, seconds = zip(*pool.map(play, [count] * shows, range(shows), chunksize=50), strict=True)
            low, middle, high = (quantiles(seconds, n=20)[at] / 60 for at in (0, 9, 18))
            cells = [
                count,
                *(f"{fmean(share):.0%}" for share in shares),
                f"{middle:.1f} ({low:.1f} to {high:.1f})",
            ]
            click.echo(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main()
