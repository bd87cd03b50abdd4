"""Commands over the raw wire: their names, their refusals, and that a refusal changes nothing."""

import copy
import hashlib

import msgpack
import pytest

from bj_protocol.codec import COMMANDS
from tests.server.wire import UNPACED
from tests.servers import stacked


def shape(event, *fields):
    return tuple(event[field] for field in fields)


async def test_a_round_is_told_in_the_published_words(casino, clock):
    await casino.start(stacked("7C QH 8H 8D KS"), clock=clock)
    fox = await casino.wire()
    assert fox.link.subprotocol == "bj.v1"
    assert "Sec-WebSocket-Extensions" not in fox.link.response.headers
    assert fox.heard[0].keys() == {"type", "server_id", "version", "needs_password"}
    welcome = await fox.do("hello", name="fox", features=["later"], unknown_field=1)
    assert shape(welcome, "type", "name", "balance", "table") == ("welcome", "fox", 10000, None)
    assert len(welcome["token"]) >= 22

    snapshot, _, committed, betting, _ = await fox.ask("join", table="t")
    assert shape(snapshot, "type", "table") == ("snapshot", "t")
    assert shape(committed, "type", "shoe") == ("shoe_committed", 1)
    assert betting == {"type": "betting", "round": 1}

    entropy = bytes(range(16))
    pledge = hashlib.sha256(entropy).digest()
    placed, requested, _ = await fox.ask("bet", round=1, amount=3000, pledge=pledge)
    assert shape(placed, "type", "name", "amount") == ("bet_placed", "fox", 3000)
    assert requested == {"type": "cut_requested", "shoe": 1, "pledges": [{"name": "fox", "pledge": pledge}]}
    assert await fox.refused("cut", shoe=1, entropy=bytes(16)) == "bad_cut"
    assert await fox.refused("get_shoe", shoe=1) == "no_such_shoe"

    turn = await fox.do("cut", shoe=1, entropy=entropy)
    assert fox.all("shoe_shuffled")[0]["cuts"] == [{"name": "fox", "entropy": entropy}]
    cards = [shape(card, "name", "hand", "card") for card in fox.all("card")]
    assert cards == [("fox", 0, "7C"), ("fox", 0, "QH"), (None, 0, "8H"), (None, 0, None)]
    assert turn == {
        "type": "turn",
        "turn": 1,
        "name": "fox",
        "hand": 0,
        "options": ["hit", "stand"],
        "seconds": None,
    }

    await fox.do("act", turn=1, action="stand")
    assert fox.all("hole_revealed") == [{"type": "hole_revealed", "card": "8D"}]
    (result,) = fox.all("settled", round=1)[0]["results"]
    assert shape(result, "name", "net", "balance") == ("fox", 3000, 13000)
    assert result["hands"] == [{"outcome": "dealer_bust", "net": 3000}]


async def test_a_retired_shoes_seed_can_be_asked_for_again(casino):
    await casino.start()
    fox = await casino.wire("fox", "classic")
    await fox.play(1)
    (revealed,) = fox.all("shoe_revealed")
    assert hashlib.sha256(revealed["seed"]).digest() == fox.all("shoe_committed", shoe=1)[0]["commitment"]
    assert await fox.do("get_shoe", shoe=1) == revealed


async def refuses(casino, wire, cases):
    """Each is refused to its sender alone, with no change to any table or purse."""

    def state():
        views = {name: table.view for name, table in casino.parts.tables.by_key.items()}
        return copy.deepcopy((views, {a.name: a.balance for a in casino.parts.bank.accounts.values()}))

    await wire.catch_up()
    before = state()
    for kind, fields, code in cases:
        (answer,) = await wire.ask(kind, **fields)
        assert (answer["type"], answer.get("code")) == ("error", code), (kind, fields, answer)
        assert answer["message"]
        assert state() == before, (kind, fields)


async def test_wrong_commands_while_betting_change_nothing(casino):
    await casino.start(stacked("7C", min_bet=2, max_bet=50) + UNPACED)
    owl, fox = await casino.wire("owl", "t"), await casino.wire("fox", "t")
    await owl.catch_up()
    heard = len(owl.heard)
    amounts = (0, -200, 100, 250, 5100, 10100, 2**64 - 16)
    await refuses(
        casino,
        fox,
        [
            *(("bet", {"round": 1, "amount": n}, "bad_bet") for n in amounts),
            *(("bet", {"round": 1, "amount": n}, "bad_command") for n in (2.5, 200.0, "200", True, None, [])),
            ("bet", {"round": 2, "amount": 200}, "not_betting"),
            ("bet", {"amount": 200}, "bad_command"),
            ("bet", {"round": 1, "amount": 200, "pledge": b"short"}, "bad_command"),
            ("act", {"turn": 1, "action": "hit"}, "stale_turn"),
            ("cut", {"shoe": 1, "entropy": bytes(16)}, "stale_cut"),
            ("cut", {"shoe": 1, "entropy": "text"}, "bad_command"),
            *(("get_shoe", {"shoe": n}, "no_such_shoe") for n in (-1, 0, 1, 2**64 - 1)),
            ("join", {"table": "nowhere"}, "no_such_table"),
            ("join", {"table": 7}, "bad_command"),
            ("sit_out", {"out": "yes"}, "bad_command"),
            ("hello", {"name": "again"}, "logged_in"),
            ("new_game", {}, "not_broke"),
            ("start_tournament", {}, "no_tournament"),
            *(("chat", {"text": text}, "bad_text") for text in ("", " \u200b", "x" * 201)),
            *(("get_history", f, "bad_command") for f in ({"limit": 0}, {"limit": 101}, {"start": 2**63})),
            ("open_table", {"name": "T"}, "table_exists"),
            ("open_table", {"name": "a/b"}, "bad_name"),
            ("open_table", {"options": {"decks": 9}}, "bad_option"),
            ("open_table", {"options": {"decks": float("nan")}}, "bad_option"),
            ("open_table", {"options": {"stack": "AS KS"}}, "bad_option"),
            ("open_table", {"options": {"surrender": True}}, "bad_option"),
            ("dance", {}, "bad_command"),
        ],
    )
    await owl.catch_up()
    assert owl.heard[heard:] == []


async def test_wrong_moves_leave_the_turn_open(casino):
    await casino.start(stacked("5C 6H 9D 7D TS 8S"))
    owl, fox = await casino.wire("owl", "t"), await casino.wire("fox", "t")
    await owl.bet(10)
    await fox.bet(10)
    await refuses(casino, fox, [("act", {"turn": 1, "action": "hit"}, "not_your_turn")])
    await refuses(
        casino,
        owl,
        [
            ("act", {"turn": 0, "action": "hit"}, "stale_turn"),
            ("act", {"turn": 1, "action": "double"}, "illegal_move"),
            ("act", {"turn": 1, "action": "fold"}, "illegal_move"),
            ("act", {"turn": "1", "action": "hit"}, "bad_command"),
            ("bet", {"round": 1, "amount": 100}, "not_betting"),
        ],
    )
    await owl.do("act", turn=1, action="stand")
    await refuses(casino, owl, [("act", {"turn": 1, "action": "stand"}, "stale_turn")])


async def test_table_commands_need_a_table_and_a_seat(casino):
    await casino.start(stacked("7C", seats=1))
    await casino.wire("owl", "t")
    fox = await casino.wire("fox")
    seated = [("bet", {"round": 1, "amount": 100}), ("act", {"turn": 1, "action": "hit"})]
    seated += [("sit_out", {}), ("start_tournament", {})]
    present = [("get_shoe", {"shoe": 1}), ("cut", {"shoe": 1, "entropy": b""})]
    await refuses(casino, fox, [(*command, "not_at_table") for command in seated + present])
    await fox.do("join", table="t", watch=True)
    await refuses(casino, fox, [(*command, "not_seated") for command in seated])
    assert await fox.refused("join", table="t") == "table_full"


async def test_a_tournament_needs_two_and_takes_no_latecomer(casino):
    await casino.start(stacked("7C", tournament_rounds=3))
    owl = await casino.wire("owl", "t")
    early = [("start_tournament", {}, "too_few_players"), ("bet", {"round": 0, "amount": 100}, "not_betting")]
    await refuses(casino, owl, early)
    await casino.wire("fox", "t")
    await owl.do("start_tournament")
    await refuses(casino, owl, [("start_tournament", {}, "tournament_running")])
    await refuses(casino, await casino.wire("lynx"), [("join", {"table": "t"}, "tournament_running")])


async def test_nothing_works_before_hello(casino):
    await casino.start()
    wire = await casino.wire()
    fields = {"name": "a", "table": "a", "text": "a", "key": "a", "pin": "a", "action": "a", "entropy": b""}
    fields |= {"round": 1, "amount": 1, "turn": 1, "shoe": 1, "emoji": "fire", "progress": b""}
    others = [kind for kind in COMMANDS if kind not in ("hello", "spectate")]
    await refuses(casino, wire, [(kind, fields, "not_logged_in") for kind in others])


@pytest.mark.parametrize("ref", [0, -1, 2**64 - 1, "", "mine"])
async def test_a_ref_comes_back_as_it_was_sent(casino, ref):
    await casino.start()
    fox = await casino.wire("fox")
    for kind in ("leave", "new_game", "bet"):
        await fox.send(kind, ref=ref)
    await fox.catch_up()
    assert [event["type"] for event in fox.heard if event.get("ref") == ref] == ["ok", "error", "error"]


async def test_a_malformed_frame_gets_an_error_and_no_traceback(casino, caplog):
    await casino.start()
    fox = await casino.wire("fox")
    frames = ["text", b"", b"\xc1", b"\x91" * 1000 + b"\x00", b"\x91" * 4000, b"\x81\x01\x02"]
    frames += [msgpack.packb(value) for value in ([], {}, {"type": []}, {"type": "leave", "ref": 1.5})]
    for frame in frames:
        await fox.link.send(frame)
    await fox.do("join", table="classic")
    assert len(fox.all("error", code="bad_command")) == len(frames)
    assert "Traceback" not in caplog.text
