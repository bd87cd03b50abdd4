"""What was stored by each release opens whole."""

import json
import math
import shutil
from pathlib import Path

import pytest

from bj_client import ClientError
from bj_client.coach.lessons.quiz import Progress
from bj_client.connection.address import parse_address
from bj_client.saved.home import Home
from bj_client.session.entry.login import log_in
from bj_client.session.history import row_of
from bj_client.session.launch import Launch
from bj_protocol import CHIP, Refusal, commands
from bj_protocol import events as ev
from bj_server.live import reopening
from bj_server.store.check import check
from bj_server.store.database import FILE_NAME, reading
from tests.servers import next_of, until

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob(f"*/{FILE_NAME}"))


class Trusting:
    async def ask_yes_no(self, question):
        return True


def test_every_release_is_kept():
    assert {"1.0.0", "1.1.0", "1.2.0", "1.3.0"} <= {release.name for release in RELEASES}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
async def test_its_database_config_and_logins_open(release, casino):
    shutil.copytree(release, casino.data)
    await casino.start((release / "config.toml").read_text())
    config = casino.setup.config
    assert (config.starting_chips, config.limits.connections_per_address) == (200 * CHIP, 8)
    assert config.tables["friday"].settings.max_bet == 50 * CHIP

    home = Home(casino.data / "home")
    assert home.recall("theme") == "paper"
    fox = await log_in(Launch(parse_address(casino.address), interactive=False), home, Trusting())
    assert (fox.name, fox.balance, fox.held_table) == ("Füchsin", 186 * CHIP, "lesson")
    (past,) = (await fox.history()).rounds
    assert [row_of(past, fox.name)[key] for key in ("cards", "outcome", "net")] == ["AS KH", "blackjack", 6]

    await fox.join("lesson")
    assert fox.hand.cards == ["8S", "3C"]
    await fox.act("double")
    await until(lambda: fox.decision)
    await fox.act("stand")
    await until(lambda: fox.seat.result)
    assert fox.balance == 226 * CHIP
    (podium,) = (await fox.standings()).podiums
    assert {place.name for place in podium.places} == {"owl", "elk"}
    await fox.close()

    owl = await casino.client("owl")
    await owl.join(owl.held_table)
    assert (owl.balance, owl.seat.bet, owl.view.tournament.rounds) == (225 * CHIP, 7 * CHIP, 3)
    assert owl.view.settings.private
    with pytest.raises(ClientError, match="banned"):
        await casino.client("pest")
    assert check(casino.data / FILE_NAME)[1] == []


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda release: release.name)
@pytest.mark.full_cost
async def test_its_pin_side_bets_and_past_night_open(release, casino):
    shutil.copytree(release, casino.data)
    await casino.start((release / "config.toml").read_text())
    ant = await casino.client("ant", "sides", token="a new device", pin="4711")
    assert (ant.hand.cards, ant.seat.side_bets) == (["7H", "9H"], {"twenty_one_plus_three": CHIP})
    await ant.act("stand")
    await until(lambda: ant.seat.result)
    assert ant.balance == (200 + 4 + 2 * 25 - 3 + 40) * CHIP
    assert [past.record.bettors[0].side_bets for past in (await ant.history()).rounds] == [
        {"twenty_one_plus_three": CHIP},
        {"perfect_pairs": 2 * CHIP},
        {},
    ]
    assert [(row.name, row.tally.rounds) for row in (await ant.recap(1)).ranking] == [("ant", 1)]
    assert casino.faults() == []


@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda release: release.name)
async def test_its_bets_behind_colours_and_last_hands_go_on(release, casino, clock):
    shutil.copytree(release, casino.data)
    with reading(casino.data / FILE_NAME) as db:
        (began,) = db.execute("SELECT max(at) FROM rounds").fetchone()
    # The count belongs to its night, which would be over by now.
    clock.stand_still(began - clock.wall(), counted=False)
    await casino.start((release / "config.toml").read_text(), clock=clock)
    bee, cat = [await casino.client(name, "behind") for name in ("bee", "cat")]
    eve = await casino.client("eve")
    assert (eve.balance, cat.balance, cat.view.last_hands) == (183 * CHIP, 184 * CHIP, 1)
    assert [(bet.backer, bet.name, bet.amount, bet.colour) for bet in cat.view.behind] == [
        ("eve", "cat", 20 * CHIP, 8),
        ("cat", "bee", 6 * CHIP, cat.seat.colour),
    ]
    await cat.act("stand")
    await until(lambda: bee.can_bet and cat.can_bet)
    assert [(await each.profile()).balance for each in (bee, cat, eve)] == [
        201 * CHIP,
        210 * CHIP,
        223 * CHIP,
    ]
    rounds = (await eve.history(behind=True)).rounds
    assert [past.record.behind[0].net for past in rounds] == [20 * CHIP, 3 * CHIP]

    for player in (bee, cat):
        await player.bet(CHIP)
    for player in (bee, cat):
        await until(lambda player=player: player.decision)
        await player.act("stand")
    assert await next_of(eve, ev.NightEnded)
    assert casino.faults() == []


@pytest.mark.parametrize("release", RELEASES[:2], ids=lambda release: release.name)
async def test_its_accounts_are_given_colours_that_last(release, casino):
    shutil.copytree(release, casino.data)
    colours = []
    for names in (("elk", "owl"), ("owl", "elk")):
        await casino.start((release / "config.toml").read_text())
        for name in names:
            player = await casino.wire(name)
        await player.do("join", table=player.all("welcome")[0]["table"])
        colours.append({name: seat.colour for name, seat in player.view.seats.items()})
        assert colours[-1] == {name: casino.parts.bank.named(name).colour for name in names}
        await casino.crash()
    assert colours[0] == colours[1] and len(set(colours[0].values()) - {0}) == 2


async def test_the_first_releases_tournament_goes_on_to_a_podium_that_counts(casino):
    shutil.copytree(release := RELEASES[0], casino.data)
    await casino.start((release / "config.toml").read_text())
    players = [await casino.client(name) for name in ("owl", "elk")]
    for player in players:
        await player.join(player.held_table)
    while not players[0].view.podium:
        for player, chips in zip(players, (1, 3), strict=True):
            await (player.bet(chips * CHIP) if player.can_bet else player.act("stand"))
            await player.request(commands.SitOut(False))
    assert len((await players[0].standings()).podiums) == 2
    assert casino.faults() == []


async def test_the_first_releases_last_night_has_a_recap(casino):
    shutil.copytree(release := RELEASES[0], casino.data)
    await casino.start((release / "config.toml").read_text())
    (podium,) = (await (await casino.client("owl")).recap()).podiums
    assert {place.name for place in podium.places} == {"owl", "elk"}


def killed(version, casino):
    """The folder of a server that was killed in mid-round, with its log. Fox is to play, and then owl."""
    shutil.copytree(Path(__file__).with_name("killed") / version, casino.data)


@pytest.mark.parametrize("version", ["format-4", "1.2.0"])
async def test_a_killed_round_finishes_in_order_and_the_table_then_plays_as_by_default(version, casino):
    killed(version, casino)
    await casino.start()
    fox, owl = [await casino.wire(name, "party") for name in ("fox", "owl")]
    assert list(owl.view.turns) == ["fox"]
    assert [seat.colour for seat in owl.view.seats.values()] == [1, 2]
    await fox.act("stand"), await owl.act("stand")
    assert (await fox.chips(), await owl.chips(), owl.view.settings.turns) == (110, 105, "together")
    assert casino.faults() == []


async def test_the_stored_host_key_and_a_pending_reset_are_dead_and_the_hosts_login_lives(casino):
    killed("1.2.0", casino)
    (saved,) = (casino.data / "home/logins").iterdir()
    key = json.loads(saved.read_text())["host_key"]
    await casino.start()
    home = Home(casino.data / "home")
    hal = await log_in(Launch(parse_address(casino.address), interactive=False), home, Trusting())
    assert (hal.name, hal.is_host) == ("hal", False)
    with pytest.raises(Refusal, match="not a host key"):
        await hal.unlock_host(key)
    await hal.close()
    assert await (await casino.wire()).refused("hello", name="owl", token="a stranger") == "name_taken"
    assert (await casino.wire("owl", "party")).seat.bet == 5 * CHIP


@pytest.mark.parametrize("release", RELEASES[3:], ids=lambda release: release.name)
async def test_its_practice_and_sealed_bet_open(release, casino, monkeypatch):
    # A long stop would call the show off.
    monkeypatch.setattr(reopening, "LONG_STOP_SECONDS", math.inf)
    shutil.copytree(release, casino.data)
    await casino.start((release / "config.toml").read_text())
    gnu, yak = [await casino.client(name, "stage") for name in ("gnu", "yak")]
    saved = await gnu.request(commands.GetPractice())
    assert Progress.unpacked(saved.progress) == Progress({"16vT": "hit"}, {"s18v9": 2}, pace=0.5)
    await yak.bet(10 * CHIP)
    await until(lambda: gnu.decision)
    assert (gnu.seat.bet, gnu.hand.cards) == (30 * CHIP, ["TS", "TH"])
