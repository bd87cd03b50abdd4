"""Every scene in a real Chromium 94, which a television from 2023 has. `make test-browsers` runs it."""

import asyncio
import json
import os
import platform
import re
import urllib.request
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

import pytest
from websockets.asyncio.client import connect

from tests.proxies import free_port
from tests.servers import PATIENCE
from tests.stagings import DRAW, FAULTS, NAMES, StagedShow, one_of_each

PYTHON = Path(__file__).parents[2] / ".venv-old-chromium/bin/python"
SETTINGS = {
    "QT_QPA_PLATFORM": "offscreen",
    "QT_QUICK_BACKEND": "software",
    "QTWEBENGINE_DISABLE_SANDBOX": "1",
    "QTWEBENGINE_CHROMIUM_FLAGS": "--disable-gpu --disable-background-networking --no-proxy-server",
}

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="Qt 6.3 has wheels for x86-64 alone.")


class Page:
    """Playwright cannot drive Qt's Chromium, so this speaks the DevTools protocol itself."""

    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(1), []

    async def call(self, method, **params):
        await self._socket.send(
            json.dumps({"id": (number := next(self._numbers)), "method": method, "params": params})
        )
        while (answer := json.loads(await self._socket.recv())).get("id") != number:
            if answer.get("method") == "Runtime.exceptionThrown":
                self.errors.append(answer["params"])
        return answer["result"]

    async def evaluate(self, function, *arguments):
        code = f"({function})(...{json.dumps(arguments)})"
        answer = await self.call("Runtime.evaluate", expression=code, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    async def sees(self, text):
        async with asyncio.timeout(PATIENCE):
            while text not in await self.evaluate("() => document.body?.innerText ?? ''"):
                await asyncio.sleep(0.1)


@asynccontextmanager
async def old_chromium(link, home):
    settings = (
        os.environ
        | SETTINGS
        | {"HOME": str(home), "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{free_port()}"}
    )
    script = Path(__file__).with_name("old_chromium.py")
    process = await asyncio.create_subprocess_exec(PYTHON, script, env=settings)
    try:
        async with asyncio.timeout(PATIENCE):
            while not (pages := await asyncio.to_thread(pages_at, settings["QTWEBENGINE_REMOTE_DEBUGGING"])):
                assert process.returncode is None, "Qt did not start."
                await asyncio.sleep(0.2)
        async with connect(pages[0]["webSocketDebuggerUrl"], proxy=None, max_size=None) as socket:
            page = Page(socket)
            await page.call("Runtime.enable")
            await page.call("Page.navigate", url=link)
            yield page
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


def pages_at(address):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            f"http://{address}/json"
        ) as pages:
            return json.load(pages)
    except OSError:
        return []


async def test_it_follows_a_table_and_draws_every_scene(casino, tmp_path):
    await casino.start()
    pictures = one_of_each(await StagedShow(NAMES, seed=3).play_out())
    async with old_chromium(f"http://{casino.address}/tv", tmp_path) as page:
        await page.sees("Scan to play")
        assert re.search(r"Chrome/94\.", await page.evaluate("() => navigator.userAgent"))
        await casino.client("Ann", "party")
        await page.sees("Ann")
        for kind, picture in pictures.items():
            await page.evaluate(DRAW, [pictures["waiting"], picture])
            await page.evaluate("() => document.getAnimations().forEach((each) => each.finish())")
            assert await page.evaluate(FAULTS) == [], kind
        for key, code in (("ArrowRight", 39), ("Enter", 13)):
            for kind in ("keyDown", "keyUp"):
                await page.call(
                    "Input.dispatchKeyEvent",
                    type=kind,
                    key=key,
                    windowsVirtualKeyCode=code,
                    text="\r" * (code == 13),
                )
        await page.sees("Sound: off")
        assert page.errors == []
