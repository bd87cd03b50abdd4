"""The table's scene: how the felt, the log, the prompt and the keys share the screen."""

from collections.abc import Callable

from bj_client.happenings import Happening
from bj_client.present.bets import side_stakes
from bj_client.present.bets.amounts import preview
from bj_client.present.bets.behind import may_back
from bj_client.present.felt import is_crowded
from bj_client.present.pages.blocks import Hint
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.prompts.table_prompt import NEW_GAME
from bj_client.present.prompts.turn_prompt import TOO_FEW_CHIPS
from bj_client.present.words.results import gain_text, tone_of
from bj_client.screen.buzz import Buzz, face_of
from bj_client.screen.draw.bars import Key, draw_keys, keys_of
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.felt.felt import draw_felt
from bj_client.screen.felt.labels import Felt
from bj_client.screen.felt.table_bars import draw_table_top, hint_lines, list_lines, prompt_lines
from bj_client.screen.log import Log
from bj_client.screen.scenes.scene import BACK, HELP
from bj_client.screen.scenes.table_keys import PICKS, REACT, TableKeys
from bj_client.session.session import Session
from bj_client.terminal.lines import Line, fitted
from bj_protocol import events as ev
from bj_protocol.chips import format_chips

#: A lower terminal has no top bar.
TOP_BAR_FROM = 7
_LEAST_FELT = 8
_LAST = "Last round: "
_SCROLLS = {"pageup": 3, "pagedown": -3, "wheel-up": 1, "wheel-down": -1}
_OTHER_KEYS = [Key("escape", "lobby"), Key(REACT, "react"), Key("t", "chat"), HELP, Key("q", "leave")]
_BET_BEHIND = Key("/", "bet behind", "/back")


class TableScene:
    """Each stay at a table has a scene. `view` is the paced one, so it holds only what has been shown."""

    def __init__(
        self, session: Session, keys: TableKeys, log: Log, buzz: Buzz, ring: Callable[[], None]
    ) -> None:
        client, presenter = session.client, session.presenter
        assert presenter.view is not None
        self.view, self.keys, self.buzz = presenter.view, keys, buzz
        self.hint: Hint | None = None
        self._client, self._presenter, self._coaching = client, presenter, session.coaching
        self._log, self._ring, self._me = log, ring, client.name
        #: The bell rings when play comes round to the player, not for each of their own moves in a row.
        self._rung_for: tuple[int, bool] | None = None

    def follow(self, event: Happening) -> None:
        match event:
            case ev.Snapshot() | ev.RoundStarted() | ev.Acted(name=self._me) | ev.Unseated(name=self._me):
                self.view = event.view if isinstance(event, ev.Snapshot) else self.view
                self.keys.drop_entry()
            case ev.Settled() if not self._presenter.prompt.stakes:
                self.keys.drop_entry()
            case ev.Turn(name=self._me) if len(self.view.seats) > 1:
                moment = self.view.round, "decline" in event.options
                if moment != self._rung_for:
                    self._rung_for = moment
                    self._ring()

    def press(self, key: str) -> bool:
        if key in _SCROLLS:
            self._log.scroll(_SCROLLS[key])
            return True
        return self.keys.press(key)

    def paste(self, text: str) -> None:
        self.keys.paste(text)

    @property
    def felt(self) -> Felt:
        shown = self._presenter
        return Felt(self.view, self._me, shown.seconds_left, shown.newcomer, shown.wish)

    def draw(self, canvas: Canvas) -> None:
        height, width, shown = canvas.height, canvas.width - 2, self._presenter
        felt = self.felt._replace(faces=self.buzz.faces(canvas))
        top = int(height >= TOP_BAR_FROM)
        log_rows = (
            0
            if height < 13
            else 1
            if height < 19
            else 2
            if height < 24 or (height < 32 and is_crowded(self.view))
            else min(5, height // 8)
        )
        # Under the log come the rows for the last result, for what to do now, and for the keys.
        panel = log_rows + (3 if height >= 9 else 2 if height >= 4 else 1)
        if top:
            count = self._coaching.count_on_show
            draw_table_top(canvas, self.view, shown.verdict, self._client.latency, count)

        prompt = shown.prompt
        self._draw_keys(canvas, prompt)
        # More rows for the keys or the prompt come out of the log, so that the felt stays still.
        asking = prompt_lines(felt, prompt, self.keys.entry, width, shown.own_chips)[: min(2, panel - 1)]
        canvas.prompt_top = canvas.keys_top - len(asking)
        if prompt.stakes:
            canvas.dial = Box(0, canvas.prompt_top, canvas.width, height - canvas.prompt_top)
        spare = canvas.prompt_top - (height - panel)
        last = [fitted(self._last_round(width), width)] if spare > min(1, log_rows) else []
        advice = self._advice(prompt, width, max(spare, canvas.prompt_top - top - _LEAST_FELT))
        felt_bottom = min(height - panel, canvas.prompt_top - len(advice))
        draw_felt(canvas, Box(0, top, canvas.width, felt_bottom - top), felt)
        news = advice or last
        log = self._log.lines_with(self.buzz.from_watchers(felt), width, max(0, spare - len(last)))
        lines = [*log[max(0, len(log) + len(news) - spare) :], *news, *asking]
        for y, line in enumerate(lines, canvas.keys_top - len(lines)):
            canvas.fill(Box(0, y, canvas.width), "room")
            canvas.write(1, y, line)

    def _draw_keys(self, canvas: Canvas, prompt: Prompt) -> None:
        if self.keys.is_picking:
            picks = [Key(key, face_of(emoji, canvas)) for key, emoji in PICKS.items()]
            draw_keys(canvas, picks, [BACK._replace(label="close")])
            return
        keys = [*self._bet_keys(prompt), *keys_of(prompt)]
        keys += [Key(move.key, f"{move.label}: {TOO_FEW_CHIPS}") for move in prompt.unaffordable]
        if not self._presenter.seat and NEW_GAME not in prompt.choices and may_back(self.view, self._me):
            keys.append(_BET_BEHIND)
        draw_keys(canvas, keys, [key for key in _OTHER_KEYS if key.key != REACT or self.keys.can_react])

    def _advice(self, prompt: Prompt, width: int, rows: int) -> list[Line]:
        """A tip that the player did not ask for gives way to the cards."""
        if lines := list_lines(prompt, self.keys.entry, width):
            return lines
        if self.hint is None or (prompt.topic, prompt.number) != (Topic.MOVE, self.hint.turn):
            return []
        lines = hint_lines(self.hint, width)
        if self.hint.best:
            return lines[: max(rows, 2)]
        return lines if len(lines) <= rows else []

    def _last_round(self, width: int) -> Line:
        """Where there is no room for the reasons, the amount stays."""
        if not (last := self._presenter.last_round):
            return []
        text = last[0] if len(_LAST + last[0]) <= width else f"you {gain_text(last[1], 'broke even')}"
        return [("dim", _LAST), (tone_of(last[1]), text)]

    def _bet_keys(self, prompt: Prompt) -> list[Key]:
        if not prompt.stakes:
            return []
        # These come first, so that they stay under the mouse as the amount changes.
        keys = [Key("up", "more", "↑"), Key("down", "less", "↓")]
        keys += [Key(side.key, f"{side.label}: {side.note}") for side in prompt.sides]
        if amount := preview(self.keys.entry, prompt.stakes)[0]:
            sides = side_stakes.on_top(self._presenter.side_bets, amount, prompt.stakes)
            more = sides or ("" if self.keys.entry else " again")
            return [*keys, Key("enter", f"bet {format_chips(amount)}{more}")]
        return [*keys, Key("", "amount", "0-9")]
