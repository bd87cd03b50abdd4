"""Stepping through past rounds, card by card, on the same felt as the game."""

from collections.abc import Callable

from bj_client.present.pages.replay import Replay, caption
from bj_client.present.words.results import tone_of
from bj_client.screen.draw.bars import Key, draw_keys, draw_top
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.felt.felt import draw_felt
from bj_client.screen.felt.labels import Felt
from bj_client.screen.scenes.scene import BACK
from bj_client.session.history import History
from bj_client.session.tasks import Tasks
from bj_client.terminal.lines import wrap


class HistoryScene:
    def __init__(
        self, me: str, tasks: Tasks, history: History, replay: Replay, type_line: Callable[[str], None]
    ) -> None:
        self._me, self._tasks, self._history, self._type_line = me, tasks, history, type_line
        self._open(replay)

    def _open(self, replay: Replay) -> None:
        self._replay, self._views = replay, replay.views()
        self._step = len(self._views) - 1

    async def _go(self, back: int) -> None:
        self._open(await self._history.replay(back))

    def press(self, key: str) -> bool:
        replay = self._replay
        if key in ("left", "right", " "):
            self._step = (self._step + (-1 if key == "left" else 1)) % len(self._views)
        elif (key == "up" and replay.has_older) or (key == "down" and replay.back > 1):
            self._tasks.do(self._go(replay.back + (1 if key == "up" else -1)))
        elif key.lower() == "e":
            self._type_line("/export blackjack-rounds.csv")
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        replay, view, me = self._replay, self._views[self._step], self._me
        draw_top(canvas, [("title", "History")], replay.facts, [("dim", f"{replay.back} of {replay.known}")])
        last = self._step == len(self._views) - 1
        keys = [Key("right", "replay" if last else "next", "→"), Key("left", "back", "←")]
        keys += [Key("up", "older", "↑"), Key("down", "newer", "↓")]
        draw_keys(canvas, keys, [Key("e", "export"), BACK._replace(label="close")])
        draw_felt(canvas, Box(0, 1, canvas.width, canvas.keys_top - 3), Felt(view, me))
        text, net = caption(view, me)
        line = [("dim", f"{self._step + 1}/{len(self._views)}  "), (tone_of(net), text)]
        for y, part in enumerate(wrap(line, max(8, canvas.width - 2))[:2], canvas.keys_top - 2):
            canvas.write(1, y, part)
