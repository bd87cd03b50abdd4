"""What phones type and paste gives the same result as the clean form."""

import pytest

from bj_client.present.bets.amounts import Stakes, chips_to_tap
from bj_client.present.prompts.pasted import host_key_in, table_in
from bj_client.present.prompts.table_form import TableForm
from bj_client.present.words.bidi import isolate_names, isolate_whole
from bj_protocol import CHIP, Refusal
from bj_protocol.rules import House


@pytest.mark.parametrize(
    ("pasted", "table"),
    [
        ("Late game", "Late game"),
        ("https://a.example/k3y/#K7QM2XWD", "K7QM2XWD"),
        ("Join us: http://10.0.0.2:7021/#Late%20game tonight", "Late game"),
        ("bj-client 10.0.0.2:7021/casino", "casino"),
        ("/join casino takes you there.", "casino"),
    ],
)
def test_a_table_is_found_in_an_invitation(pasted, table):
    assert table_in(pasted) == table


def test_a_link_to_no_table_says_so():
    with pytest.raises(Refusal, match="names no table"):
        table_in("https://a.example/k3y/")


@pytest.mark.parametrize("pasted", ["ab-cd", "/host ab-cd", "type this in your own client: /host ab-cd."])
def test_the_hosts_key_is_found_in_its_line(pasted):
    assert host_key_in(pasted) == "ab-cd"


def test_a_command_takes_curly_quotes_and_a_decimal_comma():
    form = TableForm.from_words(House(), "casino name=“Late game” penetration=0,5 turn_seconds=7,5")
    settings = form.settings()
    assert (form.name, settings.rules.penetration, settings.turn_seconds) == ("Late game", 0.5, 7.5)


def test_a_bad_mix_is_laid_at_the_last_field_changed_and_names_no_config_key():
    form = TableForm.new(House())
    form.set("hole_card", "hidden")
    assert form.problem([]) == (
        "hole_card",
        "“Surrender” needs “Hole card” set to peek or none: with a hidden one it is never offered.",
    )


@pytest.mark.parametrize(
    ("least", "most", "chips", "to_tap"),
    [
        (25, 60, 100, [1, 5, 25, 100]),
        (25, 1000, 5000, [5, 25, 100, 500]),
        (1, 10**9, 100, [1, 5, 25, 100]),
        (1, 10**9, 25_000, [100, 500, 1000, 5000]),
        (1001, 1004, 5000, [1, 5, 25, 100]),
        (1000, 1000, 5000, [25, 100, 500, 1000]),
    ],
)
def test_the_chips_suit_the_limits_and_the_players_means(least, most, chips, to_tap):
    assert chips_to_tap(Stakes(1, least * CHIP, most * CHIP, chips * CHIP)) == to_tap


def test_each_right_to_left_name_is_isolated_once_and_a_link_is_left_alone():
    said = isolate_names("1st אבי כהן (120), 2nd نور (80) at http://a/#שלום")
    assert (
        said
        == isolate_names(said)
        == "1st \u2068אבי כהן\u2069 (120), 2nd \u2068نور\u2069 (80) at http://a/#שלום"
    )
    assert isolate_names(isolate_whole("יש 5 דקות")) == "\u2068יש 5 דקות\u2069"
