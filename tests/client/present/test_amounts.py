"""What is taken for a bet, and the reason that is given for the rest."""

import pytest

from bj_client.present.bets.amounts import Stakes, read_bet
from bj_protocol import CHIP, Refusal

STAKES = Stakes(round=1, least=2 * CHIP, most=2000 * CHIP, chips=500_050)


TAKEN = {
    7: ["", " "],
    30: [
        " 30 ",
        "30.0",
        "Bet 30 chips",
        "30chips",
        "３０",
        "٣٠",
        "۳۰",
        "३०",
        "$30",
        "30 €",
        "+30",
        "030",
        "30!",
    ],
    1000: [
        "1,000",
        "1 000",
        "1\u202f000",
        "1'000",
        "1’000",
        "1_000",
        "١٬٠٠٠",
        "1k",
        "1K",
        "1 к",
        "$1,000.00",
        "1.000,00",
    ],
    1250: ["1.25k", "1,25k", "25%", "% 25", "２５％"],
    1650: ["33%"],
    2000: ["all", "ALL IN", "all-in", ".002m"],
}


@pytest.mark.parametrize(
    ("line", "chips"), [(line, chips) for chips, lines in TAKEN.items() for line in lines]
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
        ("1.000", "could be 1 or 1000"),
        ("1,500k", "could be 1500 or 1500000"),
        ("1,00,000", "only 5000.5"),
        ("1.000.000", "only 5000.5"),
        ("50%", "largest bet here is 2000"),
        ("101%", "only 5000.5"),
        ("0.01%", "more than 0"),
        ("1.0005k", "whole chips"),
        *(
            (line, "a number")
            for line in ("10²", "①", "10 20", "1,0,0", "1e3", "0x10", "1o", "5+5", "1kk", "%")
        ),
        ("lots", "a number"),
        ("nan", "a number"),
        ("  ", "no earlier bet"),
    ],
)
def test_a_wrong_bet_gets_its_reason(line, reason):
    with pytest.raises(Refusal, match=reason):
        read_bet(line, STAKES)


def test_all_is_every_whole_chip_where_the_table_allows_that():
    assert read_bet("all", STAKES._replace(most=10**9)) == 5000 * CHIP
