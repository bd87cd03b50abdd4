"""Plain mode's card boxes and its numbered lobby."""

import pytest

from bj_client.plain.lobby import TableList
from bj_client.plain.transcript import boxes
from bj_protocol import TableSettings
from bj_protocol.cards import DECK
from bj_protocol.events import Listing


@pytest.mark.parametrize("width", [20, 59, 79])
def test_boxes_wrap_to_the_width_and_lose_no_card(width):
    lines = boxes(DECK, width)
    assert max(map(len, lines)) <= width
    assert "".join(lines).count("|") == 2 * len(DECK)


def test_a_table_named_as_a_number_is_picked_by_its_name():
    lobby = TableList()
    lobby.page([Listing(name, TableSettings(), [], [], False) for name in ("2", "friday", "late")])
    assert [lobby.table_for(typed) for typed in ("2", "3", "CODE")] == ["2", "late", "CODE"]
