"""Times in words."""

import time

import pytest

from bj_client.present.grammar import when


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs tzset")
@pytest.mark.parametrize(
    ("zone", "text"), [("CET-1", "01 Jan 01:00 CET"), ("<+0545>-5:45", "01 Jan 05:45 UTC+0545")]
)
def test_a_time_names_its_zone(monkeypatch, zone, text):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        told = when(0)
    time.tzset()
    assert told == text
