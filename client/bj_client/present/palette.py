"""The colours of players and of chips, and the players' animals, which every front end draws from."""

from typing import NamedTuple


class Colour(NamedTuple):
    #: For a dark ground, and for a light one.
    bright: str
    deep: str
    #: A player's, so that they are known by sight with no colour vision.
    animal: str = ""


#: From the colour 1 up.
PLAYERS = (
    Colour("#ff8fa3", "#c2274b", "🐰"),
    Colour("#6cc4ff", "#0b6fb8", "🐳"),
    Colour("#ffb057", "#a85500", "🦊"),
    Colour("#c9a0ff", "#7a3fc4", "🐙"),
    Colour("#b6e85f", "#4f7500", "🐸"),
    Colour("#5fe6d4", "#00776b", "🐢"),
    Colour("#fff07a", "#7d6c00", "🐝"),
    Colour("#ff9bee", "#b0269a", "🦄"),
    Colour("#9fb0ff", "#3f51c9", "🦋"),
    Colour("#e3c3a0", "#7d5a36", "🦉"),
    Colour("#ff8466", "#b8300f", "🦀"),
    Colour("#f2f2f2", "#262626", "🐼"),
    Colour("#e8c23a", "#805c00", "🦁"),
    Colour("#62dd7f", "#14722e", "🐊"),
    Colour("#aebdc8", "#4d5f6d", "🐘"),
    Colour("#b4f0ff", "#00647f", "🐧"),
)

#: By value. A terminal draws a chip in its bright shade, and a page in its deep one.
CHIPS = {
    1: Colour("#ffffff", "#f1ede0"),
    5: Colour("#f03c3c", "#c8202b"),
    25: Colour("#3c8cff", "#1b5fb5"),
    100: Colour("#000000", "#1b1d22"),
    500: Colour("#af5fff", "#6b35a3"),
    1000: Colour("#eab72c", "#eab72c"),
    5000: Colour("#c07838", "#8a4a22"),
    25_000: Colour("#00afaf", "#0b7f86"),
    100_000: Colour("#ff5faf", "#b3266f"),
    1_000_000: Colour("#c07838", "#8a4a22"),
}


def animal_of(colour: int) -> str:
    """Colour 0 is none."""
    return PLAYERS[colour - 1].animal if colour else ""
