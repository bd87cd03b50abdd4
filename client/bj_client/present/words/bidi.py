"""Keeping right-to-left words in their place, so that they do not carry the figures beside them along."""

import re

_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_WORDS = f"{_RIGHT_TO_LEFT}+(?:[ '’\"_.\u200c\u200d-]+{_RIGHT_TO_LEFT}+)*"
# What is isolated already is left alone, and so is a link.
_RUN = re.compile(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}?|://\\S*|({_WORDS})")


def isolate_names(text: str) -> str:
    """Isolate each right-to-left name in a sentence of ours."""
    return _RUN.sub(lambda run: f"{_OPEN}{run[0]}{_CLOSE}" if run[1] else run[0], text)


def isolate_whole(text: str) -> str:
    """Isolate a line that a player wrote, so that it keeps its own direction."""
    return f"{_OPEN}{text}{_CLOSE}" if re.search(_RIGHT_TO_LEFT, text) else text
