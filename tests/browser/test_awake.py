"""The page keeps a phone's screen on, though the browser may refuse at first."""

from tests.browsers import HOST
from tests.servers import stacked

LIKE_SAFARI = """
    Object.assign(window, { refused: 0, locks: [], grants: false });
    navigator.wakeLock = {
      async request() {
        if (!grants) throw new DOMException(String(++refused), "NotAllowedError");
        return locks[locks.length] = { released: false, release() { this.released = true; } };
      },
    };
"""


async def test_a_lock_that_was_refused_or_taken_back_is_asked_for_at_the_next_tap_and_let_go_in_the_lobby(
    casino, devices
):
    await casino.start(stacked("7C QH 8H 8D KS"))
    ann = await devices.new()
    await ann.page.add_init_script(LIKE_SAFARI)
    await ann.page.goto(f"http://{HOST}:{casino.port}/#t")
    await ann.log_in("Ann")
    while not await ann.page.evaluate("refused"):
        pass

    async def locks_after_a_tap():
        await ann.page.locator("#felt").tap()
        return await ann.page.evaluate(
            "new Promise((done) => setTimeout(() => done(locks.map((lock) => lock.released))))"
        )

    await ann.page.evaluate("grants = true")
    assert await locks_after_a_tap() == [False]
    assert await locks_after_a_tap() == [False]
    await ann.page.evaluate("locks[0].release()")
    assert await locks_after_a_tap() == [True, False]
    await ann.press("Lobby")
    await ann.page.wait_for_function("() => locks[1].released")
