"""Store what this version's users would have, for every later version to open.

Run `python -m tests.released.make` once for each release that changes a format, and never edit the result.
"""

import asyncio
import tempfile
from pathlib import Path

from bj_client.coach.lessons.quiz import Progress
from bj_client.connection.address import parse_address
from bj_client.saved.home import Home
from bj_client.session.entry.login import log_in
from bj_client.session.launch import Launch
from bj_protocol import CHIP, VERSION, commands
from bj_server.store.backup import back_up
from bj_server.store.database import FILE_NAME
from tests.servers import Casino, until

CONFIG = """\
starting_chips = 200
trusted_proxies = ["127.0.0.1"]

[tables.lesson]
rules = "casino"
decks = 2
blackjack_pays = "6:5"
turn_seconds = 45
stack = "AS 9D KH 7C  8S 9D 8H TC 3C TS AH"

[tables.friday]
rules = "five-card"
min_bet = 2
max_bet = 50

[tables.sides]
rules = "party"
hit_split_aces = true
stack = "KH 9D KH 8C  7H 8H 9H TC"

[tables.behind]
rules = "party"
turns = "together"
stack = "TS TD KS 8D  9S TH TD 9H KH 8D  TS TH TD 7S 7H 8D"

[tables.stage]
show = true
stack = "TS 9S 7D TH 9H TC"

[limits]
connections_per_address = 8
"""


async def tournament(players, table):
    for player in players:
        await player.join(table)
    await players[0].start_tournament()
    await until(lambda: all(player.can_bet for player in players))


async def make(folder, casino):
    await casino.start(CONFIG)
    (folder / "config.toml").write_text(CONFIG)
    home = Home(folder / "home")
    home.remember("theme", "paper")
    fox = await log_in(Launch(parse_address(casino.address), "Füchsin"), home, None)
    owl, elk, _ = [await casino.client(name) for name in ("owl", "elk", "pest")]
    await fox.unlock_host(casino.host_key)
    await fox.request(commands.Ban("pest"))

    # A night that is over.
    ant = await casino.client("ant", "friday")
    await ant.bet(2 * CHIP)
    while not ant.seat.result:
        if decision := ant.decision:
            await ant.act("stand" if "stand" in decision.options else "ace_1")
        await asyncio.sleep(0.01)
    await fox.request(commands.NewNight(equal_chips=True))
    await fox.request(commands.Grant("owl", 25 * CHIP))

    # A PIN, a side bet won, and another, a straight flush, in a round in play.
    await ant.join("sides")
    await ant.request(commands.SetPin("4711"))
    await ant.bet(4 * CHIP, side_bets={"perfect_pairs": 2 * CHIP})
    await until(lambda: ant.decision)
    await ant.act("stand")
    await until(lambda: ant.seat.result and ant.can_bet)
    await ant.bet(3 * CHIP, side_bets={"twenty_one_plus_three": CHIP})
    await until(lambda: ant.decision)

    # One tournament on the podium, and another under way at a private table.
    await tournament([owl, elk], await owl.open_table("cup", tournament_rounds=1))
    while not owl.view.podium:
        for player, chips in ((owl, 10), (elk, 30)):
            await (player.bet(chips * CHIP) if player.can_bet else player.act("stand"))
        await asyncio.sleep(0.01)
    await tournament([owl, elk], await owl.open_table(private=True, tournament_rounds=3))
    await owl.bet(7 * CHIP)

    # A bet behind that was won, two more on a round in play, and one last hand to come after it.
    bee, cat, eve = [await casino.client(name) for name in ("bee", "cat", "eve")]
    await bee.join("behind")
    await eve.join("behind", watch=True)
    await eve.back("bee", 3 * CHIP)
    await bee.bet(CHIP)
    await until(lambda: bee.decision)
    await bee.act("stand")
    await cat.join("behind")
    await until(lambda: bee.can_bet and eve.view.round == 2)
    await eve.back("cat", 20 * CHIP)
    await cat.back("bee", 6 * CHIP)
    await bee.bet(5 * CHIP)
    await cat.bet(10 * CHIP)
    await until(lambda: bee.decision)
    await bee.act("stand")
    await fox.request(commands.LastHands("behind", 1))

    # Practice, and a show with one bet sealed.
    gnu, yak = [await casino.client(name) for name in ("gnu", "yak")]
    await gnu.request(commands.SavePractice(Progress({"16vT": "hit"}, {"s18v9": 2}, pace=0.5).packed()))
    await tournament([gnu, yak], "stage")
    await gnu.bet(30 * CHIP)

    # One settled round, and a split in mid-hand that only the journal knows of.
    await fox.join("lesson")
    await fox.bet(5 * CHIP)
    await until(lambda: fox.seat.result and fox.can_bet)
    await fox.bet(10 * CHIP)
    await until(lambda: fox.decision)
    await fox.act("split")
    await until(lambda: fox.decision)
    back_up(casino.data / FILE_NAME, folder / FILE_NAME)
    await fox.close(leave=False)
    await casino.close()


if __name__ == "__main__":
    release = Path(__file__).with_name(VERSION)
    release.mkdir()
    with tempfile.TemporaryDirectory() as data:
        asyncio.run(make(release, Casino(Path(data))))
