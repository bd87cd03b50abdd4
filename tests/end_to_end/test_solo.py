"""`bj-client --solo`, with the private server that it starts."""

import re

import psutil

from tests.client.plain.typist import CLIENT, run, transcript, typist
from tests.servers import has_ended, until


async def test_solo_with_bots_keeps_its_chips_and_leaves_no_process():
    async with typist("--solo", "--bots", "2", program=CLIENT) as player:
        await player.sees("bot-ben (a bot) sat down")
        (server,) = psutil.Process(player.process.pid).children()
        # The shoe is a real one, so play on past any tie.
        while not (chips := re.search(r"You have (?!100 )(\d+) chips\. Play another", player.output)):
            seen = len(player.output)
            asked = player.output.rpartition("\n")[2]
            if answers := [a for q, a in {"bet?": "7", "card?": "no", "round?": "yes"}.items() if q in asked]:
                player.type(answers[0])
            await until(lambda seen=seen: len(player.output) > seen)
        player.end_input()
        assert await player.ended() == 0
    assert "bot-ada, betting 5" in player.output
    assert has_ended(server)
    assert f"You have {chips[1]} chips." in await transcript("--solo", program=CLIENT)


async def test_a_second_solo_is_refused_and_a_killed_one_leaves_no_process():
    async with typist("--solo", program=CLIENT) as player:
        await player.sees("do you bet?")
        (server,) = psutil.Process(player.process.pid).children()
        status, _, errors = await run("--solo")
        assert status == 1
        assert errors.startswith("You are already playing solo")
        player.process.kill()
        await until(lambda: has_ended(server))
