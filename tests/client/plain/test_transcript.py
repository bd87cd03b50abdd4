"""How plain mode tells of the checks on a shoe."""

import pytest

from bj_client import ShoeChecked, Verdict
from bj_client.plain.console import Console
from bj_client.plain.front import PlainFront
from bj_client.saved.home import Home
from bj_client.session.launch import Launch
from bj_protocol import events as ev
from tests.servers import next_of


@pytest.mark.parametrize(
    ("verdict", "told", "stays"),
    [
        (Verdict.FAIR, "(The finding.)", False),
        (Verdict.CUT_LEFT_OUT, "Warning: The finding.", False),
        (Verdict.FAILED, f"{'!' * 72}\nALARM! The finding.\n{'!' * 72}", True),
    ],
)
async def test_a_shoe_check_is_as_loud_as_its_verdict_is_bad(casino, capsys, verdict, told, stays):
    await casino.start()
    client = await casino.client("fox", "classic")
    front = PlainFront(Console(person=False, brief=False), client, Launch(client.address), Home(None))
    front.session.presenter.hear(await next_of(client, ev.Snapshot))
    front.session.presenter.hear(ShoeChecked(1, verdict, "The finding."))
    assert told in capsys.readouterr().out
    assert ("FAILED" in front.due().question) == stays
