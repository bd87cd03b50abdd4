"""docs/reference/session.jsonl is what other clients are built on."""

import json
import re

import msgpack
import msgspec

from bj_protocol import events as ev
from bj_protocol.codec import EVENTS, decode_command, decode_events
from bj_protocol.fold import fold
from tests.protocol.record_session import SESSION, record

LINES = [
    json.loads(line, object_hook=lambda held: bytes.fromhex(held["bin"]) if "bin" in held else held)
    for line in SESSION.read_text("utf-8").splitlines()
]
TABLE_EVENTS = {tag for tag, kind in EVENTS.items() if issubclass(kind, ev.TableEvent)}


def test_the_recorded_events_fold_into_the_recorded_views():
    view, views = None, 0
    for line in LINES:
        if "sent" in line:
            assert decode_command(msgpack.packb(line["sent"]))
        for event in decode_events(msgpack.packb(line.get("got", []))):
            view = event.view if isinstance(event, ev.Snapshot) else view
            fold(view, event)
        if "view" in line:
            assert msgpack.unpackb(msgspec.msgpack.encode(view)) == line["view"]
            views += 1
    assert views > 30


def test_it_has_every_table_event_and_all_else_that_a_table_hears():
    heard = {event["type"] for line in LINES for event in line.get("got", [])}
    assert not (TABLE_EVENTS | {"reaction", "new_leader"}) - heard


async def test_the_server_still_answers_so_while_the_cards_are_stacked(casino):
    def opening(lines):
        text = json.dumps(lines[: lines.index({"sent": {"type": "get_history"}})], default=lambda _: "bin")
        return re.sub(r'"(server_id|version|seconds|last)": [^,}]+', "", text)

    assert opening(await record(casino)) == opening(LINES)
