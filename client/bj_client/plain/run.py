"""One run of plain mode, from the login to the last line."""

import asyncio
from contextlib import suppress

from bj_client.errors import ClientError
from bj_client.happenings import ShoeChecked
from bj_client.plain.console import Console, Leaving
from bj_client.plain.dialogue import LoginQuestions
from bj_client.plain.front import PlainFront
from bj_client.saved.home import Home
from bj_client.session.entry.login import log_in
from bj_client.session.launch import Launch
from bj_protocol import events as ev


async def play_plain(launch: Launch, home: Home) -> None:
    """Play until the player leaves, their input ends or Ctrl-C. Raises `ClientError` or `Refusal`."""
    console = Console(person=launch.interactive, brief=launch.brief)
    try:
        client = await log_in(launch, home, LoginQuestions(console))
    except (Leaving, asyncio.CancelledError):
        console.end_prompt()
        return
    front = PlainFront(console, client, launch, home)
    session = front.session
    try:
        # Ctrl-C reaches this task as a cancellation.
        with suppress(Leaving, asyncio.CancelledError):
            await session.run(front.play())
    finally:
        console.end_prompt()
        farewell = await session.end()
    # How the hand that the player left came out.
    with suppress(ClientError):
        async for event in client:
            if isinstance(event, ev.Snapshot | ev.Left):
                break
            if isinstance(event, ev.TableEvent | ShoeChecked):
                session.presenter.hear(event)
    console.say("", farewell)
