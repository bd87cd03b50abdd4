"""One run of plain mode, from the login to the last line."""

import asyncio
from contextlib import suppress

from bj_client.app.home import Home
from bj_client.app.login import Launch, log_in
from bj_client.app.session import Session
from bj_client.errors import ClientError
from bj_client.plain.console import Console, Leaving
from bj_client.plain.dialogue import LoginQuestions
from bj_client.plain.front import PlainFront
from bj_client.plain.transcript import Story


async def play_plain(launch: Launch, home: Home) -> None:
    """Play until the player leaves, their input ends or Ctrl-C. Raises `ClientError` or `Refusal`."""
    console = Console(person=launch.interactive, brief=launch.brief)
    try:
        client, server_id = await log_in(launch, home, LoginQuestions(console))
    except (Leaving, asyncio.CancelledError):
        console.end_prompt()
        return
    session = Session(client, server_id, launch, home)
    story = Story(session, console)
    try:
        # Ctrl-C reaches this task as a cancellation.
        with suppress(Leaving, asyncio.CancelledError):
            await _play(story, PlainFront(session, console, story))
    finally:
        console.end_prompt()
        farewell = await session.end()
    with suppress(ClientError):
        await story.finish()
    console.say("", farewell)


async def _play(story: Story, front: PlainFront) -> None:
    """The story goes on while a question waits, and whichever ends first ends both."""
    tasks = [asyncio.create_task(story.follow()), asyncio.create_task(front.play())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        endings = await asyncio.gather(*tasks, return_exceptions=True)
    for ending in endings:
        if isinstance(ending, Exception):
            raise ending
