"""Fixtures for all the tests."""

import asyncio
import gc
import os
import sys
import tempfile
from pathlib import Path

import pytest

from bj_client.coach.worker import Student
from bj_protocol.cards import parse_cards
from bj_protocol.shuffle import Shuffle
from bj_server.accounts import pins
from bj_server.store import database
from tests.browsers import CHROMIUM, NO_CHROMIUM, Devices, running_chromium
from tests.clocks import StillClock
from tests.servers import Casino
from tests.students import exchange_in_process

# The tests start hundreds of processes, and each would otherwise compile the whole program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# The solver's arrays are small, and numpy's spare threads would only spin on cores that other tests need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Collecting the tests makes many objects and little garbage.
gc.set_threshold(30_000)

# `make test-browsers` asks for this folder by name.
collect_ignore = ["engines"]


def pytest_addoption(parser):
    parser.addoption("--need-chromium", action="store_true", help="Fail rather than skip the page's tests.")


def pytest_configure(config):
    if CHROMIUM is None and config.getoption("need_chromium"):
        raise pytest.UsageError(NO_CHROMIUM)


def pytest_itemcollected(item):
    if "devices" in item.fixturenames:
        item.add_marker("page")


def pytest_collection_modifyitems(items):
    """The long tests begin first, so that the run does not end with one of them and idle cores."""
    items.sort(key=lambda item: item.path.parent.name != "end_to_end" and "devices" not in item.fixturenames)
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    if CHROMIUM is None:
        terminalreporter.write_line(NO_CHROMIUM)


if sys.platform == "win32":

    def pytest_asyncio_loop_factories():
        """The loop that the commands use there."""
        import winloop

        return {"winloop": winloop.new_event_loop}


@pytest.fixture
def tmp_path(tmp_path_factory):
    """pytest's own finds its number by listing all the earlier ones."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or writes the real user's logins."""
    monkeypatch.setenv("BJ_HOME", str(tmp_path / "home"))
    for name in ("BJ_PASSWORD", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
async def own_tasks():
    """A worker's tests share one loop, which its Chromium is tied to, so no task may outlive its test."""
    before = asyncio.all_tasks()
    yield
    left = asyncio.all_tasks() - before - {asyncio.current_task()}
    for task in left:
        task.cancel()
    await asyncio.gather(*left, return_exceptions=True)


@pytest.fixture(scope="session")
def studies(tmp_path_factory, worker_id):
    base = tmp_path_factory.getbasetemp()
    return exchange_in_process(base if worker_id == "master" else base.parent)


@pytest.fixture(autouse=True)
def short_cuts(request, monkeypatch, studies):
    """The coach starts no child, a PIN's hash is quick, and SQLite does not wait for the disk."""
    if not request.node.get_closest_marker("full_cost"):
        monkeypatch.setattr(Student, "_exchange", studies)
        monkeypatch.setattr(pins, "HASH_COST", 2)
        monkeypatch.setattr(database, "SYNCHRONOUS", "OFF")


@pytest.fixture
async def casino(tmp_path):
    casino = Casino(tmp_path / "data")
    yield casino
    await casino.close()


@pytest.fixture
def deal(casino):
    """Fix the cards without marking the table as stacked."""
    cards = []

    class Fixed(Shuffle):
        def card(self, position):
            return cards[position]

    def deal(text):
        cards[:] = parse_cards(text)

    casino.shuffle = Fixed
    return deal


@pytest.fixture(scope="session")
async def chromium():
    if CHROMIUM is None:
        pytest.skip(NO_CHROMIUM)
    async with running_chromium() as browser:
        yield browser


@pytest.fixture
async def devices(chromium):
    devices = Devices(chromium, lively=False)
    yield devices
    await devices.close()
    assert devices.faults == []


@pytest.fixture
def clock():
    return StillClock()
