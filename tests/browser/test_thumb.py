"""A short evening of random taps. `make soak` plays a long one."""

from importlib.resources import files

import pytest

from tests.browser.thumb import Evening


async def test_every_stake_is_what_the_taps_meant_and_every_change_of_chips_is_told(casino, devices):
    evening = Evening(casino, devices, seed=1)
    everything = {"chip", "type", "side_bet", "move", "double_tap", "reload", "cut"}
    await evening.play(rounds=3, on_until_done=everything)
    assert everything <= set(evening.done)


async def test_it_finds_chips_that_are_added_to_the_last_bet(casino, devices):
    source = (files("bj_client.gateways.web") / "page" / "dock" / "bet.js").read_text("utf-8")
    faulty = source.replace(r"/^\d{0,9}$/", r"/^\d{1,9}$/")
    assert faulty != source

    async def put_the_fault_back(tab):
        await tab.page.context.route(
            "**/bet.js", lambda route: route.fulfill(body=faulty, content_type="text/javascript")
        )

    with pytest.raises(AssertionError, match="The taps meant"):
        await Evening(casino, devices, seed=1).play(rounds=8, prepare=put_the_fault_back)
