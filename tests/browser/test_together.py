"""A table that is alive: reactions, bets behind, moments and chips that move."""

from playwright.async_api import expect

from bj_protocol import CHIP
from tests.browsers import SIDEWAYS, SMALL_PHONE, box_of
from tests.servers import stacked, until

FRIENDS = ("Bob", "Cy", "Dee", "Fay", "Gus", "Hal")
SLOW = {"turns": "together", "turn_seconds": 3000, "bet_seconds": 300}

# All that is put over the table or called out, and every tone that is sounded.
NOTE_EFFECTS = """() => {
  Object.assign(window, { flown: [], called: [], tones: [] });
  const note = (id, list) => new MutationObserver((changes) => list.push(...changes.flatMap((change) =>
    [...change.addedNodes].map((node) => node.className === "pile" ? "chips" : node.textContent || "scrap"),
  ))).observe(document.getElementById(id), { childList: true });
  note(document.getElementById("effects") ? "effects" : "reactions", flown);
  note("callout", called);
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) {
    tones.push(this.frequency.value);
    start.call(this, at);
  };
}"""


async def noted(tab, kind, what):
    await tab.page.wait_for_function("([kind, what]) => window[kind].includes(what)", arg=[kind, what])
    return await tab.page.evaluate(kind)


def seat(tab, name):
    return tab.page.locator(f'#table :is(.seat, .friend)[data-name="{name}"]')


async def test_seven_play_an_eighth_backs_one_and_all_agree_after_a_kill(casino, devices):
    config = stacked("TS " * 7 + "9C " + "TH " * 7 + "8C", "party", **SLOW)
    await casino.start(config)
    ann = await devices.player(casino, "Ann", size=SMALL_PHONE)
    friends = [await casino.client(name, "t") for name in FRIENDS]
    eve, tv = await devices.player(casino, "Eve"), await devices.television(casino, "t")
    await eve.sees("Tap a friend")
    await seat(eve, "Ann").tap()
    await eve.press("25 chips")
    await ann.sees("Eve behind Ann 25", ".behind")
    await friends[0].back("Cy", 5 * CHIP)
    for friend in friends:
        await friend.bet(10 * CHIP)
    await ann.bet(10)
    await ann.press("Stand")
    await expect(ann.page.locator(".friend.turn bdi")).to_have_text(FRIENDS)
    await friends[0].act("stand")
    await expect(tv.page.locator(".seat.thinking")).to_have_count(5)

    await casino.crash()
    await casino.start(config)
    for friend in friends[1:]:
        await until(lambda friend=friend: friend.connected and friend.decision)
        await friend.act("stand")
    for name in ("Ann", *FRIENDS):
        await expect(seat(tv, name).locator(".chips-left")).to_have_text(
            f"{115 if name == 'Bob' else 110} chips"
        )
    for tab in (ann, eve):
        await expect(seat(tab, "Ann").locator(".chips-left")).to_have_text("110")
        await expect(tab.page.locator(".friend b")).to_have_text(["+15"] + ["+10"] * 5)
    await eve.sees("125 chips", "#purse")
    await eve.sees("you won 25", ".result")
    await ann.sees("Eve behind Ann +25", ".behind")
    await expect(seat(tv, "Ann").locator(".aside")).to_have_text("Eve +25 behind")
    colours = "seats => Object.fromEntries(seats.map(({dataset}) => [dataset.name, dataset.colour]))"
    shown = [
        await tab.page.locator("#table :is(.seat, .friend)").evaluate_all(colours) for tab in (ann, eve, tv)
    ]
    assert shown[0] == shown[1] == shown[2] and len(set(shown[0].values())) == 7
    await ann.command("/history")
    await ann.sees("Older")
    assert await ann.page.locator(".history :is(.seat, .friend)").evaluate_all(colours) == shown[0]
    assert casino.faults() == []


async def assert_anothers_move_leaves_the_buttons_as_they_are(tab, friend):
    await expect(tab.button("Double")).to_be_enabled()
    await tab.page.evaluate("""() => {
      window.changes = 0;
      const what = { childList: true, subtree: true, attributeFilter: ["hidden"] };
      new MutationObserver(() => changes++).observe(document.getElementById("choices"), what);
    }""")
    await friend.act("hit")
    await expect(seat(tab, friend.name).locator(".card")).to_have_count(3)
    await expect(tab.button("Hit")).to_have_attribute("aria-disabled", "false")
    assert await tab.page.evaluate("changes") == 0


async def test_a_reaction_rises_on_every_screen_unless_muted_and_never_lies_where_stand_does(casino, devices):
    await casino.start(stacked("TS 2D 9C TH 3H 8C 2C", "party", **SLOW))
    ann, bob = await devices.player(casino, "Ann", lively=True), await casino.client("Bob", "t")
    tv = await devices.television(casino, "t", lively=True)
    await tv.sees("Bob", "#seats")
    for tab in (ann, tv):
        await tab.page.evaluate(NOTE_EFFECTS)
    await bob.bet(CHIP)
    await ann.bet(10)
    await assert_anothers_move_leaves_the_buttons_as_they_are(ann, bob)
    await expect(ann.page.locator("#reactions").locator("visible=true")).to_have_count(0)
    moves = {}
    for size in (SIDEWAYS, SMALL_PHONE):
        await ann.page.set_viewport_size({"width": size[0], "height": size[1]})
        moves[size] = await box_of(ann.button("Stand"))
    await ann.press("Stand", "Laugh")
    for size, stand in moves.items():
        await ann.page.set_viewport_size({"width": size[0], "height": size[1]})
        boxes = [await box_of(button) for button in await ann.page.locator("#reactions button").all()]
        assert len(boxes) == 6
        assert all(
            box["y"] + box["height"] < stand["y"] and min(box["width"], box["height"]) >= 44 for box in boxes
        )
    await noted(tv, "flown", "😂Ann")

    eve = await casino.client("Eve")
    await eve.join("t", watch=True)
    await ann.command("/mute bob")
    await ann.sees("Bob is muted")
    await bob.react("🔥")
    await eve.react("gasp")
    assert await noted(ann, "flown", "😱Eve") == ["😂", "😱Eve"]
    assert await noted(tv, "flown", "😱Eve") == ["😂Ann", "🔥Bob", "😱Eve"]


async def test_a_tap_meant_for_a_reaction_doubles_neither_a_hand_nor_the_next_bet(casino, devices):
    await casino.start(stacked("TS 5D 9C TH 6H 8C TC", "party", turn_seconds=300), card_seconds=0.5)
    bob, ann = await casino.client("Bob", "t"), await devices.player(casino, "Ann")
    await ann.bet(10)
    await bob.bet(CHIP)
    await until(lambda: bob.decision)
    # The reactions are also there before the deal, and it is those of Bob's turn that the moves replace.
    await expect(ann.page.locator(".seat.turn .who")).to_have_text("Bob")
    await expect(ann.button("Cheer")).to_be_enabled()
    await ann.page.evaluate("""() => new MutationObserver((_, observer) => {
      const double = document.querySelector("#choices [data-id=double]");
      if (!double) return;
      observer.disconnect();
      queueMicrotask(() => {
        double.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
        double.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
      });
    }).observe(document.getElementById("choices"), { childList: true })""")
    await bob.act("stand")
    await ann.page.evaluate("""() => new MutationObserver((_, observer) => {
      if (document.getElementById("bet").hidden) return;
      observer.disconnect();
      queueMicrotask(() => {
        const twice = document.getElementById("twice");
        twice.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
        twice.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
      });
    }).observe(document.getElementById("bet"), { attributes: true })""")
    await ann.press("Stand")
    await ann.sees("you lost 10", ".result")
    await ann.sees("Bet 10 again", "#place")


async def test_no_total_or_side_bet_is_told_before_the_cards_of_the_deal_have_come(casino, devices):
    await casino.start(stacked("8H 6C 8H TD", "party"), card_seconds=600)
    ann = await devices.player(casino, "Ann", lively=True)
    await ann.command("/side pairs 1")
    await ann.sees("Pairs: 1")
    await ann.bet(10)
    await expect(ann.page.locator(".own .card")).to_have_count(2)
    await expect(ann.page.locator(".own .card").first).to_have_css("opacity", "1")
    await expect(ann.page.locator(".own .card").last).to_have_css("opacity", "0")
    assert await ann.page.locator("#felt .tag b").all_text_contents() == ["", ""]
    await expect(ann.page.locator(".result, .side-spot.win, #reactions:visible")).to_have_count(0)
    await ann.page.locator(".dealer").tap()
    await ann.sees("+25", ".result")
    await expect(ann.page.locator(".own .card").last).to_have_css("opacity", "1")


async def test_moments_are_called_chips_slide_and_sound_as_far_as_the_player_wants(casino, devices):
    await casino.start(stacked("AS TD 9C KH 6H 8C", "party", **SLOW))
    ann = await devices.player(casino, "Ann", lively=True)
    bob = await devices.player(casino, "Bob", lively=True, reduced_motion="reduce")
    await bob.press("Menu", "Settings", "Sound: on", "Close")
    for tab in (ann, bob):
        await tab.page.evaluate(NOTE_EFFECTS)
    await ann.press("Add 5", "Bet 5")
    await bob.bet("all")
    await bob.press("Stand")
    assert await noted(bob, "called", "Blackjack for Ann!") == ["You are all in!", "Blackjack for Ann!"]
    await ann.sees("Blackjack, you won 7.5", ".result")
    assert (await ann.page.locator("#felt").inner_text()).replace("107.5", "").count("7.5") == 1
    flown = await noted(ann, "flown", "chips")
    assert flown.count("chips") == 2 and "scrap" in flown
    assert {190, 2600, 1047} <= set(await ann.page.evaluate("tones"))
    assert await bob.page.evaluate("[flown, tones]") == [[], []]
