"""`make bench`: the real server and client beside their baselines, as a Markdown table."""

import gc
import resource
import tempfile
from pathlib import Path

import click
import uvloop

from tests.benchmarks.bench.browser_rows import browser
from tests.benchmarks.bench.client_rows import client
from tests.benchmarks.bench.coach_rows import coach
from tests.benchmarks.bench.load_rows import cpu, latency, scale, watchers
from tests.benchmarks.bench.storage_rows import storage

PARTS = {part.__name__: part for part in (cpu, latency, scale, watchers, storage, client, browser, coach)}


async def measure(parts):
    click.echo("| measure | measured | target, at most | met |\n| --- | --- | --- | --- |")
    for part in parts:
        with tempfile.TemporaryDirectory() as folder:
            async for row in PARTS[part](Path(folder)):
                met = {True: "yes", False: "NO", None: ""}[row.met]
                click.echo(f"| {row.measure} | {row.figures} | {row.target} | {met} |")
        gc.collect()


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts):
    """Measure PARTS, or all of them. The databases go in the temporary folder, and take about 1.5 GB."""
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    # A collection in the load's own process would be counted as the server's delay.
    gc.disable()
    uvloop.run(measure(parts or PARTS))


main()
