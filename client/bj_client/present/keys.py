"""Which key means what, in the full screen and on the page alike, and the help that lists them."""

from collections.abc import Sequence

from bj_protocol.view import Seat

#: The key of each choice that a prompt can offer, by the choice's id. The moves come first.
KEYS = {
    **{"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r"},
    **{"insure": "y", "decline": "n", "ace_1": "1", "ace_11": "11"},
    **{"odds": "o", "take_back": "u", "new_game": "n", "sit": "enter", "start": "g", "yes": "y", "no": "n"},
    **{
        "join": "j",
        "stay": "j",
        "ignore": "i",
        "go_back": "b",
        "rethink": "u",
        "admit": "f",
        **{"practice": "p", "next": "enter", "chart": "c", "counting": "k", "hands": "k", "done": "x"},
        "perfect_pairs": "x",
        "twenty_one_plus_three": "v",
    },
}
#: These open the field for chat and commands, with this text in it.
OPEN_FIELD = {"t": "", "/": "/"}
QUIT = "q"
_ANYWHERE = {"l": "/standings", "m": "/me", "c": "/theme", "?": "/help", QUIT: "/quit"}
_NEVER_IN_AMOUNTS = (
    "hit",
    "stand",
    "double",
    "split",
    "surrender",
    "yes",
    "no",
    "odds",
    "take_back",
    "start",
)
#: Any other key begins an amount, so that nothing typed before Enter is passed over.
RESERVED = "".join([*(KEYS[choice] for choice in _NEVER_IN_AMOUNTS), *OPEN_FIELD, *_ANYWHERE, "z", " "])

Row = tuple[str, str]


def shortcuts(seat: Seat | None, *, at_table: bool) -> dict[str, str]:
    """The slash command that each key stands for."""
    if not at_table:
        return _ANYWHERE | {"o": "/open"}
    sitting = {"z": "/sit" if seat.sitting_out else "/sitout"} if seat else {}
    return _ANYWHERE | sitting | {KEYS["odds"]: "/odds", "escape": "/tables"}


def key_help(*, betting: Sequence[Row] = (), own: Sequence[Row], skip: str) -> list[Row]:
    """The shared keys, among a front end's `own` and those that it has for `betting`."""
    return [
        ("digits, Enter", "Bet: 25, 1k, 50% or all. Enter alone repeats your last bet"),
        ("↑ ↓", "Raise or lower the amount"),
        *betting,
        ("U", "Take your bet back, until the deal"),
        ("X V", "Step the side bets, where the table has them"),
        ("H S D P R", "Hit, stand, double, split, surrender"),
        ("Y N", "Take or decline insurance, or even money"),
        ("1 or 11, Enter", "Pick an ace's value, where the table lets you"),
        ("a number, N", "In a show: play your trick on that hand, after Enter; not now"),
        ("P", "In a show's waiting room, practise a hand"),
        ("O", "A hint, with the odds of each move"),
        ("Z", "Sit out, or come back"),
        ("J I", "Join the table that the host has called you to; ignore the call"),
        ("G B", "Start a show or a tournament, or play it again; go back to the main table"),
        ("F I", "As the host, let in a friend who asks for their name; ignore them"),
        ("L M", "The standings; your own page"),
        *own,
        ("Esc Q", "Back to the lobby; leave the game"),
        (skip, "Skip ahead while cards are dealt"),
    ]
