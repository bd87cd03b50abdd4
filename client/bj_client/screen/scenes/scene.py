"""What every scene is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from bj_client.screen.draw.bars import Key
from bj_client.screen.draw.canvas import Canvas

if TYPE_CHECKING:
    from bj_client.screen.screen import Screen

BACK = Key("escape", "back")
HELP = Key("?", "help")

#: How far each key moves through a list.
STEPS = {"up": -1, "down": 1, "wheel-up": -1, "wheel-down": 1, "pageup": -10, "pagedown": 10}


class Scene(ABC):
    """It draws all of the screen. The row above its keys may be taken by the screen's own messages."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...


def window_start(cursor: int, count: int, rows: int) -> int:
    """The first of `count` items to show in `rows`, keeping the cursor near the middle."""
    return max(0, min(cursor - rows // 2, count - rows))
