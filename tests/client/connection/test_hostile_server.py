"""A wrong or hostile server gets a message out of the client, and never a traceback or a hang."""

import asyncio
import random

import msgpack
import pytest

from bj_client import ClientError, LinkLost
from bj_client.connection import connection
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.codec import CLOSE_FOR_GOOD, encode_events
from bj_protocol.errors import Refusal
from tests.client.impostor import Impostor

ESCAPES = "\x1b[2J\x9b31m\x1b]0;title\x07\u202e\u200b\r\n"
ANNS_TURN = "TS 9H TD 7C 9S 8S"


def packed(*events):
    return msgpack.packb(list(events))


async def at_anns_turn(server):
    await server.seat_client()
    await server.play_until(lambda event: server.client.decision)


@pytest.mark.parametrize(
    "frame",
    [
        "text",
        b"",
        b"\xc1",
        b"\x91" * 2000 + b"\x90",
        msgpack.packb({"type": "betting"}),
        packed(7),
        packed({"type": "card", "name": "ann", "hand": 0, "card": "ZZ"}),
        packed({"type": "turn", "turn": 1, "name": "ann", "hand": 0, "options": [], "seconds": float("nan")}),
        encode_events([ev.CardDealt("nobody", 0, "2C")]),
        encode_events([ev.CardDealt("ann", 9, "2C")]),
        encode_events([ev.Turn(99, "ann", 3, ["hit"], None)]),
        encode_events([ev.Unseated("ann", "left")]),
        encode_events([ev.Seated("ann", 2, 0)]),
        encode_events([ev.RoundStarted(9, [])]),
    ],
    ids=lambda frame: repr(frame[:30]),
)
async def test_nonsense_ends_the_visit_with_a_message(frame):
    async with Impostor(cards=ANNS_TURN) as server:
        await at_anns_turn(server)
        await server.link.send(frame)
        with pytest.raises(ClientError, match="makes no sense"):
            await server.play_until(lambda event: False, moves=False)
        assert server.client.hand is None


async def test_what_a_later_server_adds_is_tolerated():
    async with Impostor(cards=ANNS_TURN) as server:
        await at_anns_turn(server)
        turn = {"turn": 50, "name": "ann", "hand": 0, "options": ["stand", "juggle"], "seconds": 5, "mood": 1}
        await server.link.send(packed({"type": "fireworks"}, {"type": "turn", **turn}))
        await server.hear_all()
        assert server.client.decision.options == ["stand", "juggle"]
        result = {"name": "ann", "net": 5, "balance": 77, "hands": [{"outcome": "jackpot", "net": 5}]}
        acted = {"type": "acted", "name": "ann", "hand": 0, "action": "juggle"}
        await server.link.send(packed(acted, {"type": "settled", "round": 1, "results": [result]}))
        await server.hear_all()
        assert server.client.balance == 77


async def test_events_in_any_order_end_at_worst_in_a_message():
    async with Impostor("casino") as server:
        await server.seat_client()
        await server.play_until(lambda event: isinstance(event, ev.Betting) and event.round == 6)
        events = server.game.events
    rng, problems = random.Random(3), []
    for _ in range(25):
        async with Impostor("casino") as server:
            await server.seat_client()
            try:
                await server.say(*rng.choices(events, k=12))
                await server.hear_all()
            except ClientError as error:
                problems.append(error.message)
    assert problems
    assert all("does not fit" in problem for problem in problems)


async def test_no_text_from_a_server_keeps_its_escapes():
    async with Impostor() as server:
        await server.seat_client()
        await server.say(ev.Notice(ESCAPES, ESCAPES), ev.Seated(f"e{ESCAPES}", 5, 0))
        await server.say(ev.Error("kicked", ESCAPES * 1000))
        await server.link.close(CLOSE_FOR_GOOD, "kicked")
        with pytest.raises(ClientError) as ended:
            await server.play_until(lambda event: False, moves=False)
    (notice,) = [event for event in server.heard if isinstance(event, ev.Notice)]
    assert "".join([notice.text, notice.kind, *server.client.view.seats, ended.value.message]).isprintable()
    assert len(ended.value.message) <= 500


async def test_an_old_error_is_not_given_as_the_reason_for_a_close():
    async with Impostor() as server:
        await server.seat_client()
        await server.say(ev.Error("bad_bet", "Bets are whole chips."))
        await server.link.close(CLOSE_FOR_GOOD, "banned")
        with pytest.raises(ClientError, match="ended the connection"):
            await server.play_until(lambda event: False, moves=False)


@pytest.mark.parametrize("status", [200, 302, 400, 429, 502, 503])
async def test_an_http_answer_becomes_one_clean_sentence(status):
    def answer(link, request):
        response = link.respond(status, f"full{ESCAPES}" * 100)
        response.headers["Location"] = "/elsewhere"
        asked.append(request.path)
        return response

    asked = []
    async with Impostor(answer_http=answer) as server:
        with pytest.raises(ClientError) as refused:
            await server.client.connect()
    assert refused.value.message.isprintable()
    assert len(refused.value.message) < 300
    assert asked == ["/"]


@pytest.mark.parametrize("instead", [[], [ev.Betting(1)]])
async def test_a_hello_without_its_welcome_fails(instead, monkeypatch):
    monkeypatch.setattr(connection, "ANSWER_SECONDS", 0.05)
    async with Impostor(lie=lambda event: instead if isinstance(event, ev.Welcome) else [event]) as server:
        with pytest.raises(ClientError):
            await server.client.connect()
        assert not server.client.connected


@pytest.mark.parametrize(("withheld", "code"), [(ev.Ok, "no_answer"), (ev.Snapshot, "bad_answer")])
async def test_a_join_that_is_not_answered_is_refused(withheld, code, monkeypatch):
    async with Impostor(lie=lambda event: [] if isinstance(event, withheld) else [event]) as server:
        await server.client.connect()
        if withheld is ev.Ok:
            monkeypatch.setattr(connection, "ANSWER_SECONDS", 0.05)
        with pytest.raises(Refusal) as refused:
            await server.client.join("test")
    assert refused.value.code == code


async def test_a_server_that_stops_reading_is_dropped_and_never_blocks_a_send():
    async with Impostor() as server:
        await server.seat_client()
        deaf = server.link
        deaf.transport.pause_reading()
        async with asyncio.timeout(30):
            while await server.client._connection.send(cmd.Say("x" * 4000)):
                pass
        await server.play_until(lambda event: isinstance(event, LinkLost), moves=False)
        deaf.transport.abort()


async def test_what_cannot_be_sent_is_refused_like_any_other_command():
    async with Impostor() as server:
        await server.seat_client()
        for text in ("\udcff", "x" * 5000):
            with pytest.raises(Refusal):
                await server.client.say(text)
        await server.client.bet(10**30)
        await server.play_until(lambda event: isinstance(event, ev.Error), moves=False)
        assert server.client.can_bet
