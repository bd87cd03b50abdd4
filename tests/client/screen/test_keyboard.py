"""What a visitor's bytes become."""

import pytest
from prompt_toolkit.keys import Keys

from bj_client.screen.keyboard import BRACKET_SECONDS, KEYS_AT_ONCE, LONGEST_PASTE, QUIET_SECONDS, Keyboard

PASTE = Keys.BracketedPaste


class Typist:
    def __init__(self):
        self.now = 0.0
        self.keyboard = Keyboard(pytest.fail, lambda: self.now)

    def send(self, *chunks, after=0.0):
        self.presses = []
        for chunk in chunks:
            self.now += after
            self.keyboard.feed(chunk)
            self.presses += self.keyboard.read_keys()
        return [press.key for press in self.presses]


def test_characters_and_sequences_may_be_split_anywhere():
    data = "é♠\x1b[A\x1bOB\r\x1b[<0;5;6m".encode()
    keys = Typist().send(*(bytes([byte]) for byte in data))
    assert keys == ["é", "♠", Keys.Up, Keys.Down, Keys.ControlM, Keys.Vt100MouseEvent]


def test_escape_counts_only_once_nothing_follows_it():
    typist = Typist()
    assert typist.send(b"\x1b") == []
    assert [press.key for press in typist.keyboard.flush_keys()] == [Keys.Escape]


@pytest.mark.parametrize("junk", [b"\x1b[99;99h", b"\x1b[1m", b"\x1b[<;;M", b"\x1b[Mzzz", b"\xff", b"\x18"])
def test_unknown_sequences_bad_bytes_and_macros_press_nothing(junk):
    assert Typist().send(junk + b"t") == ["t"]


def test_moving_the_mouse_is_never_taken_for_a_paste():
    assert Typist().send(b"\x1b[<35;10;10M" * 500 + b"h") == ["h"]


def test_a_bracketed_paste_is_one_short_key():
    typist = Typist()
    assert typist.send(b"a\x1b[200~", *[b"h\r" * 2000] * 75, b"\x1b[20", b"1~b") == ["a", PASTE, "b"]
    assert typist.presses[1].data == "h\r" * (LONGEST_PASTE // 2)


def test_a_paste_that_is_never_closed_does_not_take_the_keyboard_for_good():
    typist = Typist()
    assert typist.send(b"\x1b[200~h", b"h") == []
    assert typist.send(b"q", after=BRACKET_SECONDS) == ["q"]


def test_a_paste_without_brackets_is_one_key_down_to_its_last_scrap():
    typist = Typist()
    assert typist.send(*[b"h" * 4000] * 75, b"h", after=QUIET_SECONDS / 2) == [PASTE]
    assert typist.send(b"s", after=2 * QUIET_SECONDS) == ["s"]


@pytest.mark.parametrize("chunk", [b"h", b"\x1b[200~\x1b[201~"])
def test_a_flood_in_small_pieces_is_cut_short(chunk):
    assert len(Typist().send(*[chunk] * 5000)) <= KEYS_AT_ONCE + 1


def test_a_held_key_repeats_for_as_long_as_it_is_held():
    assert Typist().send(*[b"x"] * 1000, after=1 / 60) == ["x"] * 1000


def test_no_visitor_inherits_the_unread_keys_of_another():
    assert len({Typist().keyboard.typeahead_hash() for _ in range(50)}) == 50
