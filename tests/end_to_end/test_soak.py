"""A short seeded run of `make soak`."""

from tests.benchmarks.soak import soak


async def test_nothing_is_lost_through_kills_and_dropped_links(tmp_path):
    tally, faults = await soak(tmp_path / "data", bots=20, kills=2, drops=30, think_seconds=0.005, seconds=60)
    assert faults == []
    assert (tally["kills"], tally["drops"]) == (2, 30)
    assert tally["results announced"] and tally["open rounds resumed"]
