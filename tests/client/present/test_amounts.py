"""What is taken for a bet, and the reason that is given for the rest."""

import pytest

from bj_client.present.amounts import Stakes, read_bet
from bj_protocol import CHIP, Refusal

STAKES = Stakes(round=1, least=2 * CHIP, most=2000 * CHIP, chips=500_050)


@pytest.mark.parametrize(
    ("line", "chips"),
    [(" 30 ", 30), ("30.0", 30), ("Bet 30 chips", 30), ("３０", 30), ("1,000", 1000), ("", 7)],
)
def test_a_bet_is_taken_as_people_type_it(line, chips):
    assert read_bet(line, STAKES._replace(repeat=7 * CHIP)) == chips * CHIP


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("0", "more than 0"),
        ("-5", "more than 0"),
        ("2.5", "whole chips"),
        ("2,5", "whole chips"),
        ("½", "whole chips"),
        ("1", "smallest bet here is 2"),
        ("2001", "largest bet here is 2000"),
        ("5001", "only 5000.5"),
        pytest.param("9" * 5000, "only 5000.5", id="enormous"),
        ("lots", "a number"),
        ("nan", "a number"),
        ("  ", "no earlier bet"),
    ],
)
def test_a_wrong_bet_gets_its_reason(line, reason):
    with pytest.raises(Refusal, match=reason):
        read_bet(line, STAKES)
