"""An evening on a phone in WebKit and in Firefox. `make test-browsers` runs it."""

import asyncio
import gzip
import re
import time
from contextlib import suppress

import pytest
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from bj_server.net.web import Web
from tests.browsers import DOUBLE_TAP_SECONDS, PHONE
from tests.engines.drivers import dead_end, firefox, webkit
from tests.servers import PATIENCE

A_WIN, A_SPLIT = "TC 7D QH KS", "8S 9D 8H TC 3C TS TH"

MENUS = ("Menu", "This table", "Coach", "Settings", "Standings")
LEAVING = ("Leave the game", "Sign out", "Sign out other devices", "Just watch", "Sit out")

NOTE_ERRORS = rb"""{
const note = (text) => sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\n`;
addEventListener("error", (event) => note(event.message ?? `${event.target.outerHTML} did not load`), true);
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(`${event.violatedDirective} was breached`));
addEventListener("throw", () => { throw Error("thrown on purpose"); });
}"""

# Only a wide table may scroll sideways, in a box of its own.
SIDEWAYS = """
const scrolls = (part) => part.matches("html, body") || /auto|scroll/.test(getComputedStyle(part).overflowX);
return [...document.querySelectorAll("*")]
  .filter((part) => part.scrollWidth > part.clientWidth && scrolls(part) && !part.matches(".grid div"))
  .map((part) => `${part.tagName} #${part.id} .${part.className}: ${part.scrollWidth - part.clientWidth} px`);
"""
BUTTONS = """
return [...document.querySelectorAll(arguments[0])]
  .filter((button) => button.offsetParent && !button.disabled && button.ariaDisabled !== "true")
  .map((button) => [button.ariaLabel ?? button.innerText, button]);
"""
TEXT = "return [...document.querySelectorAll(arguments[0])].map((part) => part.innerText).join(' ')"


class Phone:
    def __init__(self, driver):
        self.driver = driver
        #: What scrolled sideways, and on which screen.
        self.scrolls = set()
        self._pressed_at = 0.0

    def until(self, condition, what="", seconds=PATIENCE):
        wait = WebDriverWait(self.driver, seconds, 0.05, [StaleElementReferenceException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            raise TimeoutException(f"{what} The page says: {self.text('body')!r}") from None

    def text(self, where):
        return self.driver.execute_script(TEXT, where)

    def buttons(self, where):
        return dict(self.driver.execute_script(BUTTONS, where))

    def press(self, *names, where="button"):
        """Each by its first words."""

        def pressed(name):
            for label, button in self.buttons(where).items():
                if re.match(rf"{re.escape(name)}($|\W)", label):
                    button.click()
                    return True
            return False

        for name in names:
            # Any sooner, and a tap near the last one would be the second of a double tap.
            time.sleep(max(0, self._pressed_at + DOUBLE_TAP_SECONDS - time.monotonic()))
            self.until(lambda name=name: pressed(name), f"{name} was never offered.")
            self._pressed_at = time.monotonic()

    def sees(self, text):
        self.until(lambda: text in self.text("body"), f"{text} never showed.")
        self.measure(text)

    def measure(self, screen):
        self.scrolls |= {f"{screen}: {part}" for part in self.driver.execute_script(SIDEWAYS)}

    def sheet(self):
        """The title of the sheet that is open, if one is."""
        return self.text("dialog[open] #sheet-title")


def play(phone, address, host_key):
    phone.driver.get(f"http://{address}/host#{host_key}")
    assert phone.driver.execute_script("return innerWidth") == PHONE[0]
    phone.sees("Play")
    phone.driver.find_element(By.ID, "name").send_keys("Ann", Keys.ENTER)
    phone.sees("You have 100 chips")
    phone.press("Add 25", "Add 5", "Bet 30", "Stand")
    phone.sees("You have 130 chips")
    phone.press("Add 5", "Add 5", "Bet 10", "Split")
    phone.sees("Hand 1 of 2")
    phone.press("Double")
    phone.sees("Hand 2 of 2")
    phone.press("Stand")
    phone.sees("You have 140 chips")


def choose(phone, label):
    """Press one of the menu's buttons, and return the title of the page that it opens, if it opens one."""
    menu, before = phone.sheet(), phone.text("#game, #sheet")
    phone.press(label, where="#sheet-body button")
    phone.until(
        lambda: phone.text("#toast") or phone.text("#game, #sheet") != before or "Light" in label, label
    )
    # News of an earlier choice may come just ahead of this one's page.
    with suppress(TimeoutException):
        return phone.until(lambda: phone.sheet() != menu and phone.sheet(), seconds=1)
    return None


def open_every_page(phone):
    """Returns the titles. Each way starts from the table, and goes on through every button of a menu."""
    ways, titles = [("Run the night",), ("Run the night", "Ann"), ("Menu",)], set()
    for way in ways:
        phone.press(*(["Close"] if phone.sheet() else []), way[0])
        title = phone.until(phone.sheet)
        for label in way[1:]:
            title = choose(phone, label)
        phone.measure(" > ".join(way))
        titles.add(title)
        if title in MENUS:
            ways += [(*way, label) for label in phone.buttons("#sheet-body button") if label not in LEAVING]
    return titles


def watch_television(phone, address):
    phone.driver.get(f"http://{address}/tv")
    phone.until(
        lambda: "Ann" in phone.text("#seats") and "/#t" in phone.text("#invitation"), "No picture came."
    )


def script_errors(phone):
    """The last is thrown on purpose, to show that errors are noted."""
    phone.driver.execute_script("dispatchEvent(new Event('throw'))")

    def noted():
        return phone.driver.execute_script("return sessionStorage.errors ?? ''")

    phone.until(lambda: "thrown on purpose" in noted(), "Script errors are not noted.")
    return noted().splitlines()[:-1]


@pytest.fixture(autouse=True)
def page_notes_its_errors(monkeypatch):
    """WebKit's driver tells of no errors, so the page is served with one more script, ahead of its own."""
    get_files, script = Web._get_files, "page/test/errors.js"

    async def with_script(self):
        files = await get_files(self)
        changed = {script: ("text/javascript", gzip.compress(NOTE_ERRORS))}
        for name in ("index.html", "tv.html"):
            kind, page = files[name]
            page = gzip.decompress(page).replace(
                b"<title>", f'<script src="{script}"></script><title>'.encode()
            )
            changed[name] = kind, gzip.compress(page)
        return files | changed

    monkeypatch.setattr(Web, "_get_files", with_script)


@pytest.mark.parametrize("browser", [webkit, firefox])
async def test_an_evening_has_no_script_error_and_nothing_scrolls_sideways(
    casino, deal, browser, tmp_path, monkeypatch
):
    for name, value in {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "no_proxy": "*"}.items():
        monkeypatch.setenv(name, value)
    # Rounds from a stack count for nothing, and would leave some pages empty.
    deal(f"{A_WIN} {A_SPLIT}")
    await casino.start('[tables.t]\nrules = "casino"')

    def evening():
        with dead_end() as proxy, browser(tmp_path, proxy) as driver:
            phone = Phone(driver)
            play(phone, casino.address, casino.host_key)
            titles = open_every_page(phone)
            watch_television(phone, casino.address)
            return titles, script_errors(phone), phone.scrolls

    titles, errors, scrolls = await asyncio.to_thread(evening)
    assert {"History", "Recap", "Standings", "Host", "Ann", "Help", "Rules"} <= titles, titles
    assert errors == []
    assert scrolls == set()
