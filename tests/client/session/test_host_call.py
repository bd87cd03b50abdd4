"""The host's call, as one player's client keeps it."""

import asyncio

import pytest

from bj_client.happenings import Called, LinkLost
from bj_client.session.going.host_call import HostCall
from bj_protocol import events as ev
from bj_protocol.rules import TableSettings
from bj_protocol.view import Seat, View

CALL = Called("cup")


@pytest.fixture
async def called():
    host_call = HostCall(lambda table: None, lambda: None, 0)
    host_call.follow(CALL, None)
    yield host_call
    host_call.forget()


async def test_calling_again_gives_it_its_whole_time_again(called):
    first = called._timer
    await asyncio.sleep(0.02)
    called.follow(CALL, None)
    assert first.cancelled()
    assert called._timer.when() > first.when()


async def test_calling_again_does_not_undo_an_acceptance(called):
    called.accept(in_a_hand=True)
    called.follow(CALL, Seat(1, "fox", 0, staked=100))
    assert called.call.accepted


@pytest.mark.parametrize(("seat", "stands"), [(None, True), (Seat(1, "fox", 100), False)])
async def test_only_a_seat_there_answers_it(called, seat, stands):
    called.follow(ev.Snapshot("cup", View("cup", TableSettings())), seat)
    assert bool(called.call) == stands


async def test_the_call_to_a_show_has_no_time_limit_but_goes_with_the_connection(called):
    called.follow(Called("show", show=True), None)
    assert called.call.show and called._timer is None
    called.follow(LinkLost(), None)
    assert called.call is None
