"""The television: that every scene can be read, its remote and voice, and that it comes back by itself."""

import json

from playwright.async_api import expect

from bj_protocol import CHIP
from bj_protocol import commands as cmd
from tests.browser.test_layout import FRIENDS, resize
from tests.browsers import HOST, SMALL_TELEVISION, TELEVISION
from tests.parties import all_stand
from tests.servers import stacked, until
from tests.stagings import DRAW, FAULTS, NAMES, StagedShow, one_of_each

DEAL = "8S 2H 9C TD 5S AS KD 6H 8H 3H 9D TC 6S KS 4D TH  8D 8C 2C 3C 2D TS TS TS 2S 2S 2C AC"
WITH_EVERYONE = ("waiting", "sealed", "bets", "hands", "result", "level-2", "scores", "the-final", "podium")

LISTEN = """
window.spoken = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.speak = ({ text, voice }) => spoken.push([text, voice.name]);
speechSynthesis.getVoices = () => [
  { name: "Online Female", lang: "en-GB", localService: false },
  { name: "Built in", lang: "en-GB", localService: true },
];
"""


async def television(casino, devices):
    tv = await devices.television(casino)
    await tv.sees("Scan to play")
    return tv


async def test_every_scene_of_a_show_fits_and_has_everyone_and_those_who_tie_are_drawn_alike(casino, devices):
    await casino.start()
    tv = await television(casino, devices)
    for count, size in [(2, TELEVISION), (8, SMALL_TELEVISION), (16, SMALL_TELEVISION)]:
        await resize(tv, size)
        pictures = one_of_each(await StagedShow(NAMES[:count], seed=3).play_out())
        await assert_all_fit(tv, pictures, NAMES[:count])
    for places in ([1, 1, 3], [1, 2, 3, 3], [1, 1, 1, 1, 5], [1] * 16, [1] + [2] * 15, [1, 2] + [3] * 14):
        await assert_ties_look_alike(tv, pictures["podium"], places)


async def draw(tv, *pictures):
    """As text, which Playwright would otherwise wrap value by value."""
    await tv.page.evaluate(f"(text) => ({DRAW})(JSON.parse(text))", json.dumps(pictures))


async def assert_all_fit(tv, pictures, names):
    assert pictures.keys() >= {*WITH_EVERYONE, "swap", "held", "drawn", "countdown"}
    for kind, picture in pictures.items():
        await draw(tv, pictures["waiting"], picture)
        assert await tv.page.evaluate(FAULTS) == [], (len(names), kind)
        if kind in WITH_EVERYONE:
            assert set(await tv.page.locator("#scene bdi:visible").all_text_contents()) == {*names}
    await draw(tv, pictures["podium"])
    await tv.page.locator(".page").evaluate_all("pages => pages.forEach((page) => page.hidden ^= true)")
    await expect(tv.page.locator(".rung small:visible")).to_have_count(len(names))
    assert await tv.page.evaluate(FAULTS) == []
    assert await tv.page.evaluate("document.getAnimations().length") == 0


async def assert_ties_look_alike(tv, podium, places):
    rungs = [
        {"name": name, "colour": 1, "place": f"{place}th", "score": "1000 chips", "note": "", "tone": ""}
        for name, place in zip(NAMES, places, strict=False)
    ]
    await draw(tv, podium | {"scene": podium["scene"] | {"rungs": rungs}})
    assert await tv.page.evaluate(FAULTS) == [], places
    looks = await tv.page.locator("[data-name]:visible").evaluate_all(
        "all => Object.fromEntries(all.map((e) => [e.dataset.name, [e.className, e.offsetHeight] + '']))"
    )
    assert len({(rung["place"], looks[rung["name"]]) for rung in rungs}) == len(set(places))


async def test_a_podium_is_cheered_once_though_its_players_leave(casino, devices):
    await casino.start()
    tv = await devices.television(casino, lively=True)
    await tv.sees("Scan to play")
    podium = (await StagedShow(NAMES[:2]).play_out())[-1]
    await draw(tv, podium)
    assert await tv.page.locator(".confetti").count() == 1
    podium["scene"]["rungs"][1]["colour"] = 0
    await draw(tv, podium)
    assert await tv.page.locator(".confetti").count() == 0


async def test_splits_side_bets_backers_chat_and_reactions_cover_nothing(casino, devices):
    await casino.start("starting_chips = 500\n" + stacked(DEAL, "party", turn_seconds=300))
    tv = await television(casino, devices)
    friends = [await casino.client(name, "t") for name in ("WWWWWWWWWWWWWWWW", *FRIENDS)]
    for name in ("Fay", "Gus", "Hal"):
        await (fan := await casino.client(name)).join("t", watch=True)
        await fan.back("Bob", CHIP)
    for friend in friends:
        await friend.bet(2500, side_bets={"perfect_pairs": 100})
    for _ in range(3):
        await until(lambda: friends[0].decision)
        await friends[0].act("split")
    await friends[1].say("<b>bust</b> " * 16)
    await tv.sees("Bob: <b>bust</b>", "#talk")
    await expect(tv.page.locator(".seat.thinking .hand")).to_have_count(4)
    await tv.sees("WWWWWWWWWWWWWWWW to play", "#heading")
    await tv.sees("3 bets behind", ".seat[data-name=Bob]")
    await fan.react("gasp")
    await tv.sees("😱Hal", "footer")
    await expect(tv.page.locator("#callout")).to_be_empty()
    assert await tv.page.evaluate(FAULTS) == []
    assert casino.table("t").view.watchers == 3


async def test_a_remote_turns_the_sound_on_and_she_speaks_in_a_local_voice(casino, devices):
    await casino.start(stacked("TS 9S TD TH 9H 6C TC", "casino", turns="together"))
    tv = await devices.new(SMALL_TELEVISION, lively=True)
    await tv.page.add_init_script(LISTEN)
    await tv.page.goto(f"http://{HOST}:{casino.port}/tv")
    await tv.sees("Press OK, or click, for sound")
    await tv.page.keyboard.press("Enter")
    await expect(tv.page.locator("#unmute")).to_be_hidden()
    for sound in ("off", "on"):
        await tv.page.keyboard.press("ArrowRight")
        await expect(tv.page.locator("#sound")).to_be_focused()
        await tv.page.keyboard.press("Enter")
        await tv.sees(f"Sound: {sound}")
        await tv.page.keyboard.press("ArrowRight")
    friends = [await casino.client(name, "t") for name in ("Ann", "Bob")]
    for friend in friends:
        await friend.bet(10 * CHIP)
    for friend in friends:
        await until(lambda friend=friend: friend.decision)
        await friend.act("stand")
    await expect(tv.page.locator(".figure.win")).to_have_text(["+10", "+10"])
    assert await tv.page.evaluate("spoken") == [[await tv.page.locator("#says").inner_text(), "Built in"]]
    await expect(tv.page.locator("#controls")).to_be_hidden()


async def test_a_browser_that_cannot_run_the_page_says_what_to_do(casino, devices):
    await casino.start()
    tab = await devices.new(SMALL_TELEVISION)
    for path, file, text in [("", "style.css", ""), ("tv", "main.js", "const ?")]:
        await tab.page.goto(f"http://{HOST}:{casino.port}/{path}")
        await expect(tab.page.locator("#too-old")).to_be_hidden()
        await tab.page.route(f"**/{file}", lambda route, _, text=text: route.fulfill(body=text))
        await tab.page.reload()
        await tab.sees("This browser is too old")
        await tab.page.unroute_all()


async def test_the_finale_has_everyone_and_gives_way(casino, devices, deal):
    deal("TS " * 9 + "9D " + "TH " * 9 + "8C")
    await casino.start('[tables.t]\nrules = "casino"\nseats = 9\nturns = "together"')
    tv, friends = (
        await television(casino, devices),
        [await casino.client(name, "t") for name in NAMES[:9]],
    )
    await friends[0].unlock_host(casino.host_key)
    for chips, friend in enumerate(friends, 1):
        await friend.bet(min(chips, 8) * CHIP)
    await until(lambda: all(friend.decision for friend in friends))
    await all_stand(friends)
    await friends[0].request(cmd.LastHands("t", 0))
    await tv.sees("share the lead", "#heading")
    await expect(tv.page.locator("#scene [data-name]:visible")).to_have_count(9)
    assert await tv.page.evaluate(FAULTS) == []
    await friends[0].request(cmd.NewNight())
    await tv.sees("Place your bets", "#heading")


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
    await expect(told.page.locator("#corner")).to_have_text("The last 2 hands")
    await told.sees("Ann", "#seats")
    await following.sees("at a private table")
    await expect(following.page.locator("#corner")).to_have_text("party")
    for tv in (following, told):
        await tv.sees("/#party", "#invitation")
        assert code not in await tv.page.content()
    await told.page.goto(f"http://{HOST}:{casino.port}/tv?again#nowhere")
    await told.sees("There is no such table")
