"""Names, cards and chips, as they are written."""

import pytest

from bj_protocol import Refusal, format_chips, parse_cards
from bj_protocol.text import check_name, clean, name_key


@pytest.mark.parametrize("name", ["f", "x" * 16, "狐", "Ann Lee", "<3", "שועל", "लोमड़ी", "🦊"])
def test_a_name_may_be_in_any_script(name):
    assert check_name(f" {name} ") == name


@pytest.mark.parametrize(
    "name",
    ["", " ", "x" * 17, "ＤＥＡＬＥＲ", "a\n", "a\x1b", "a\u200b", "\u202ea", "\u3164", "\u0301a", "\u2800"],
)
def test_a_name_is_short_visible_and_not_the_dealers(name):
    with pytest.raises(Refusal):
        check_name(name)


@pytest.mark.parametrize(("a", "b"), [("Straße", "STRASSE"), ("é", "E\u0301"), ("a  b", "a\u00a0b")])
def test_names_that_read_alike_are_one_name(a, b):
    assert name_key(a) == name_key(b)


@pytest.mark.parametrize(
    ("a", "b"), [("O’Neil", "o'neil"), ("‘a’", "'a'"), ("„a“", '"a"'), ("a–b", "a-b"), ("a—b", "a--b")]
)
def test_a_phones_marks_make_no_other_name(a, b):
    assert name_key(a) == name_key(b) != name_key("ab")


def test_cleaning_leaves_nothing_that_steers_a_terminal():
    assert clean("a\x1b\x07\x7f\x9b\u200d\u2066\u2028\ufeff\ufe0f\U000e0041b\r\nc") == "ab c"


def test_cards_are_read_as_people_write_them():
    assert parse_cards("10h, Th 10♥;q♠\ufe0f\nAS") == ["TH", "TH", "TH", "QS", "AS"]
    for word in ("7", "1H", "11C", "7CC"):
        with pytest.raises(ValueError, match="is not a card"):
            parse_cards(word)


def test_chips_show_no_needless_digits():
    shown = [format_chips(amount) for amount in (0, 10000, 10750, 5, -250)]
    assert shown == ["0", "100", "107.5", "0.05", "-2.5"]
    assert [format_chips(amount, signed=True) for amount in (0, 100)] == ["0", "+1"]


SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "text",
    [
        "🤦\u200d♂\ufe0f",
        "می\u200cخواهم",
        "🏳\ufe0f\u200d🌈",
        "1\ufe0f\u20e3",
        "അവന്\u200d",
        "葛\U000e0100",
        SCOTLAND,
    ],
)
def test_joiners_and_selectors_that_spell_something_stay(text):
    assert clean(f"\u202e{text}\u2066 x") == f"{text} x"
    assert check_name(text) == text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("é\u200d\u200d\u200d", "é\u200d"),
        ("❤\ufe0f\ufe0e", "❤\ufe0f"),
        ("\u202e\u200d\u00a0\u200c", "\u00a0"),
        ("🏴\U000e0068\U000e0069\U000e007f", "🏴"),
    ],
)
def test_nothing_can_be_hidden_in_a_run_of_them(text, kept):
    assert clean(text) == kept == clean(kept)
