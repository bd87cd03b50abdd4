"""Both decoders give a message or a `ProtocolError`, whatever they are fed."""

import random

import msgpack
import pytest
from msgspec import structs

from bj_protocol import Phase
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.codec import COMMANDS, decode_command, decode_events, encode_command, encode_events
from bj_protocol.errors import ProtocolError
from bj_protocol.rules import TableSettings
from bj_protocol.view import HandResult, Result, Seat, View

SOME_COMMANDS = [
    cmd.Hello("fox", "token", bot=True),
    cmd.Bet(1, 100, bytes(32), ref="a"),
    cmd.OpenTable("t", True, {"decks": 2}),
    cmd.GetHistory(5, 5, ref=1),
]
SOME_EVENTS = [
    ev.Snapshot("t", View("t", TableSettings(), seats={"fox": Seat(1, "fox", 100)})),
    ev.CardDealt("fox", 0, "7C"),
    ev.Turn(1, "fox", 0, ["hit"], 1.5),
    ev.Settled(1, [Result("fox", 1, 2, [HandResult("win", 1)])]),
    ev.Profile("fox", 1, ev.Tally(), ev.Tally(), [(1, 2)]),
]
ODD = [None, True, -1, 2**64 - 1, 1.5, float("nan"), "", "\x1b[2J", b"\xff", [], [[]], {}, {b"k": 1}]
ODD += [msgpack.ExtType(1, b"x"), msgpack.Timestamp(2**40)]


def bent(value, dice):
    if dice.random() < 0.06:
        return dice.choice(ODD)
    if isinstance(value, dict):
        return {k if dice.random() < 0.98 else k.encode(): bent(v, dice) for k, v in value.items()}
    return [bent(item, dice) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("decode", "frames"),
    [
        (decode_command, [encode_command(command) for command in SOME_COMMANDS]),
        (decode_events, [encode_events([event]) for event in SOME_EVENTS]),
    ],
    ids=["commands", "events"],
)
def test_a_decoder_survives_seeded_fuzzing(decode, frames):
    dice, refused, tries = random.Random(21), 0, 6000
    for _ in range(tries):
        frame = bytearray(dice.choice(frames))
        if dice.random() < 0.5:
            frame = msgpack.packb(bent(msgpack.unpackb(frame), dice))
        else:
            at = dice.randrange(len(frame))
            frame[at : at + dice.choice([0, 1, 1, 1, 9])] = dice.randbytes(dice.choice([0, 1, 1, 1, 4]))
        try:
            decode(bytes(frame))
        except ProtocolError as error:
            assert str(error).isprintable()
            refused += 1
    assert tries / 10 < refused < tries * 0.9


def test_messages_come_back_as_they_went():
    assert [decode_command(encode_command(command)) for command in SOME_COMMANDS] == SOME_COMMANDS
    assert decode_events(encode_events(SOME_EVENTS)) == SOME_EVENTS


def test_unknown_events_and_fields_are_skipped_and_text_is_cleaned():
    chat = {"type": "chat", "name": "o\u202ewl", "text": "\x1b[2Jhi", "mood": 1}
    assert decode_events(msgpack.packb([{"type": "fireworks"}, chat])) == [ev.Chat("owl", "[2Jhi")]


@pytest.mark.parametrize("card", ["7C\n", "1C", "7c", ""])
def test_a_card_on_the_wire_is_exactly_two_letters(card):
    with pytest.raises(ProtocolError):
        decode_events(msgpack.packb([{"type": "hole_revealed", "card": card}]))


@pytest.mark.parametrize("text", [*(phase.value for phase in Phase), "a later server's"])
def test_a_phase_is_its_text_on_the_wire(text):
    frame = encode_events([ev.Snapshot("t", View("t", TableSettings(), phase=Phase(text)))])
    assert msgpack.unpackb(frame)[0]["view"]["phase"] == text
    phase = decode_events(frame)[0].view.phase
    assert (type(phase), phase) == (Phase, text)


@pytest.mark.parametrize("kind", COMMANDS.values())
def test_nil_is_a_field_left_out(kind):
    samples = {"name": "fox", "round": 1, "amount": 1, "turn": 1, "shoe": 1, "entropy": b"", "progress": b""}
    needed = {field.name: samples.get(field.name, "x") for field in structs.fields(kind) if field.required}
    sent = dict.fromkeys(kind.__struct_fields__) | needed | {"type": kind.__struct_config__.tag}
    assert decode_command(msgpack.packb(sent)) == kind(**needed)


@pytest.mark.parametrize(
    ("sent", "field"),
    [({"type": "open_table"}, "options"), ({"type": "bet", "round": 1, "amount": 1}, "side_bets")],
)
def test_nil_inside_a_map_is_an_entry_left_out(sent, field):
    command = decode_command(msgpack.packb(sent | {field: {"absent": None, "given": 0}}))
    assert getattr(command, field) == {"given": 0}
