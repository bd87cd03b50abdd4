"""A tunnel that says it is up while nothing passes, and the sleeping phones that must not look like one."""

import pytest

from bj_server.config.settings import Share
from bj_server.share.silence import Silence
from tests.page_socket import PageSocket
from tests.servers import stacked, until

PATIENT_LOOKS = 20
SHARE = Share(look=0.02, settle=0, silent=0.02 * PATIENT_LOOKS, down=1000)


@pytest.fixture
async def looks(casino, cloudflared, clock, monkeypatch):
    """Waits for so many more looks at the tunnel, and says whether any found it silent."""
    verdicts, has_fallen = [], Silence.has_fallen

    async def noting(self):
        verdicts.append(await has_fallen(self))
        return verdicts[-1]

    async def looks(count):
        verdicts.clear()
        await until(lambda: len(verdicts) >= count)
        return any(verdicts)

    monkeypatch.setattr(Silence, "has_fallen", noting)
    await casino.start(stacked("TC 9S 8D 6H 7C TD", "casino"), share=SHARE, clock=clock)
    await until(lambda: casino.links)
    return looks


async def friend(casino, cloudflared, name, **hello):
    wire = await cloudflared.wire(casino.links[-1], "192.0.2.1")
    await wire.hello(name, **hello)
    await wire.do("join", table="t")
    return wire


def fall_silent(*wires):
    for wire in wires:
        wire.link.transport.pause_reading()


async def test_when_all_fall_silent_their_hands_wait_until_one_is_heard(casino, cloudflared, clock, looks):
    fox, owl = [await friend(casino, cloudflared, name) for name in ("fox", "owl")]
    for player in (fox, owl):
        await player.bet(10)
    await looks(PATIENT_LOOKS)
    fall_silent(fox, owl)
    view = casino.table("t").view
    await until(lambda: view.paused)
    for player in (fox, owl):
        await player.close()
    await until(lambda: not casino.parts.players.logins)
    await looks(PATIENT_LOOKS)
    clock.advance(200)
    assert (view.paused, list(view.turns)) == (True, ["fox"])
    for name in ("fox", "owl"):
        await friend(casino, cloudflared, name)
    await until(lambda: not view.paused or clock.advance(0.01))
    assert list(view.turns) == ["fox"]
    assert (len(cloudflared.runs), len(casino.links)) == (1, 1)


async def test_a_pages_silence_counts_too(casino, cloudflared, looks):
    fox = await friend(casino, cloudflared, "fox")
    origin = f"http://127.0.0.1:{cloudflared.port}"
    page = await PageSocket.dial(cloudflared.end_of(casino.links[-1]), "192.0.2.2", origin=origin)
    await page.hello("owl")
    await looks(PATIENT_LOOKS)
    fall_silent(fox)
    page.socket.transport.pause_reading()
    await until(lambda: casino.table("t").view.paused)
    page.socket.transport.resume_reading()
    await page.close()


async def test_phones_that_sleep_one_at_a_time_stop_no_table(casino, cloudflared, looks):
    for wire in [await friend(casino, cloudflared, name) for name in ("fox", "owl")]:
        await looks(3)
        fall_silent(wire)
        assert not await looks(2 * PATIENT_LOOKS)
    assert not casino.table("t").view.paused


async def test_one_person_asleep_with_their_bot_stops_no_table(casino, cloudflared, looks):
    wires = [await friend(casino, cloudflared, "fox"), await friend(casino, cloudflared, "r2", bot=True)]
    await looks(PATIENT_LOOKS)
    fall_silent(*wires)
    assert not await looks(2 * PATIENT_LOOKS)
