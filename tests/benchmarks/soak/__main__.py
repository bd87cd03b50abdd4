"""`make soak`: a crowd uses every command through kills, freezes and drops; then the books are checked."""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.benchmarks.soak.run import soak

DEFAULTS = {
    "players": 100,
    "kills": 300,
    "drops": 3000,
    "stops": 20,
    "freezes": 10,
    "seed": 1,
    "seconds": 3600,
}

parser = argparse.ArgumentParser(description=__doc__)
for name, default in DEFAULTS.items():
    parser.add_argument(f"--{name}", type=int, default=default)
began = time.monotonic()
with tempfile.TemporaryDirectory() as folder:
    tally, faults = asyncio.run(soak(Path(folder) / "data", **vars(parser.parse_args())))
for name, count in sorted((tally | Counter(seconds=round(time.monotonic() - began))).items()):
    print(f"{count:>9,}  {name}")
print(*faults[:20], f"{len(faults)} faults.", sep="\n")
sys.exit(bool(faults))
