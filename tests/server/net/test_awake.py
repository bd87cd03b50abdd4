"""The machine stays awake for people, and for nobody else. No test asks the real desktop."""

import logging
import threading

import pytest
import wakepy

from bj_server.net.awake import LOOK_SECONDS
from tests.servers import until


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")


def holders():
    return [thread for thread in threading.enumerate() if thread.name == "awake"]


async def test_it_is_kept_awake_while_a_person_is_connected(casino, clock):
    await casino.start(clock=clock, keeps_awake=True)
    await casino.wire("ada", bot=True)
    clock.advance(LOOK_SECONDS)
    assert not holders()
    for name in ("fox", "owl"):
        person = await casino.wire(name)
        clock.advance(2 * LOOK_SECONDS)
        await until(wakepy.modecount)
        assert [mode.active for mode in wakepy.global_modes()] == [True] == [True for _ in holders()]
        if name == "fox":
            await person.close()
            await until(lambda: len(casino.parts.players.logins) == 1)
            clock.advance(LOOK_SECONDS)
        else:
            await casino.stop()
        await until(lambda: not holders())
        assert wakepy.modecount() == 0


async def test_where_it_cannot_be_play_goes_on_and_nothing_is_said(
    casino, clock, monkeypatch, caplog, recwarn
):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    caplog.set_level(logging.INFO)
    await casino.start(clock=clock, keeps_awake=True)
    fox = await casino.wire("fox", "classic")
    clock.advance(LOOK_SECONDS)
    (mode,) = await until(wakepy.global_modes)
    await fox.play(1)
    assert not mode.active
    assert "wakepy" not in caplog.text.lower() + "".join(each.category.__module__ for each in recwarn)
    await casino.stop()
    await until(lambda: not holders())
