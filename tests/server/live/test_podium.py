"""After a tournament: who plays again, and what the standings and the recap make of it."""

import msgspec
import pytest

from bj_client.present.pages.scores import standings
from bj_protocol import events as ev
from bj_server.store import writer
from bj_server.store.state import Night
from tests.server.wire import UNPACED, host_of
from tests.servers import until

WINS, LOSES, DEALER = "TS KH ", "TC 6H ", "TD 8D "


def config(rounds):
    return f"[tables.t]\n[tables.cup]\ntournament_rounds = {rounds}\n{UNPACED}"


async def play(deal, cards, bets):
    """One round. `bets` is by player, in playing order."""
    deal(cards + DEALER)
    for player, chips in bets.items():
        await player.bet(chips)
    for player in bets:
        await player.act("stand")


async def started(casino, *names, rounds=1):
    await casino.start(config(rounds))
    players = [await casino.wire(name, "cup", bot=name == "r2") for name in names]
    await players[0].do("start_tournament")
    return players


@pytest.mark.parametrize("loser", ["owl", "r2"])
async def test_the_last_one_left_can_play_again_with_whoever_was_knocked_out(casino, deal, loser):
    fox, other = await started(casino, "fox", loser, rounds=5)
    await play(deal, WINS + LOSES, {fox: 10, other: 100})
    await fox.catch_up()
    assert ([place.name for place in fox.view.podium], list(fox.view.seats)) == (["fox", loser],) * 2
    await fox.do("start_tournament")
    assert [(seat.balance, seat.bot) for seat in fox.view.seats.values()] == [
        (10000, False),
        (10000, loser == "r2"),
    ]


@pytest.mark.parametrize("way", ["stays", "crash", "returns", "leaves", "stands up"])
async def test_whoever_went_out_early_is_back_in_if_still_at_the_table(casino, deal, way):
    fox, owl, elk = await started(casino, "fox", "owl", "elk", rounds=2)
    await play(deal, WINS + LOSES + LOSES, {fox: 10, owl: 10, elk: 100})
    if way == "crash":
        await casino.crash()
        await casino.start(config(2))
        fox, owl, elk = (
            await casino.wire("fox", "cup"),
            await casino.wire("owl", "cup"),
            await casino.wire("elk"),
        )
        await elk.do("join", table="cup", watch=True)
    elif way == "returns":
        await elk.close()
        await until(lambda: "elk" not in casino.parts.players)
    elif way == "leaves":
        await elk.do("leave")
    await (await casino.wire("onlooker")).do("join", table="cup", watch=True)
    await play(deal, LOSES + WINS, {owl: 10, fox: 10})
    if way in ("returns", "stands up"):
        await (await casino.wire("elk")).do("join", table="cup", watch=True)
    await fox.do("start_tournament")
    assert list(fox.view.seats) == ["fox", "owl"] + ([] if way in ("leaves", "stands up") else ["elk"])


async def test_one_who_walks_out_on_their_last_chips_is_not_seated_again(casino, deal):
    fox, owl = await started(casino, "fox", "owl")
    deal(WINS + LOSES + DEALER)
    await fox.bet(10), await owl.bet(100), await fox.act("stand"), await owl.do("leave")
    await fox.catch_up()
    assert (len(fox.view.podium), list(fox.view.seats)) == (2, ["fox"])


def places(rows):
    return [(row["place"], row["name"]) for row in rows]


async def test_a_winner_with_no_ordinary_round_is_not_ranked(casino, deal):
    fox, owl = await started(casino, "fox", "owl")
    await play(deal, WINS + LOSES, {fox: 10, owl: 10})
    await owl.do("join", table="t")
    await play(deal, LOSES, {owl: 10})
    page, recap = await fox.do("get_standings"), await fox.do("get_recap")
    assert [places(rows) for rows in (page["tonight"], page["all_time"], recap["ranking"])] == [
        [(1, "owl")]
    ] * 3
    assert places(recap["podiums"][0]["places"]) == [(1, "fox"), (2, "owl")]


async def test_a_stored_night_ranks_only_those_who_played_a_round(casino):
    await casino.start()
    rows = [ev.Standing(1, "fox", ev.Tally(tournaments_won=1)), ev.Standing(2, "owl", ev.Tally(-500, 1))]
    casino.parts.outbox.write(writer.ADD_NIGHT, 0, msgspec.msgpack.encode(Night(0, 1, ranking=rows)))
    assert places((await (await casino.wire("fox")).do("get_recap"))["ranking"]) == [(1, "owl")]


async def test_a_night_of_one_tournament_that_a_bot_won_has_its_own_recap(casino, deal):
    bot, fox, owl = await started(casino, "r2", "fox", "owl")
    host = await host_of(casino, table="t")
    await play(deal, WINS, {host: 10})
    await host.do("new_night")
    await play(deal, WINS + LOSES + LOSES, {bot: 10, fox: 10, owl: 20})
    page = standings(msgspec.convert(await host.do("get_standings"), ev.Standings), "host")
    assert [block.title for block in page.blocks[:-1]][-1] == "Tournaments"
    tonight = await host.do("get_recap")
    assert (tonight["tonight"], tonight["has_older"], tonight["ranking"]) == (True, True, [])
    assert places(tonight["podiums"][0]["places"])[0] == (1, "r2")
    await host.do("new_night")
    assert (await host.do("get_recap"))["podiums"][0]["places"] == tonight["podiums"][0]["places"]
    assert places((await host.do("get_recap", back=1))["ranking"]) == [(1, "host")]
