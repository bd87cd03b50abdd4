"""Fixtures for all the tests."""

import pytest

from tests.clocks import StillClock
from tests.servers import Casino


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or writes the real user's logins."""
    monkeypatch.setenv("BJ_HOME", str(tmp_path / "home"))
    for name in ("BJ_PASSWORD", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
async def casino(tmp_path):
    casino = Casino(tmp_path / "data")
    yield casino
    await casino.close()


@pytest.fixture
def clock():
    return StillClock()
