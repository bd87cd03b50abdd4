"""How plain mode tells of the checks on a shoe."""

import pytest

from bj_client import ShoeChecked, Verdict
from bj_client.app.home import Home
from bj_client.app.login import Launch
from bj_client.app.session import Session
from bj_client.plain.console import Console
from bj_client.plain.transcript import Story
from bj_client.present.prompt import due_question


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
    client._unread.put_nowait(ShoeChecked(1, verdict, "The finding."))
    await client.close(leave=False)
    session = Session(client, "id", Launch(client.address), Home(None))
    story = Story(session, Console(person=False, brief=False))
    await story.follow()
    assert told in capsys.readouterr().out
    assert ("FAILED" in due_question(story, session).prompt) == stays
