"""Letters three rows high, for an amount on a banner and the rank of a large card."""

from functools import lru_cache

# Five rows of dots each.
_DOTS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "+": "... .#. ### .#. ...",
    "-": "... ... ### ... ...",
    ".": ". . . . #",
    "A": ".##. #..# #### #..# #..#",
    "J": "..## ...# ...# #..# .##.",
    "Q": ".##. #..# #..# #.#. .#.#",
    "K": "#..# #.#. ##.. #.#. #..#",
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@lru_cache(maxsize=64)
def large_letters(text: str, scale: int = 1) -> tuple[str, ...]:
    """Text in three rows, or five at a `scale` of 2. A dot is half a cell, which is about square."""
    dots = [".".join(row) for row in zip(*(_DOTS[letter].split() for letter in text), strict=True)]
    dots = ["".join(dot * scale for dot in row) for row in dots for _ in range(scale)]
    dots += ["." * len(dots[0])] * (len(dots) % 2)
    return tuple(
        "".join(_HALVES[upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(dots[::2], dots[1::2], strict=True)
    )
