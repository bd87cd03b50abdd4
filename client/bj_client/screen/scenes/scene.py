"""What every scene is."""

from typing import Protocol

from bj_client.screen.draw.bars import Key
from bj_client.screen.draw.canvas import Canvas

BACK = Key("escape", "back")
HELP = Key("?", "help")

#: How far each key moves through a list.
STEPS = {"up": -1, "down": 1, "wheel-up": -1, "wheel-down": 1, "pageup": -10, "pagedown": 10}


class Scene(Protocol):
    """A scene draws the whole screen. The row above its keys may be taken by a message."""

    def draw(self, canvas: Canvas) -> None: ...

    def press(self, key: str) -> bool:
        """Returns whether the scene had a use for the key."""


def window_start(cursor: int, count: int, rows: int) -> int:
    """The first of `count` items to show in `rows`, keeping the cursor near the middle."""
    return max(0, min(cursor - rows // 2, count - rows))
