"""Side bets in all three front ends and in what is stored."""

import json

from playwright.async_api import expect

from bj_protocol import CHIP
from tests.browsers import DESKTOP
from tests.client.plain.typist import assert_in_order, transcript, typist
from tests.servers import stacked
from tests.terminals import ENTER, terminal

MIXED_PAIR = "8H 9D 8S 8C "


async def test_a_hit_is_shown_to_the_whole_table_while_the_hand_is_still_open(casino, devices):
    await casino.start(stacked("8H 7H TS 9H 8H 8H TD TC", "party", bet_seconds=300, turn_seconds=300))
    async with terminal(casino.address, name="fox") as fox:
        await fox.shows("pairs: off")
        owl = await devices.player(casino, "owl", lively=True)
        async with typist(casino.address, "--name", "elk") as elk:
            await elk.answers("do you bet?", "/side pairs 2")
            await elk.answers("with 2 on Perfect Pairs)", "10")
            await owl.bet(10)
            await owl.first_side_bet("21+3")
            await owl.sees("21+3: 1")
            await fox.answer("owl", "1x0x" + ENTER)
            await fox.shows("PERFECT PAIRS!", "+125", "YOUR TURN")
            await owl.sees("A straight flush pays 40 to 1", ".result")
            await elk.sees(
                "fox wins 125 chips on Perfect Pairs! With 8 Hearts and 8 Hearts, a suited pair pays 25"
            )
            fox.type("s")
            await fox.shows("elk wins 12 chips on Perfect Pairs!")
            await owl.press("Stand")
            await elk.answers("another card?", "no")
            await elk.sees("Perfect Pairs paid 12; in all you won 22")
            await fox.shows("of 215 chips", "pairs: 5", "bet 10 + 5")
        await owl.page.reload()
        await owl.sees("21+3: 1")
    assert casino.faults() == []


async def test_they_are_repeated_and_told_in_the_history_the_rules_and_an_export(casino, tmp_path):
    await casino.start(stacked(MIXED_PAIR * 3, "party"))
    typed = f"/side\n/side 5\n10\nn\ny\n\nn\ny\n2\nn\n/history\n/me\n/export {tmp_path / 'a.jsonl'}\n"
    assert_in_order(
        await transcript(casino.address, "--brief", typed=typed),
        *(
            "Perfect Pairs loses 6.1 and 21+3 loses 4.6",
            "the house's edge is 6.1%",
            "You have 115",
            "You have 130",
        ),
        *(
            "this round has 2 on Perfect Pairs and 2 on 21+3",
            "You bet 2 chips, with 2 on",
            "6 side bets came to +60",
        ),
    )
    last = json.loads((tmp_path / "a.jsonl").read_text().splitlines()[0])
    assert list(last.items())[-11:-5] == [
        *{"net": 8, "balance": 138, "side_bets": "perfect_pairs | twenty_one_plus_three"}.items(),
        *{"side_stake": 4, "side_outcome": "mixed | lose", "side_net": 10}.items(),
    ]


async def test_they_outlast_a_crash_and_count_in_the_standings(casino, deal):
    deal(MIXED_PAIR)
    await casino.start(config := '[tables.t]\nrules = "party"')
    fox = await casino.wire("fox", "t")
    await fox.bet(10, side_bets={"perfect_pairs": 5 * CHIP})
    await casino.crash()
    await casino.start(config)
    fox = await casino.wire("fox", "t")
    assert (fox.seat.balance, fox.seat.side_bets) == (85 * CHIP, {"perfect_pairs": 5 * CHIP})
    await fox.act("stand")
    (result,) = fox.all("settled")[0]["results"]
    assert result["side_bets"] == [{"bet": "perfect_pairs", "outcome": "mixed", "net": 30 * CHIP}]
    assert (await fox.do("get_standings"))["tonight"][0]["tally"]["net"] == 20 * CHIP
    assert casino.faults() == []


async def test_a_raw_client_sits_at_any_table_whatever_features_it_names(casino):
    await casino.start('[tables.sides]\nrules = "party"\n[tables.aces]\nhit_split_aces = true')
    for table in ("sides", "aces"):
        await casino.wire("fox", table), await casino.wire("owl", table, features=["flying"])
        assert list(casino.table(table).view.seats) == ["fox", "owl"]


async def test_the_pages_bet_button_says_what_they_add_and_the_arrows_step_the_bet(casino, devices):
    await casino.start(stacked(MIXED_PAIR, "party", max_bet=12))
    owl = await devices.player(casino, "owl", size=DESKTOP)
    await owl.command("/side pairs 1")
    await owl.press("Pairs")
    await owl.sees("Pairs: 5")
    assert await owl.page.locator("#sides .on").all_inner_texts() == ["Pairs: 5"]
    await owl.field("Bet").fill("4")
    await owl.sees("Bet 4 + 4", "#place")
    await expect(owl.button("Add 1")).to_be_enabled()
    for key, amount in (("Up", 5), ("Up", 10), ("Up", 12), ("Up", 12), ("Down", 10)):
        await owl.page.keyboard.press(f"Arrow{key}")
        await owl.sees(f"Bet {amount} + 5", "#place")
    await owl.press("21+3")
    await owl.sees("Bet 10 + 6", "#place")


async def test_plain_mode_gives_their_worth_at_the_bet(casino):
    await casino.start(stacked("", "party"))
    out = await transcript(casino.address, typed="o\n/hint\n")
    assert out.count("Perfect Pairs loses 6.1 and 21+3 loses 4.6") == 2


async def test_one_that_is_typed_as_the_bet_is_pointed_to_its_command(casino):
    await casino.start(stacked(MIXED_PAIR, "party"))
    told = await transcript(casino.address, typed="pairs 5\nfive\n")
    assert_in_order(told, "as in /side pairs 5", "An amount is a number of chips")
