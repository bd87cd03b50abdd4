"""`--share`, against the stand-in: the tunnel's life, and what its players' tables do meanwhile."""

import logging
import sys
from pathlib import Path

import psutil
import pytest

from bj_protocol import events as ev
from bj_server.config.settings import Share
from bj_server.errors import CannotRun
from bj_server.game.table import RETURN_SECONDS
from bj_server.live import interruptions
from tests.servers import ServerProcess, has_ended, next_of, stacked, until

QUICK = Share(look=0.02, settle=0, down=1000, first_pause=0.02, longest_pause=0.1)
TWO_HANDS = stacked("TC 9S 8D 6H 7C TD", "casino") + "[tables.other]"


async def in_a_hand(casino, cloudflared, clock, fox_bets=True):
    """Fox, from the tunnel, has the turn. Owl is at the host's own machine."""
    await casino.start(TWO_HANDS, share=QUICK, clock=clock)
    fox = await cloudflared.wire((await until(lambda: casino.links))[-1], "192.0.2.1")
    await fox.hello("fox")
    await fox.do("join", table="t")
    owl = await casino.wire("owl", "t")
    for player in (fox, owl) if fox_bets else (owl,):
        await player.bet(10)
    await fox.close()
    (cloudflared.folder / "down").touch()
    await until(lambda: casino.table("t").view.paused and not casino.parts.players["fox"].login)
    return casino.table("t").view


@pytest.mark.parametrize(("system", "how"), [("darwin", "brew"), ("win32", "winget"), ("linux", "package")])
async def test_without_the_program_one_sentence_says_how_to_get_it(casino, monkeypatch, system, how):
    with monkeypatch.context() as patch, pytest.raises(CannotRun, match=how):
        patch.setattr("shutil.which", lambda name: None)
        patch.setattr(sys, "platform", system)
        await casino.start(share=QUICK)


async def test_nothing_is_shared_unless_asked(casino, cloudflared):
    await casino.start()
    host = await casino.wire("ann")
    await host.do("host", key=casino.host_key)
    assert await host.refused("new_link") == "not_shared"
    assert cloudflared.runs == []


async def test_local_play_does_not_wait_and_the_link_comes_once_it_works(casino, cloudflared):
    (down := cloudflared.folder / "down").touch()
    await casino.start(share=QUICK)
    host = await casino.wire("ann", "classic")
    await host.do("host", key=casino.host_key)
    await until(lambda: cloudflared.runs)
    assert (await host.do("get_invite"))["pending"] and casino.links == []
    down.unlink()
    (link,) = await until(lambda: casino.links)
    assert link == f"https://tunnel-0.test/{casino.parts.link.key}/"
    assert await host.do("get_invite") == {"type": "invite", "link": link, "public": True}
    assert any(link in event.get("text", "") for event in host.heard)
    assert Path(cloudflared.argument("--config")).read_text() == "{}\n"
    assert cloudflared.argument("--protocol") == "auto"


async def test_a_blip_is_ridden_out_with_the_seat_held_and_the_clock_waiting(casino, cloudflared, clock):
    view = await in_a_hand(casino, cloudflared, clock)
    clock.advance(175)
    assert "fox" in view.turns and not view.seats["fox"].left
    assert not casino.table("other").view.paused
    (cloudflared.folder / "down").unlink()
    await until(lambda: not view.paused or clock.advance(RETURN_SECONDS / 100))
    assert "fox" in view.turns and clock.now() < interruptions.LONGEST_SECONDS
    assert (len(cloudflared.runs), len(casino.links)) == (1, 1)


async def test_those_who_are_still_there_do_not_wait_for_ever(casino, cloudflared, clock):
    view = await in_a_hand(casino, cloudflared, clock)
    clock.advance(interruptions.LONGEST_SECONDS + view.settings.turn_seconds + 5)
    assert list(view.turns) == ["owl"]


async def test_the_longest_wait_holds_through_a_tunnel_that_keeps_dropping(
    casino, cloudflared, clock, caplog
):
    caplog.set_level(logging.INFO, "bj_server")
    view, down = await in_a_hand(casino, cloudflared, clock), cloudflared.folder / "down"

    async def come_and_go(up_for):
        caplog.clear()
        down.unlink()
        await until(lambda: "works again" in caplog.text)
        clock.advance(up_for)
        down.touch()
        await until(lambda: "is down" in caplog.text)

    for _ in range(3):
        await come_and_go(5)
        assert view.paused
        clock.advance(interruptions.LONGEST_SECONDS / 3 - 4)
    assert not view.paused
    await come_and_go(5)
    assert not view.paused and "wait" not in caplog.text
    await come_and_go(interruptions.STEADY_SECONDS)
    assert view.paused


async def test_bets_stay_open_for_the_cut_off_until_the_host_resumes(casino, cloudflared, clock):
    view = await in_a_hand(casino, cloudflared, clock, fox_bets=False)
    clock.advance(100)
    assert view.phase == "betting"
    owl = await casino.wire("owl", "t")
    await owl.do("host", key=casino.host_key)
    await owl.do("resume")
    clock.advance(RETURN_SECONDS + 1)
    assert (view.paused, view.deal.order) == (False, ["owl"])


async def test_after_a_restart_the_hand_waits_until_its_player_has_the_new_link(casino, cloudflared, clock):
    await in_a_hand(casino, cloudflared, clock)
    await casino.crash()
    await casino.start(TWO_HANDS, share=QUICK, clock=clock)
    view = casino.table("t").view
    clock.advance(60)
    (cloudflared.folder / "down").unlink()
    await until(lambda: len(casino.links) == 2)
    clock.advance(interruptions.NEW_LINK_SECONDS - 10)
    fox = await cloudflared.wire(casino.links[-1])
    await fox.hello("fox")
    await fox.do("join", table="t")
    clock.advance(2)
    assert (view.paused, list(view.turns)) == (False, ["fox"])


async def test_a_crash_in_an_outage_leaves_no_table_paused(casino, cloudflared, clock):
    await in_a_hand(casino, cloudflared, clock)
    await casino.crash()
    await casino.start(TWO_HANDS)
    assert not casino.table("t").view.paused


async def test_one_that_exits_or_stays_down_is_restarted_and_the_host_is_told(casino, cloudflared):
    await casino.start(share=QUICK._replace(down=3))
    await until(lambda: casino.links)
    host = await casino.client("ann")
    await host.unlock_host(casino.host_key)
    psutil.Process(cloudflared.runs[0]["pid"]).kill()
    assert "https://tunnel-1.test/" in (await next_of(host, ev.Notice)).text
    stuck = psutil.Process(cloudflared.runs[1]["pid"])
    (down := cloudflared.folder / "down").touch()
    await until(lambda: has_ended(stuck))
    down.unlink()
    assert "https://tunnel-2.test/" in (await next_of(host, ev.Notice)).text
    assert len({link.split("/")[3] for link in casino.links}) == 1


@pytest.mark.parametrize(
    ("failure", "told"),
    [("offline", "cannot be reached"), ("busy", "too many requests"), ("limited", "too many requests")],
)
async def test_a_failure_is_named_and_tried_again_ever_more_slowly(
    casino, cloudflared, caplog, failure, told
):
    (cloudflared.folder / failure).touch()
    await casino.start(share=QUICK)
    await until(lambda: caplog.text.count(told) >= 4)
    pauses = [record.args[1] for record in caplog.records if told in record.message]
    assert pauses[:4] == [0.02, 0.04, 0.08, 0.1]
    (cloudflared.folder / failure).unlink()
    await until(lambda: casino.links)


@pytest.mark.parametrize("kill", [False, True])
async def test_it_never_outlives_the_server(tmp_path, cloudflared, kill):
    with ServerProcess(tmp_path / "data", None, "--share") as server:
        await server.logs("should work in about")
        children = psutil.Process(server.process.pid).children(recursive=True)
        assert cloudflared.runs[0]["pid"] in [child.pid for child in children]
        server.stop(kill=kill)
        await until(lambda: all(map(has_ended, children)))
        assert "Traceback" not in "".join(server.output)
