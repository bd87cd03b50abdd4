"""The six reactions."""

from bj_protocol.errors import Refusal

#: Each emoji, and the word that may be typed for it.
REACTIONS = {"👍": "cheer", "😂": "laugh", "😱": "gasp", "🔥": "fire", "😭": "cry", "🤞": "luck"}
# A keyboard may add a skin tone, or ask for the coloured form.
_TRIMMINGS = dict.fromkeys([0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)])


def check_reaction(given: str) -> str:
    """The emoji that is meant by an emoji or its word. Raises `Refusal`."""
    plain = given.translate(_TRIMMINGS).strip(" :.!").lower()
    for emoji, word in REACTIONS.items():
        if plain in (emoji, word):
            return emoji
    choices = ", ".join(f"{word} {emoji}" for emoji, word in REACTIONS.items())
    raise Refusal("bad_reaction", f"The reactions are {choices}.")
