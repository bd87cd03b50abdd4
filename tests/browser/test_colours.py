"""The page stays legible where the system or the browser overrules its colours."""

import pytest

from tests.browsers import SMALL_PHONE
from tests.servers import stacked, until

# The share of a picture's pixels that are light, and the share that are dark.
SHADES = """async (bytes) => {
  const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const paper = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  paper.drawImage(picture, 0, 0);
  const greens = paper.getImageData(0, 0, picture.width, picture.height).data.filter((_, at) => at % 4 === 1);
  return [(green) => green > 170, (green) => green < 110]
    .map((is) => greens.filter(is).length / greens.length);
}"""


async def shades(tab, selector):
    box = await tab.page.locator(selector).first.bounding_box()
    return await tab.page.evaluate(SHADES, list(await tab.page.screenshot(clip=box)))


async def at_a_move(casino, devices, **options):
    await casino.start(stacked("8S TC 6C 9S TS TD 5C", turn_seconds=300))
    ann = await devices.player(casino, "Ann", size=SMALL_PHONE, reduced_motion="reduce", **options)
    # A player who is alone has no clock.
    bob = await casino.client("Bob", "t")
    await bob.bet(500)
    await ann.bet(5)
    await ann.sees("YOUR TURN")
    return ann, bob


async def has_black_spades_on_white(tab):
    """A large face and a small one, which a browser darkens in different ways."""
    faces = [await shades(tab, f"#felt [data-card='{card}']") for card in ("9S", "TS")]
    return all(light > 0.6 and dark > 0.08 for light, dark in faces)


@pytest.mark.parametrize("preferred", ["dark", "light"])
async def test_a_browsers_forced_dark_mode_leaves_the_cards_white(casino, devices, preferred):
    """Where the preference stays light, Chromium darkens a page even though it refuses."""
    ann, _ = await at_a_move(casino, devices, color_scheme=preferred)
    if preferred == "dark":
        await ann.press("Menu", "Settings", "Light or dark", "Close")
    devtools = await ann.page.context.new_cdp_session(ann.page)
    await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert await has_black_spades_on_white(ann)
    light, _ = await shades(ann, "#game > .bar")
    assert (light > 0.5) == (preferred == "dark")


async def test_forced_colours_keep_the_cards_chips_clock_turn_and_pages(casino, devices):
    ann, bob = await at_a_move(casino, devices, forced_colors="active", color_scheme="dark")
    assert await has_black_spades_on_white(ann)
    for part in (".dealer .down", ".own .chip", "#dock .fuse", ".turn .plate", "[data-id=hit]"):
        light, _ = await shades(ann, part)
        assert light > 0.03, part
    for part in ("#prompt-title", ".live .tag"):
        light, _ = await shades(ann, part)
        assert light > 0.4, part
    await ann.press("Stand")
    await until(lambda: bob.decision)
    await bob.act("stand")
    await ann.sees("YOUR BET")
    for *taps, part in (("Coach", "Strategy chart", "td[data-move=hit]"), ("Invite friends", ".code")):
        await ann.press("Menu", *taps)
        light, dark = await shades(ann, part)
        assert light > 0.4 and dark > 0.02, part
        await ann.press("Close")

    # The dark theme's pale lines would be lost on the system's white.
    await ann.page.emulate_media(color_scheme="light")
    await ann.press("Menu", "Settings", "Light or dark", "Close", "Menu", "Scores", "Your page")
    _, dark = await shades(ann, ".series > svg")
    assert dark > 0.005
