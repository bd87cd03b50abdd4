"""The second half of `make soak`: long evenings of random taps on the page."""

import argparse
import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from tests.browser.thumb import Evening
from tests.browsers import Devices, running_chromium
from tests.servers import Casino


async def evenings(seeds, rounds):
    done = Counter()
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            casino = Casino(Path(folder) / "data")
            try:
                async with running_chromium() as browser:
                    await (evening := Evening(casino, Devices(browser), seed)).play(rounds)
            finally:
                await casino.close()
        print(f"Seed {seed}: {rounds} rounds with no fault.", flush=True)
        done += evening.done
    return done


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seeds", type=int, nargs="+", default=[2, 3, 4])
parser.add_argument("--rounds", type=int, default=60)
for name, count in sorted(asyncio.run(evenings(**vars(parser.parse_args()))).items()):
    print(f"{count:>9,}  {name}")
