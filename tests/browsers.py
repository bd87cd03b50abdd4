"""Real browsers for tests: the system's Chromium, which can reach nothing but loopback."""

import asyncio
import json
import math
import os
import re
import shutil
import time
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from tests.servers import PATIENCE

_NAMES = (
    # It has no window to keep up, and so takes less of the processor.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    os.path.expandvars(r"%ProgramFiles%\Google\Chrome\Application\chrome.exe"),
)
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
NO_CHROMIUM = "The page is not tested without Chromium: `apt install chromium-headless-shell`."

#: Like a LAN address and unlike localhost, this is no secure context.
HOST = "cards.local"
SMALL_PHONE, PHONE, SIDEWAYS, TABLET, DESKTOP = (320, 568), (390, 844), (844, 390), (820, 1180), (1440, 900)
TELEVISION, SMALL_TELEVISION = (1920, 1080), (1280, 720)

DOUBLE_TAP_SECONDS = 0.5

# The page is laid out and takes taps as ever, but Chromium paints nothing and mixes no sound.
_GO_UNSEEN_AND_UNHEARD = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html, dialog, ::backdrop { opacity: 0 !important; }");
  document.adoptedStyleSheets = [sheet];
  window.AudioContext = class { resume() {} };
}"""
_SAVE_NAME_ONCE = """if (location.hostname === %s && !sessionStorage.isNamed) {
  sessionStorage.isNamed = true;
  localStorage["blackjack-night:name"] = %s;
}"""
_SEND_LINE = """async (line) => {
  const socket = await import(document.querySelector("script[src$='socket.js']").src);
  socket.sendLine(line);
}"""

_FEATURES_OFF = (
    # These load the address bar's own pages and a spare renderer: a second of CPU time for each device.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,"
    "SpareRendererForSitePerProcess,"
    # This list replaces playwright's, so it repeats those that would upset a test or use the network.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,AvoidCorsURLLoaderRestartOnRedirect,TcpPortRandomizationWin,"
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,LensOverlay,PreconnectToSearch"
)

expect.set_options(timeout=1000 * PATIENCE)


@asynccontextmanager
async def running_chromium():
    rules = "MAP *.local 127.0.0.1, MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    async with async_playwright() as playwright:
        arguments = [f"--host-resolver-rules={rules}", "--no-proxy-server"]
        arguments += [f"--disable-features={_FEATURES_OFF}", "--disable-gpu"]
        # Fewer processes have less to tell each other. The second feature is playwright's own.
        arguments += [
            "--in-process-gpu",
            "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
        ]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)
        try:
            yield browser
        finally:
            await browser.close()


async def box_of(locator):
    """Playwright has no box for a button that is drawn anew just as it is measured."""
    async with asyncio.timeout(PATIENCE):
        while not (box := await locator.bounding_box()):
            pass
    return box


class Devices:
    def __init__(self, browser, lively=True):
        """A device that is not `lively` has no motion, paint or sound, which spares a third of its work."""
        self._browser, self._lively = browser, lively
        #: Every script error and breach of the content policy, in any tab.
        self.faults = []

    async def new(self, size=PHONE, lively=False, **options):
        """A tab on a device of its own, which has a touch screen unless it is a desktop or a television."""
        touch = size not in (DESKTOP, TELEVISION, SMALL_TELEVISION)
        if is_dull := not (lively or self._lively):
            options["reduced_motion"] = "reduce"
        device = await self._browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            **options,
        )
        if is_dull:
            await device.add_init_script(_GO_UNSEEN_AND_UNHEARD)
        device.set_default_timeout(1000 * PATIENCE)
        device.on("weberror", lambda error: self.faults.append(str(error.error)))
        device.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        return Tab(await device.new_page(), touch)

    async def player(self, server, name, table="t", size=PHONE, carry_sockets=None, **options):
        """A device that has the name saved, and so spends no time at the door."""
        tab = await self.new(size, **options)
        if carry_sockets:
            await tab.page.context.route_web_socket("**/socket", carry_sockets)
        await tab.page.add_init_script(_SAVE_NAME_ONCE % (json.dumps(HOST), json.dumps(name)))
        await tab.page.goto(f"http://{HOST}:{server.port}/#{table}")
        await expect(tab.page.locator("#game")).to_be_visible()
        return tab

    async def television(self, server, table="", size=SMALL_TELEVISION, **options):
        tab = await self.new(size, **options)
        await tab.page.goto(f"http://{HOST}:{server.port}/tv{table and '#'}{table}")
        return tab

    async def close(self):
        for device in self._browser.contexts:
            await device.close()


class Tab:
    """It finds controls as a screen reader does, by role and name."""

    def __init__(self, page, touch):
        self.page, self._touch, self._pressed_at = page, touch, -math.inf

    async def another(self):
        """The same address, in a second tab of the same browser."""
        tab = Tab(await self.page.context.new_page(), self._touch)
        await tab.page.goto(self.page.url)
        return tab

    def button(self, name):
        """By its first words."""
        return self.page.get_by_role("button", name=re.compile(rf"^{re.escape(name)}($|\W)"))

    def field(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    async def press(self, *names):
        for name in names:
            # Any sooner, and a tap near the last one would be the second of a double tap.
            await asyncio.sleep(self._pressed_at + DOUBLE_TAP_SECONDS - time.monotonic())
            await (self.button(name).tap() if self._touch else self.button(name).click())
            self._pressed_at = time.monotonic()

    async def enter(self, name, text):
        await self.field(name).fill(text)
        await self.field(name).press("Enter")

    async def log_in(self, name):
        await self.field("Name").fill(name)
        await self.press("Play")

    async def bet(self, amount):
        await self.enter("Bet", str(amount))

    async def more(self, *names):
        """The host's controls that are under More."""
        await asyncio.sleep(self._pressed_at + DOUBLE_TAP_SECONDS - time.monotonic())
        await self.page.get_by_text("More", exact=True).click()
        self._pressed_at = time.monotonic()
        await self.press(*names)

    async def first_side_bet(self, title="Perfect Pairs"):
        """From then on, each has a button by the bet."""
        await self.press("Menu", "Side bets", f"Bet 1 on {title}")

    async def command(self, line):
        """As a menu's entry sends it, for a test that is not about the way there."""
        await self.page.evaluate(_SEND_LINE, line)

    async def has_been_heard(self):
        """The server has had all that the page sent."""
        await self.command(mark := f"mark {time.monotonic()}")
        await self.sees(mark, "#log")

    async def say(self, line):
        """Chat or a command, from a phone."""
        await self.press("Chat")
        await self.enter("Message", line)

    async def sees(self, text, where="body"):
        await expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    async def cards(self, where=".own"):
        """Each hand's cards, as they lie there."""
        read = "hands => hands.map(h => [...h.querySelectorAll('.card')].map(c => c.dataset.card).join(' '))"
        return await self.page.locator(f"#felt {where} .hand").evaluate_all(read)
