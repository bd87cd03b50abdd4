"""The size and colours that a visitor's terminal is given."""

import pytest
from prompt_toolkit.output import ColorDepth

from bj_client.gateways.ssh.channel import LARGEST, USUAL, colours_of, size_of


def test_an_unknown_size_is_the_usual_one_and_an_absurd_one_is_clamped():
    assert [size_of(0, 0), size_of(2**32 - 1, 2**32 - 1), size_of(40, 10)] == [USUAL, LARGEST, (10, 40)]


@pytest.mark.parametrize(
    ("term", "environment", "depth"),
    [
        ("vt100", {}, ColorDepth.DEPTH_1_BIT),
        ("linux", {}, ColorDepth.DEPTH_4_BIT),
        ("tmux-256color", {}, ColorDepth.DEPTH_8_BIT),
        ("xterm-kitty", {}, ColorDepth.DEPTH_24_BIT),
        ("xterm-256color", {b"COLORTERM": b"truecolor"}, ColorDepth.DEPTH_24_BIT),
        ("xterm-kitty", {b"NO_COLOR": b"1"}, ColorDepth.DEPTH_1_BIT),
    ],
)
def test_colours_follow_what_the_visitor_says_of_their_terminal(term, environment, depth):
    assert colours_of(term, environment) == depth
