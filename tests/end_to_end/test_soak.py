"""A short seeded run of `make soak`, with each of the host's errands once."""

import sys

import pytest

from tests.benchmarks.soak.errands import ERRANDS
from tests.benchmarks.soak.run import soak


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
@pytest.mark.timeout(300)
async def test_nothing_is_lost_through_kills_and_dropped_links(tmp_path):
    blows = {"kills": len(ERRANDS), "drops": 30, "stops": 1, "freezes": 1}
    tally, faults = await soak(tmp_path / "data", players=20, **blows, seconds=280, idle_ending=False)
    assert faults == [], "\n".join(faults)
    assert (tally["kills"], tally["drops"]) == (len(ERRANDS), 30)
    assert tally["results announced"] and tally["open rounds resumed"]
    assert tally["bets behind by the seated"] and tally["bets behind settled"]
