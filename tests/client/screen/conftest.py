"""The screen's tests deal quickly, unless one is about the pace."""

import pytest

from bj_client.present import pacing as stage


@pytest.fixture(autouse=True)
def card_seconds(monkeypatch):
    def set_pace(seconds):
        monkeypatch.setattr(stage, "CARD_SECONDS", seconds)

    set_pace(0)
    return set_pace
