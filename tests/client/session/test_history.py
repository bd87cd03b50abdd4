"""An export holds every round or does not exist, and text stays text in a spreadsheet."""

import csv
import json

import pytest

from bj_client.session.history import as_text, export_history
from bj_protocol import CHIP
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from tests.servers import next_of, stacked


async def winner(casino, name, rounds):
    await casino.start(stacked("AS 9D KH 7C " * rounds, "casino") + "[limits]\ncommands_per_second = 0")
    client = await casino.client(name, "t")
    for _ in range(rounds):
        await client.bet(CHIP)
        await next_of(client, ev.Settled)
    return client


async def test_an_export_holds_every_page_newest_first(casino, tmp_path):
    client = await winner(casino, "ann", 105)
    assert await export_history(client, tmp_path / "all.jsonl") == 105
    rows = [json.loads(line) for line in (tmp_path / "all.jsonl").read_text("utf-8").splitlines()]
    assert [row["round"] for row in rows] == list(range(105, 0, -1))
    assert [rows[0][key] for key in ("cards", "outcome", "net", "balance")] == [
        "AS KH",
        "blackjack",
        1.5,
        257.5,
    ]


async def test_a_name_that_is_a_formula_stays_text(casino, tmp_path):
    await export_history(await winner(casino, '=1+"ёж",2', 1), tmp_path / "all.CSV")
    with (tmp_path / "all.CSV").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["player"], row["net"]) == ('\'=1+"ёж",2', "1.5")


@pytest.mark.parametrize(
    "cell", ["=A1", "+1", "-1", "@x", "＝1", " =1", "007", "1-2", "True", "MAR1", "May 5"]
)
def test_what_a_spreadsheet_would_convert_is_marked_as_text(cell):
    assert as_text(cell) == f"'{cell}"


def test_a_formula_cannot_hide_behind_a_semicolon():
    assert [as_text(cell) for cell in ("a;=1+1", "a;b", "Mary")] == ["a;'=1+1", "a;b", "Mary"]


@pytest.mark.parametrize("name", ["kept.csv", "rounds.txt", "no/such/folder.csv"])
async def test_a_bad_file_name_is_refused_and_nothing_is_overwritten(tmp_path, name):
    (tmp_path / "kept.csv").write_text("precious")
    with pytest.raises(Refusal):
        await export_history(None, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def link_drops(start):
    if start:
        raise Refusal("offline", "The connection is down.")
    return 5


@pytest.mark.parametrize("more", [link_drops, lambda start: 5, lambda start: (start or 2**60) - 1])
async def test_a_history_that_breaks_off_or_never_ends_leaves_no_file(tmp_path, more):
    class Pages:
        async def history(self, start, limit, behind):
            return ev.History([], more(start))

    with pytest.raises(Refusal):
        await export_history(Pages(), tmp_path / "all.csv")
    assert not list(tmp_path.iterdir())
