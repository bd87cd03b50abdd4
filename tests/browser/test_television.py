"""The television: what it shows, that all of it can be read, and that it comes back by itself."""

import asyncio

from playwright.async_api import expect

from bj_protocol import commands as cmd
from tests.browser.test_layout import FRIENDS, resize
from tests.browsers import SMALL_TELEVISION, TELEVISION
from tests.servers import stacked, until

DEAL = "8S 2H 9C TD 5S AS KD 6H 8H 3H 9D TC 6S KS 4D TH  8D 8C 2C 3C 2D TS TS TS 2S 2S 2C AC"

KINDS = ["bdi", ".chips-left", ".spot b", ".hand:only-child .card"]

# For each kind of thing at a seat: its sizes, in hundredths of the screen's height, and any that is cut off.
SIZES = """(kinds) => Object.fromEntries(kinds.map((kind) => {
  const parts = [...document.querySelectorAll(`#seats ${kind}`)];
  const size = (part) => parseFloat(getComputedStyle(part)[part.matches(".card") ? "height" : "fontSize"]);
  const isCut = (part) => {
    const [box, seat] = [part, part.closest(".seat")].map((each) => each.getBoundingClientRect());
    const other = part.matches(".chips-left") && part.closest(".seat").querySelector(".spot b");
    return box.left < seat.left || box.right > seat.right || box.bottom > Math.min(seat.bottom, innerHeight)
      || part.scrollWidth > part.offsetWidth + 1 || (other && box.right > other.getBoundingClientRect().left);
  };
  const sizes = new Set(parts.map((part) => Math.round(1000 * size(part) / innerHeight) / 10));
  return [kind, { sizes: [...sizes], cut: parts.filter(isCut).map((part) => part.textContent) }];
}))"""


async def test_seven_seats_are_all_alike_and_large_and_nothing_is_cut_off(casino, devices):
    await casino.start("starting_chips = 500\n" + stacked(DEAL, "party", turn_seconds=300))
    tv = await devices.television(casino)
    await tv.page.emulate_media(reduced_motion="reduce")
    friends = [await casino.client(name, "t") for name in ("WWWWWWWWWWWWWWWW", *FRIENDS)]
    for friend in friends:
        await friend.bet(2500, side_bets={"perfect_pairs": 100})
    for _ in range(3):
        await until(lambda: friends[0].decision)
        await friends[0].act("split")
    await friends[1].say("<b>bust</b> " * 16)
    await tv.sees("Bob: <b>bust</b>", "#talk")
    await expect(tv.page.locator(".seat.turn .hand")).to_have_count(4)
    await tv.sees("WWWWWWWWWWWWWWWW to play", "#status")
    for size in (TELEVISION, SMALL_TELEVISION):
        await resize(tv, size)
        await asyncio.sleep(0.1)
        for kind, found in (await tv.page.evaluate(SIZES, KINDS)).items():
            assert found["cut"] == [] and len(found["sizes"]) == 1, (size, kind, found)
            assert found["sizes"][0] >= (10 if "card" in kind else 3), (size, kind, found)
    assert await tv.page.locator("button:visible").all_inner_texts() == ["Sound: off", "Full screen"]
    assert casino.table("t").view.watchers == 0


async def test_it_asks_once_for_the_password_and_comes_back_after_a_restart(casino, devices):
    await casino.start(password="sesame")
    tv = await devices.television(casino)
    await tv.page.get_by_label("Password").fill("open")
    await tv.press("Show the table")
    await tv.sees("That is not the password", "#door-text")
    await tv.page.get_by_label("Password").fill("sesame")
    await tv.press("Show the table")
    await tv.sees("Scan to play")
    await casino.stop()
    await tv.sees("Reconnecting")
    await casino.start(password="sesame")
    await casino.client("Ann", "party", password="sesame")
    await tv.sees("Ann", "#seats")
    await expect(tv.page.locator("#lost")).to_be_empty()
    await tv.page.reload()
    await tv.sees("Ann", "#seats")


async def test_it_follows_to_no_private_table_and_never_shows_the_code_of_one(casino, devices):
    await casino.start()
    host = await casino.client("Ann")
    await host.unlock_host(casino.host_key)
    await host.join(code := await host.open_table(private=True))
    following, told = await devices.television(casino), await devices.television(casino, code)
    await following.sees("Scan to play")
    await host.request(cmd.Gather(code))
    await host.request(cmd.LastHands(code, 2))
    await told.sees("A private table", "#title")
    await told.sees("The last 2 hands")
    await following.sees("at a private table")
    await following.sees("party", "#title")
    for tv in (following, told):
        await tv.sees("/#party", "#invitation")
        assert code not in await tv.page.content()
    await (await devices.television(casino, "nowhere")).sees("There is no such table")
