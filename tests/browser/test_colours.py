"""The page stays legible where the system or the browser overrules its colours."""

import io

from PIL import Image

from tests.browsers import SMALL_PHONE, box_of
from tests.servers import stacked, until


async def shades(tab, selector):
    """The share of its pixels that are light, and the share that are dark."""
    picture = await tab.page.screenshot(clip=await box_of(tab.page.locator(selector).first))
    greens = Image.open(io.BytesIO(picture)).convert("RGB").getchannel("G").histogram()
    return sum(greens[171:]) / sum(greens), sum(greens[:110]) / sum(greens)


async def at_a_move(casino, devices, **options):
    await casino.start(stacked("8S TC 6C 9S TS TD 5C", turn_seconds=300))
    ann = await devices.player(
        casino, "Ann", size=SMALL_PHONE, lively=True, reduced_motion="reduce", **options
    )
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


async def test_a_browsers_forced_dark_mode_leaves_the_cards_white(casino, devices):
    """Where the preference stays light, Chromium darkens a page even though it refuses."""
    ann, _ = await at_a_move(casino, devices, color_scheme="light")
    devtools = await ann.page.context.new_cdp_session(ann.page)
    await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert await has_black_spades_on_white(ann)
    assert (await shades(ann, "#game > .bar"))[0] < 0.5
    await ann.page.emulate_media(color_scheme="dark")
    await ann.press("Menu", "Settings", "Light or dark", "Close")
    assert await has_black_spades_on_white(ann)
    assert (await shades(ann, "#game > .bar"))[0] > 0.5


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
    for line, part in (("/chart", "td[data-move=hit]"), ("/invite", ".code")):
        await ann.command(line)
        light, dark = await shades(ann, part)
        assert light > 0.4 and dark > 0.02, part
    await ann.press("Close")

    # The dark theme's pale lines would be lost on the system's white.
    await ann.page.emulate_media(color_scheme="light")
    await ann.press("Menu", "Settings", "Light or dark")
    await ann.command("/me")
    _, dark = await shades(ann, ".series > svg")
    assert dark > 0.005
