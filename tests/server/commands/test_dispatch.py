"""A command is answered at once or waits its turn, and nobody can tell which."""

import asyncio

import msgpack
import pytest
from websockets.frames import Frame, Opcode

from bj_server.commands.dispatch import Responder
from tests.server.wire import UNPACED
from tests.servers import stacked, until


def packed(kind, ref, **fields):
    return msgpack.packb({"type": kind, "ref": ref, **fields})


def write_together(wire, *frames):
    """In one segment, so that the server finds them all in one read."""
    frames = [frame if isinstance(frame, Frame) else Frame(Opcode.BINARY, frame) for frame in frames]
    wire.link.transport.write(b"".join(frame.serialize(mask=True) for frame in frames))


async def refs(wire, last):
    while not any(event.get("ref") == last for event in wire.heard):
        await wire.read()
    return [event["ref"] for event in wire.heard if event.get("ref", 1000) < 1000]


async def test_a_move_with_nothing_before_it_wakes_no_task(casino, monkeypatch):
    await casino.start(stacked("TS 9H TD 8C"))
    fox, tasks, act = await casino.wire("fox", "t"), [], Responder.act
    monkeypatch.setattr(Responder, "act", lambda *args: (tasks.append(asyncio.current_task()), act(*args)))
    await fox.play(5)
    assert tasks == [None, None]
    assert await fox.chips() == 105


async def test_a_move_waits_behind_a_hello_and_a_query(casino):
    await casino.start(UNPACED)
    fox = await casino.wire()
    write_together(fox, packed("hello", 1, name="fox"), packed("leave", 2))
    await refs(fox, 2)
    write_together(
        fox, packed("leave", 3), packed("get_history", 4), packed("leave", 5), packed("nonsense", 6)
    )
    assert await refs(fox, 6) == [1, 2, 3, 4, 5, 6]
    (login,) = casino.parts.players.logins
    assert login.connection.backlog == 0


async def test_a_burst_is_paced_in_order(casino, clock):
    await casino.start("[limits]\ncommands_per_second = 4", clock=clock)
    fox = await casino.wire("fox")
    write_together(fox, *(packed("leave", ref) for ref in range(11)))
    assert await refs(fox, 10) == list(range(11))
    assert clock.waits == [0.25] * 8


@pytest.mark.parametrize(
    "between",
    [
        [Frame(Opcode.BINARY, packed("leave", 2)[:5], fin=False), Frame(Opcode.CONT, packed("leave", 2)[5:])],
        [Frame(Opcode.TEXT, b"leave"), packed("leave", 2)],
        [Frame(Opcode.PING, b""), packed("leave", 2)],
    ],
    ids=["fragments", "text", "ping"],
)
async def test_other_frames_keep_their_place(casino, between):
    await casino.start()
    fox = await casino.wire("fox")
    write_together(fox, packed("leave", 1), *between, packed("leave", 3))
    assert await refs(fox, 3) == [1, 2, 3]
    (login,) = casino.parts.players.logins
    assert login.connection.backlog == 0


async def test_a_flood_is_left_unread_while_it_waits(casino):
    await casino.start("[limits]\ncommands_per_second = 1")
    fox = await casino.wire("fox")
    write_together(fox, *(packed("leave", ref) for ref in range(100)))
    (login,) = casino.parts.players.logins
    await until(lambda: login.connection.backlog)
    assert not login.connection.transport.is_reading()
    await fox.close()
