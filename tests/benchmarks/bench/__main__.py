"""`make bench`: the real server and client beside their baselines, as a Markdown table."""

import gc
import inspect
import resource
import tempfile
from pathlib import Path

import click
import uvloop

from tests.benchmarks.bench.browser_rows import browser
from tests.benchmarks.bench.client_rows import client
from tests.benchmarks.bench.coach_rows import coach
from tests.benchmarks.bench.crowd_rows import crowd
from tests.benchmarks.bench.load_rows import cpu, latency, scale, watchers
from tests.benchmarks.bench.practice_rows import practice
from tests.benchmarks.bench.stage_rows import stage
from tests.benchmarks.bench.storage_rows import storage
from tests.benchmarks.bench.table_rows import frames, hits, rounds
from tests.benchmarks.bench.visit_rows import visit

_OF_THE_SERVER = (cpu, latency, scale, watchers, storage)
_OF_THE_CLIENTS = (client, browser, visit, rounds, hits, frames, stage, crowd, coach, practice)
PARTS = {part.__name__: part for part in _OF_THE_SERVER + _OF_THE_CLIENTS}


async def measure(parts, sizes):
    click.echo("| measure | measured | target, at most | met |\n| --- | --- | --- | --- |")
    for part in parts:
        takes = inspect.signature(PARTS[part]).parameters
        own_sizes = {name: size for name, size in sizes.items() if size and name in takes}
        with tempfile.TemporaryDirectory() as folder:
            async for row in PARTS[part](Path(folder), **own_sizes):
                met = {True: "yes", False: "NO", None: ""}[row.met]
                click.echo(f"| {row.measure} | {row.figures} | {row.target} | {met} |")
        gc.collect()


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--rounds", type=click.IntRange(1), help="How many to play, in the parts that play some.")
@click.option("--tables", type=click.IntRange(1), help="How many play at the same time in rounds.")
@click.option("--runs", type=click.IntRange(1), help="How many to make in visit.")
def main(parts, **sizes):
    """Measure PARTS, or all of them. The databases go in the temporary folder, and take about 1.5 GB."""
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    # A collection in the load's own process would be counted as the server's delay.
    gc.disable()
    uvloop.run(measure(parts or PARTS, sizes))


main()
