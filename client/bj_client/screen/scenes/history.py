"""Stepping through past rounds, card by card, on the same felt as the game."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING

from bj_client.present.words import MOVES, card_text, move_name, result_text
from bj_client.screen.draw.bars import Key, draw_keys, draw_top
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.felt import draw_felt
from bj_client.screen.draw.labels import Felt
from bj_client.screen.scenes.scene import BACK, Scene
from bj_client.terminal.lines import SAID, Line
from bj_client.terminal.page_layout import gain_style, when
from bj_protocol import events as ev
from bj_protocol.cards import VALUE
from bj_protocol.errors import Refusal
from bj_protocol.fold import COIN, FACE_DOWN
from bj_protocol.record import views_of
from bj_protocol.view import View

if TYPE_CHECKING:
    from bj_client.screen.screen import Screen


class HistoryScene(Scene):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._rounds: list[ev.PastRound] = []
        self._more: int | None = None
        self._index = self._step = 0
        self._views: list[View] = []
        self._loading = False

    async def go_back(self, rounds: int) -> None:
        """Show how an earlier or later round ended. Older ones are fetched as they are wanted."""
        index = self._index + rounds
        if self._loading:
            return
        self._loading = True
        try:
            while index >= len(self._rounds):
                if self._rounds and self._more is None:
                    break
                page = await self.screen.session.client.history(self._more)
                self._rounds += page.rounds
                stuck, self._more = page.more == self._more, page.more
                if stuck or page.more is None:
                    break
        finally:
            self._loading = False
        if not self._rounds:
            raise Refusal("no_history", "You have not played a round yet.")
        self._index = max(0, min(index, len(self._rounds) - 1))
        self._views = [copy.deepcopy(view) for view in views_of(self._rounds[self._index].record)]
        self._step = len(self._views) - 1

    def press(self, key: str) -> None:
        key = key.lower()
        if key in ("left", "right", " "):
            self._step = (self._step + (-1 if key == "left" else 1)) % len(self._views)
        elif key in ("up", "down"):
            self.screen.do(self.go_back(1 if key == "up" else -1))
        elif key == "e":
            self.screen.type_line("/export blackjack-rounds.csv")
        elif key in ("escape", "enter", "q"):
            self.screen.close_page()

    def draw(self, canvas: Canvas) -> None:
        past, view, me = self._rounds[self._index], self._views[self._step], self.screen.session.client.name
        facts = [past.record.table, f"round {past.record.round}", when(past.at)]
        count = f"{len(self._rounds)}{'+' * (self._more is not None)}"
        draw_top(canvas, [("title", "History")], facts, [("dim", f"{self._index + 1} of {count}")])
        draw_felt(canvas, Box(0, 1, canvas.width, canvas.height - 4), Felt(view, me))
        step = ("dim", f"{self._step + 1}/{len(self._views)}  ")
        canvas.write(1, canvas.height - 3, [step, *_caption(view, me)])
        last = self._step == len(self._views) - 1
        keys = [Key("right", "replay" if last else "next", "→"), Key("left", "back", "←")]
        keys += [Key("up", "older", "↑"), Key("down", "newer", "↓")]
        draw_keys(canvas, keys, [Key("e", "export"), BACK._replace(label="close")])


def _caption(view: View, me: str) -> Line:
    if (seat := view.seats.get(me)) and seat.result:
        text = result_text(seat.result, seat.hands, view.deal.dealer, view.rules)
        return [(gain_style(seat.result.net), f"{text[0].upper()}{text[1:]}.")]
    if not view.deal.steps:
        return [("", "The bets are down.")]
    number, _, what = view.deal.steps[-1]
    who = next((seat.name for seat in view.seats.values() if seat.number == number), "The dealer")
    if what in VALUE:
        did = f" gets {card_text(what)}."
    elif what.startswith(COIN):
        did = f"'s coin makes her ace {what.removeprefix(COIN)}."
    elif number or what in MOVES:
        did = f": {move_name(what)}."
    else:
        did = " gets a card face down." if what == FACE_DOWN else " looks, and has no blackjack."
    return [(SAID, who), ("", did)]
