"""Record docs/reference/session.jsonl from a real server: `python -m tests.protocol.record_session`."""

import asyncio
import json
import tempfile
from pathlib import Path

import msgpack
import msgspec
from msgspec.structs import replace

from bj_protocol.shuffle import digest
from tests.server.wire import UNPACED, host_of
from tests.servers import Casino

SESSION = Path(__file__).parents[2] / "docs/reference/session.jsonl"

CONFIG = f"""{UNPACED}
[tables.party]
rules = "party"
decks = 1
penetration = 0
stack = "8S TD AD 8H 6C 7C  3C 9D 8D KH TS  AS 9D KH KD"

[tables.five]
rules = "five-card"
stack = "AS 4D AH 5C 2D 3C TD 9S"

[tables.fair]

[tables.stage]
show = true
stack = "TS TS TS TS TS TS TS TS TS TS TS TS TS TS TS TS TS TS 5S 5H 9D 6S 6H 4S 4H 8D"
[tables.cup]
tournament_rounds = 1
stack = "TS TH 9S 7H TD 8D"
"""


class Recorder:
    """What one player sends and gets, and after each move the view that the server would send."""

    def __init__(self, casino, wire):
        self.casino, self.wire, self.lines = casino, wire, [{"got": wire.heard.copy()}]
        self._noted = len(wire.heard)

    async def send(self, kind, **fields):
        self.lines.append({"sent": {"type": kind, **fields}})
        await self.wire.send(kind, **fields)
        await self.note()

    async def after(self, others_move):
        await others_move
        await self.note()

    async def note(self):
        await self.wire.catch_up()
        line, self._noted = {"got": self.wire.heard[self._noted :]}, len(self.wire.heard)
        if self.wire.view and (table := self.casino.table(self.wire.view.table)):
            line["view"] = msgpack.unpackb(msgspec.msgpack.encode(table.view))
        self.lines.append(line)

    async def bet(self, chips, **fields):
        await self.send("bet", round=self.wire.view.round, amount=chips * 100, **fields)

    async def act(self, *moves):
        for move in moves:
            await self.send("act", turn=self.wire.view.turns["fox"].turn, action=move)


async def record(casino):
    await casino.start(CONFIG)
    fox = Recorder(casino, await casino.wire())
    await fox.send("hello", name="fox", token="any secret")
    owl = await host_of(casino, "owl")

    # A cut, a bet behind, a side bet, insurance, two splits, a double, a surrender and a move sent twice.
    await fox.send("join", table="party")
    await fox.after(owl.do("join", table="party"))
    await fox.send("back", round=1, name="owl", amount=400)
    await fox.bet(10, pledge=digest(bytes(16)), side_bets={"perfect_pairs": 200})
    await fox.after(owl.bet(5))
    await fox.send("cut", shoe=1, entropy=bytes(16))
    await fox.act("insure")
    await fox.after(owl.act("decline"))
    await fox.act("split", "double", "split", "stand", "stand")
    await fox.send("act", turn=fox.wire.view.last_turn - 1, action="stand", ref="again")
    await fox.after(owl.act("surrender"))
    await fox.send("get_history")

    # What goes on between rounds, and a round from the shoe itself.
    await fox.after(owl.do("grant", name="fox", amount=2500))
    await fox.after(owl.bet(5))
    await fox.after(owl.do("join", table="five"))
    await fox.after(owl.do("join", table="party", watch=True))
    await fox.after(owl.do("back", round=2, name="fox", amount=300))
    await fox.after(owl.do("back", round=2, name="fox", amount=0))
    await fox.after(owl.do("back", round=2, name="fox", amount=200))
    await fox.send("react", emoji="luck")
    await fox.after(owl.do("pause"))
    await fox.after(owl.do("resume"))
    await fox.send("sit_out")
    for _ in range(2):
        await fox.bet(1)
        while turn := fox.wire.view.turns.get("fox"):
            await fox.act("stand" if "stand" in turn.options else "decline")

    # What no player can bring about: a round that a bug calls off, and a start with other settings.
    table = casino.table("party")
    await fox.after(owl.do("join", table="party"))
    await fox.bet(3)
    casino.parts.runner.run(table, table.game.void_round)
    await fox.note()
    casino.parts.runner.run(table, table.game.change, replace(table.view.settings, seats=1), [])
    await fox.note()
    await fox.after(owl.refused("join", table="party"))
    await fox.after(owl.do("leave"))

    await fox.send("join", table="five")
    await fox.bet(2)
    await fox.after(owl.do("last_hands", table="five", rounds=2))
    await fox.act("ace_11", "hit", "stand")

    # The night's first round that counts. Fox stakes more than Owl, so that only a tie makes no leader.
    await fox.send("join", table="fair")
    await fox.after(owl.do("join", table="fair", watch=True))
    while not fox.wire.all("new_leader"):
        await fox.after(owl.do("back", round=fox.wire.view.round, name="fox", amount=100))
        await fox.bet(2)
        while "fox" in fox.wire.view.turns:
            await fox.act("stand")

    await fox.send("join", table="cup")
    await fox.after(owl.do("join", table="cup"))
    await fox.send("start_tournament")
    await fox.bet(20)
    await fox.after(owl.bet(10))
    await fox.act("stand")
    await fox.after(owl.act("stand"))

    # Three tied hands, and then Fox undoes Owl's last card.
    await fox.send("join", table="stage")
    await fox.after(owl.do("join", table="stage"))
    await fox.send("start_tournament")
    for hand in range(4):
        await fox.bet(20)
        await fox.after(owl.bet(20))
        for move in ["hit"] * (hand == 3) + ["stand"]:
            await fox.act(move)
            await fox.after(owl.act(move))
    await fox.send("act", turn=fox.wire.view.turns["fox"].turn, action="undo", target="owl")
    await fox.after(owl.act("decline"))

    await fox.after(owl.do("call_tournament", rounds=1))
    await fox.send("join", table="tournament")
    await fox.after(owl.do("decline_call"))
    await casino.close()
    return fox.lines


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        lines = asyncio.run(record(Casino(Path(data))))
    as_json = (json.dumps(line, separators=(",", ":"), default=lambda b: {"bin": b.hex()}) for line in lines)
    SESSION.write_text("\n".join(as_json) + "\n", "utf-8")
