"""Sixteen at a table, on a phone and on the television: nothing overlaps, and nobody is left off."""

from playwright.async_api import expect

from bj_protocol import CHIP
from tests import stagings
from tests.browser.test_layout import CLASHES, FAULTS, resize
from tests.browsers import DESKTOP, PHONE, SMALL_PHONE, TABLET
from tests.parties import NAMES, all_stand, party_of_sixteen, split_in_four
from tests.servers import stacked, until

LOW = ((802, 293), (740, 280), (568, 320))

# What of a selector is off the screen, outside what holds it, or cut short.
CUT = """([selector, holder]) => [...document.querySelectorAll(selector)].filter((part) => {
  const [box, outer] = [part, part.closest(holder)].map((each) => each.getBoundingClientRect());
  const gaps = [box.left - outer.left, outer.right - box.right, box.top - outer.top];
  const isOut = Math.min(...gaps, outer.bottom - box.bottom, innerHeight - box.bottom) < -1;
  return !box.width || isOut || part.scrollWidth > part.clientWidth + 1;
}).map((part) => part.textContent)"""


async def test_a_hand_of_sixteen_fits_every_phone_and_the_television(casino, devices):
    await casino.start(party_of_sixteen())
    friends = [await casino.client(name, "t") for name in NAMES]
    ann = await devices.player(casino, "Ann")
    tv = await devices.television(casino, "t")
    for size in LOW:
        await resize(ann, size)
        assert await ann.page.evaluate(CUT, ["#bet button, .friend", "#table"]) == [], size
    for friend in friends:
        await friend.bet(10 * CHIP)
    await ann.bet(10)
    await until(lambda: friends[0].decision)
    await split_in_four(friends[0])
    await expect(ann.button("Wilhelmina Wolfe")).to_contain_text("4 hands")
    await expect(ann.page.locator(".friend.turn")).to_have_count(15)
    await expect(ann.button("Hit")).to_be_visible()
    for size in (*LOW, TABLET, DESKTOP, PHONE, SMALL_PHONE):
        await resize(ann, size)
        assert await ann.page.evaluate(FAULTS) + await ann.page.evaluate(CLASHES) == [], size
    read = "animals => animals.map((animal) => getComputedStyle(animal, '::before').content)"
    assert len(set(await ann.page.locator("#felt .animal").evaluate_all(read))) == 16

    await ann.press("Bob")
    await expect(ann.page.locator("#sheet [data-card]")).to_have_count(2)
    await friends[4].act("hit")
    await expect(ann.page.locator("#sheet [data-card]")).to_have_count(3)
    await expect(ann.button("Mute")).to_be_visible()
    await ann.press("Close", "Stand")
    await all_stand(friends)
    await expect(ann.button("Eve")).to_contain_text("-10")
    await expect(tv.page.locator(".figure.lose, .figure.win")).to_have_count(16)
    assert await ann.page.evaluate(CLASHES) == []
    assert await tv.page.evaluate(stagings.FAULTS) == []


async def test_a_podium_of_sixteen_has_everyone(casino, devices):
    await casino.start(party_of_sixteen(tournament_rounds=1))
    friends = [await casino.client(name, "t") for name in NAMES]
    ann = await devices.player(casino, "Ann", size=SMALL_PHONE)
    tv = await devices.television(casino, "t")
    await friends[0].start_tournament()
    for chips, friend in enumerate(friends, 1):
        await until(lambda friend=friend: friend.can_bet)
        await friend.bet(chips * CHIP)
    await ann.bet(20)
    await ann.press("Stand")
    await all_stand(friends)
    await expect(ann.page.locator(".podium li")).to_have_count(16)
    assert await ann.page.evaluate(CUT, [".podium li", ".middle"]) == []
    await expect(tv.page.locator(".page [data-name]:visible")).to_have_count(16)


async def test_a_backer_sees_their_friends_hand_and_why_and_repeats_the_bet_with_one_tap(casino, devices):
    await casino.start(stacked("TS 8S TD TH 8H 9C 9D AC", "casino", bet_seconds=300, turn_seconds=300))
    tom, gus = await casino.client("Tom", "t"), await casino.client("Gus", "t")
    eve = await devices.player(casino, "Eve")
    await eve.command("/watch")
    await eve.sees("WATCHING")
    await eve.page.locator(".seat[data-name=Gus]").tap()
    await eve.press("10 chips")
    await until(lambda: gus.view.behind)
    await tom.bet(CHIP)
    await gus.bet(CHIP)
    await until(lambda: tom.decision)
    await tom.act("stand")
    await until(lambda: gus.decision)
    await gus.act("split")
    await all_stand([gus])
    await eve.sees("Gus: the first hand counts, and 17 loses to 19, you lost 10", ".result")
    assert await eve.cards() == ["8S 9D", "8H AC"]
    await eve.press("10 behind Gus again")
    await until(lambda: gus.view.staked_behind("Eve") == 10 * CHIP)


async def test_the_experts_controls_are_one_level_down(casino, devices):
    await casino.start(stacked("TS 9D 6H 8C", "party"))
    ann = await devices.player(casino, "Ann", size=SMALL_PHONE)
    await expect(ann.button("Add 100")).to_have_text("All in")
    await expect(ann.button("Pairs")).to_be_hidden()
    assert "3:2" not in (text := await ann.page.locator("#game").inner_text()) and "312" not in text
    await ann.first_side_bet()
    await ann.sees("Pairs: 1", "#sides")
    await ann.page.reload()
    await expect(ann.button("Pairs")).to_be_visible()
    await ann.bet(10)
    await ann.press("Odds")
    await expect(ann.page.locator("#choices .best")).to_be_visible()
    assert "." not in await ann.page.locator("#choices").inner_text()
    await ann.press("Figures")
    await ann.sees("-5.00", "#choices")
    await ann.sees("Average chips won", "#advice")
