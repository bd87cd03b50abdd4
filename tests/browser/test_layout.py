"""The fullest table fits every screen, and on a page that is zoomed in all can be reached."""

from playwright.async_api import expect

from tests.browsers import DESKTOP, HOST, PHONE, SIDEWAYS, SMALL_PHONE, TABLET
from tests.servers import stacked, until

FRIENDS = ["Bob", "Анастасия", "Christopher-Lee", "Wilhelmina Wolfe", "Eve", "Bartholomew Jnr"]
DEAL = "8C 9D 2H AS TC 5D 7S 6H 8H 9S 3C KD QH 6C 7H TD"
ANDROID, ZOOMED = (360, 640), ((520, 220), (195, 360))
#: What Safari's bars leave of a small phone, where the fullest table may have to scroll a little.
SQUAT = ((375, 553), (667, 331))

# What is off the screen, under something else, too small to read or tap, or scrolls.
FAULTS = """() => {
  const faults = [];
  const check = (selector, least) => document.querySelectorAll(selector).forEach((part) => {
    const box = part.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + 4, box.y + box.height / 2);
    const inside = box.x >= 0 && box.y >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
    if (!inside || box.height < least || !part.contains(top)) faults.push(`${selector}: ${part.textContent}`);
  });
  check("#felt .own .card, #felt .dealer .card", 36);
  check("#felt .others .card", 22);
  check("#felt .friend", 30);
  check("#felt .spot b, #felt .tag b", 11);
  check("#choices button", 44);
  for (const part of document.querySelectorAll("html, body, #game, #table, #felt .cloth")) {
    const scrolls = part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth;
    if (scrolls) faults.push(`${part.tagName} ${part.id} scrolls`);
  }
  return faults;
}"""

# What on the felt lies over something else or is cut off, and any notice that is cut off.
CLASHES = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.offsetHeight);
  const box = (part) => part.getBoundingClientRect();
  const name = (part) => `${part.className} ${part.textContent}`;
  const meet = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
  const holds = (a, b) =>
    Math.min(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > -1;
  const spills = (part) => part.scrollWidth > part.clientWidth + 1
    || (part.scrollHeight > part.clientHeight + 2 && getComputedStyle(part).overflowY !== "auto");
  const parts = all("#felt :is(.card, .tag, .wager, .plate, .spot b, .result, .friend)");
  const hand = (part) => part.closest(".hand") ?? part;
  const clashes = parts.flatMap((one, index) => parts.slice(0, index)
    .filter((other) => hand(one) !== hand(other) && meet(box(one), box(other)))
    .map((other) => `${name(one)} meets ${name(other)}`));
  const cut = [
    ...parts.filter((part) => !holds(box(part.closest(".cloth")), box(part))),
    ...all("#felt :is(.chips-left, .note)").filter((part) => !holds(box(part.closest(".plate")), box(part))),
    ...all("#felt :is(.chips-left, .tag span, .wager), #ticker, #toast").filter(spills),
  ];
  return [...clashes, ...cut.map((part) => `${name(part)} is cut`)];
}"""

# What cannot be scrolled to as a person scrolls, is too small, or spills out of its own box.
UNREACHED = """(root) => [...root.querySelectorAll("button, input, select, .hand .card")].filter((part) => {
  if (!part.checkVisibility()) return false;
  part.scrollIntoView({ block: "center" });
  for (let above = part.parentElement; above; above = above.parentElement) {
    const isFixed = getComputedStyle(above).overflowY === "hidden";
    if (above.scrollLeft || (above.scrollTop && isFixed)) return true;
  }
  const box = part.getBoundingClientRect();
  const isOnTop = part.contains(document.elementFromPoint(box.x + 6, box.y + box.height / 2));
  const spills = part.matches("button") && part.scrollWidth > part.clientWidth + 1;
  return !isOnTop || spills || box.height < 36 || box.width < 24 || box.right > innerWidth;
}).map((part) => part.id || part.dataset.card || part.textContent)"""


async def resize(tab, size):
    await tab.page.set_viewport_size({"width": size[0], "height": size[1]})
    await tab.page.evaluate("new Promise(requestAnimationFrame)")


async def assert_nothing_clashes(tab):
    for size in (*ZOOMED, *SQUAT, SIDEWAYS, TABLET, DESKTOP, PHONE, ANDROID, SMALL_PHONE):
        await resize(tab, size)
        assert await tab.page.evaluate(CLASHES) == [], size
        assert await tab.page.locator("#felt :is(.chips-left, .friend):visible").count() == 7, size
        scrolls = await tab.page.locator("#table").evaluate(
            "table => table.scrollHeight > table.clientHeight"
        )
        assert not scrolls or size in (*ZOOMED, *SQUAT), size


async def test_at_a_full_table_all_is_in_view_nothing_overlaps_and_each_split_hand_has_its_own_figures(
    casino, devices
):
    cards = f"{DEAL} 8S 8D 3D TH TS 9H 7C 9C 9H TC TD 5C 9S 2D"
    await casino.start("starting_chips = 25000\n" + stacked(cards, "party", turn_seconds=300))
    ann = await devices.player(casino, "Ann", size=SMALL_PHONE)
    friends = [await casino.client(name, "t") for name in FRIENDS]
    for friend in friends:
        chips = 1200 if friend.name == "Bob" else 12000
        await friend.bet(100 * chips, side_bets={"perfect_pairs": 2500, "twenty_one_plus_three": 2500})
    await ann.command("/side 1")
    await ann.sees("21+3: 1")
    await ann.bet(1250)
    await ann.press("Split", "Split", "Split")
    await ann.sees("Hand 1 of 4")
    assert await ann.cards() == ["8C 3D", "8D", "8S", "8H"]
    stakes = ann.page.locator("#felt .spot b")
    assert await stakes.all_inner_texts() == ["5000"]
    for size in (PHONE, SIDEWAYS, TABLET, DESKTOP, SMALL_PHONE):
        await resize(ann, size)
        assert await ann.page.evaluate(FAULTS) == [], size
        if size == DESKTOP:
            assert sorted(await stakes.all_inner_texts()) == ["1200", *["12000"] * 5, "5000"]
    await ann.press("Double")
    await ann.sees("Hand 2 of 4")
    wagers = ann.page.locator("#felt .own .wager:visible")
    await expect(wagers).to_have_text(["2500 doubled", "1250", "1250", "1250"])
    # With no news beside it, a zoomed page's felt is at its lowest.
    await expect(ann.page.locator("#ticker")).to_be_empty()
    await assert_nothing_clashes(ann)

    await ann.press("Stand", "Stand", "Stand")
    await until(lambda: friends[0].decision)
    for _ in range(3):
        await friends[0].act("split")
        await until(lambda: friends[0].decision)
    while friends[0].view.cards_are_out:
        await until(lambda: any(friend.decision for friend in friends) or not friends[0].view.cards_are_out)
        for friend in friends:
            await friend.act("stand")
    await ann.sees("in all", ".result")
    await expect(ann.page.locator("#felt .own .tag span:visible")).to_have_text(
        ["+2500", "tie", "-1250", "-1250"]
    )
    await assert_nothing_clashes(ann)


async def assert_all_is_reached(tab, root):
    await expect(tab.page.locator(root)).to_be_visible()
    for size in ZOOMED:
        await resize(tab, size)
        assert await tab.page.locator(root).evaluate(UNREACHED) == [], (root, size)


async def test_zoomed_in_or_beside_a_notch_every_control_and_card_can_be_reached(casino, devices):
    await casino.start(stacked("8S 6D 8H TC 9C", "party", turn_seconds=300) + "[tables.second]\n")
    ann = await devices.new()
    await ann.page.goto(f"http://{HOST}:{casino.port}/")
    await assert_all_is_reached(ann, "#login")
    await ann.log_in("Ann")
    await ann.sees("Nobody yet")
    await assert_all_is_reached(ann, "#game")
    await ann.press("Open a table")
    await assert_all_is_reached(ann, "#sheet")
    await ann.press("Close", "Sit at t")
    await ann.sees("YOUR BET")
    await assert_all_is_reached(ann, "#game")
    await ann.bet(10)
    await ann.sees("YOUR TURN")
    await assert_all_is_reached(ann, "#game")
    await ann.press("Stand")
    await ann.sees("YOUR BET")
    await ann.press("Menu")
    await assert_all_is_reached(ann, "#sheet")
    await ann.press("Scores", "History")
    await ann.sees("Older")
    await assert_all_is_reached(ann, "#sheet")

    await resize(ann, SIDEWAYS)
    devtools = await ann.page.context.new_cdp_session(ann.page)
    await devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 59, "right": 47}})
    for part in ("#table", "#sheet", "#notices"):
        box = await ann.page.locator(part).bounding_box()
        assert box["x"] >= 59 and box["x"] + box["width"] <= SIDEWAYS[0] - 47, part
    # WebKit scrolls sideways to whatever juts into a sheet's padding.
    await expect(ann.page.locator(".history")).to_have_css("margin", "0px")


async def test_the_longest_result_adds_up_and_lies_under_no_card(casino, devices):
    cards = "4D " + "TS " * 6 + "JD 5C " + "9H " * 6 + "7H"
    await casino.start(stacked(cards, "party", turns="together", turn_seconds=300))
    ann = await devices.player(casino, "Ann")
    friends = [await casino.client(name, "t") for name in FRIENDS]
    await ann.command("/side 1")
    await ann.command("/back Wilhelmina Wolfe 10")
    await until(lambda: casino.table("t").view.behind)
    await ann.bet(5)
    for friend in friends:
        await friend.bet(500)
    for friend in friends:
        await until(lambda friend=friend: friend.decision)
        await friend.act("stand")
    await ann.press("Stand")
    for part in ("side bets lost 2", "your hand lost 5", "won 10; in all", "you won 3"):
        await ann.sees(part, ".result")
    await assert_nothing_clashes(ann)
