"""`/history`: one past round, told card by card as it was when it was played."""

from bj_client.client import Client
from bj_client.present.commentary import Commentary
from bj_client.present.words import counted
from bj_client.terminal.page_layout import when
from bj_protocol.chips import count_chips
from bj_protocol.errors import Refusal
from bj_protocol.events import PastRound
from bj_protocol.fold import fold
from bj_protocol.record import opening_view, replay

_PAGE = 100


async def past_round(client: Client, back: int, commentary: Commentary) -> list[str]:
    """The round `back` rounds ago; 1 is the latest."""
    past, has_older = await _find(client, back)
    record = past.record
    lines = [f"From your history: round {record.round} at {record.table}, {when(past.at)}."]
    own = [bettor for bettor in record.bettors if bettor.name == client.name]
    lines += [f"You bet {count_chips(bettor.bet)}." for bettor in own]
    try:
        view = opening_view(record)
        for event in replay(record):
            fold(view, event)
            lines += commentary.on(event, view)
    except LookupError:
        raise Refusal("bad_answer", "That round does not replay. Tell the host.") from None
    lines += [f"That left you with {count_chips(bettor.balance)}." for bettor in own]
    return [
        *lines,
        f"/history {back + 1} shows the round before." if has_older else "It was your first round.",
    ]


async def _find(client: Client, back: int) -> tuple[PastRound, bool]:
    """The round, and whether there is an older one."""
    start, passed = None, 0
    while True:
        wanted = back - passed
        page = await client.history(start, min(_PAGE, wanted + 1))
        if wanted <= len(page.rounds):
            return page.rounds[wanted - 1], wanted < len(page.rounds) or page.more is not None
        start, passed = page.more, passed + len(page.rounds)
        if start is None or not page.rounds:
            played = f"only {counted(passed, 'round')}" if passed else "no rounds yet"
            raise Refusal("no_such_round", f"You have played {played}.")
