"""The table: what the player may do now, and what each key does about it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from bj_client.app.coaching import Hint
from bj_client.present.rule_words import bet_range
from bj_client.present.words import MOVES, ace_busts, card_text, move_name, total_text
from bj_client.screen.draw.bars import Key, draw_keys
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.felt import draw_felt
from bj_client.screen.draw.labels import Felt, clock, fitted, joined
from bj_client.screen.draw.table_bars import draw_table_top, hint_line, waiting_line
from bj_client.screen.key_guard import NUMBER_KEYS
from bj_client.screen.scenes.scene import HELP, Scene
from bj_client.terminal.lines import Line, wrap
from bj_protocol.chips import CHIP, count_chips, format_chips
from bj_protocol.errors import Refusal
from bj_protocol.hand import ACE_MOVES, Hand
from bj_protocol.view import Decision, Phase, Seat, View

if TYPE_CHECKING:
    from bj_client.screen.screen import Screen

KEY_HELP = [
    ("digits, Enter", "Bet. Enter alone repeats your last bet"),
    ("H S D P R", "Hit, stand, double, split, surrender"),
    ("Y N", "Take or decline insurance"),
    ("1 or 11, Enter", "Pick an ace's value, where the table lets you"),
    ("O", "The odds of each move"),
    ("T", "Chat. PgUp and PgDn scroll back"),
    ("/", "Type a command; Tab completes it"),
    ("Z", "Sit out, or come back"),
    ("L M", "The standings; your own page"),
    ("C", "Switch the colours"),
    ("Esc Q", "Back to the lobby; leave the game"),
    ("any key", "Skip ahead while cards are dealt"),
]

_MOVE_OF_KEY = {key: move for move, (key, _) in MOVES.items()}
_SCROLLS = {"pageup": 3, "pagedown": -3, "wheel-up": 1, "wheel-down": -1}
_OTHER_KEYS = [Key("escape", "lobby"), Key("t", "chat"), HELP, Key("q", "leave")]


class TableScene(Scene):
    """One for each stay at a table. `view` is the stage's, so it holds only what has been shown."""

    def __init__(self, screen: Screen, view: View) -> None:
        super().__init__(screen)
        self.view = view
        self.last_bet = 0
        self.last_round: Line = []
        self.shoe_mark: Line = []
        self.hint: Hint | None = None
        #: A bet or an ace's value, as far as it is typed.
        self.entry = ""
        self._client = screen.session.client

    @property
    def _seat(self) -> Seat | None:
        seat = self.view.seats.get(self._client.name)
        return None if seat is None or seat.left else seat

    @property
    def decision(self) -> Decision | None:
        """The player's turn, once it has been shown and for as long as it is open."""
        shown, live = self.view.turns.get(self._client.name), self._client.decision
        return shown if shown and live and shown.turn == live.turn else None

    @property
    def _may_bet(self) -> bool:
        seat, view = self._seat, self.view
        open_now = view.phase == Phase.BETTING and self._client.connected and not self.screen.stage.busy
        return bool(open_now and seat and seat.balance + seat.bet >= view.settings.min_bet)

    @property
    def _repeatable(self) -> bool:
        return bool(self._client.can_bet and (seat := self._seat) and 0 < self.last_bet <= seat.balance)

    @property
    def _awaits_start(self) -> bool:
        return bool(self.view.settings.tournament_rounds and not self.view.tournament)

    @property
    def _seat_is_free(self) -> bool:
        view = self.view
        return self._client.name in view.seats or not (view.is_full or view.tournament)

    # Keys

    def press(self, key: str) -> None:
        screen, key = self.screen, key.lower()
        decision, seat = self.decision, self._seat
        if key in _SCROLLS:
            screen.log.scroll(_SCROLLS[key])
        elif key == "t":
            screen.type_line()
        elif screen.stage.busy and key not in ("/", "?") and not decision:
            screen.stage.skip()
            screen.slips.note_skip()
        elif screen.slips.torn_number:
            screen.complain("Your first key only skipped ahead. Type the number again.")
        elif not (self._press_move(key, decision, seat) if decision and seat else self._press_bet(key)):
            self._press_other(key, seat)

    def _press_other(self, key: str, seat: Seat | None) -> None:
        screen, client = self.screen, self._client
        if key == "o":
            screen.do(screen.show_odds())
        elif key == "n" and client.game_over:
            screen.do(client.new_game())
        elif key == "enter" and seat is None and self._seat_is_free:
            screen.do(client.join(self.view.table))
        elif key == "g" and self._awaits_start:
            screen.do(client.start_tournament())
        elif key == "z" and seat:
            screen.do(client.sit_out(not seat.sitting_out))
        elif key == "escape":
            screen.leave_table()
        else:
            screen.press_anywhere(key)

    def _type(self, key: str) -> bool:
        if key in ("backspace", "escape") and self.entry:
            self.entry = self.entry[:-1] if key == "backspace" else ""
        elif key in NUMBER_KEYS:
            self.entry = (self.entry + key)[:10]
        else:
            return False
        return True

    def _press_bet(self, key: str) -> bool:
        if not self._may_bet:
            return False
        if key != "enter":
            return self._type(key)
        entry, self.entry = self.entry, ""
        if re.fullmatch(r"[0-9]+", entry):
            self.screen.do(self._client.bet(int(entry) * CHIP, self.view.round))
        elif entry:
            self.screen.complain(f"Bets are whole chips, {bet_range(self.view.settings)}.")
        elif self._repeatable:
            if not self.screen.slips.doubled_enter:
                self.screen.do(self._client.bet(self.last_bet, self.view.round))
        elif self._seat and not self._seat.bet:
            self.screen.complain("Type the chips to bet, then press Enter.")
        return True

    def _press_move(self, key: str, decision: Decision, seat: Seat) -> bool:
        # An ace's value waits for Enter, or the first 1 of 11 would choose 1.
        if ACE_MOVES[0] in decision.options:
            if self._type(key):
                return True
            if key == "enter":
                key, self.entry = f"ace_{self.entry}", ""
                if key not in decision.options:
                    self.screen.complain("Type 1 or 11, then press Enter.")
        else:
            key = _MOVE_OF_KEY.get(key, key)
        if key in decision.options:
            self._play(key, decision, seat.hands[decision.hand])
        return key in decision.options

    def _play(self, move: str, decision: Decision, hand: Hand) -> None:
        def act() -> None:
            self.screen.do(self._client.act(move, decision.turn))

        if move == "surrender":
            question = f"Surrender, and lose {count_chips(hand.stake // 2)}?"
        elif move == "ace_11" and ace_busts(hand, move):
            question = f"As 11 you bust with {hand.total + 10}. Do it anyway?"
        else:
            act()
            return
        self.screen.confirm(question, act, lambda: self.decision == decision)

    async def fetch_hint(self) -> None:
        if self.screen.session.has_coach and self.decision is None:
            raise Refusal("no_turn", "The odds are for your own turn.")
        self.hint = await self.screen.session.odds()

    # Drawing

    def felt(self) -> Felt:
        return Felt(self.view, self._client.name, self.screen.seconds_left, newcomer=not self.last_bet)

    def draw(self, canvas: Canvas) -> None:
        height, width, felt = canvas.height, canvas.width - 2, self.felt()
        top = int(height >= 7)
        log_rows = 0 if height < 13 else 1 if height < 19 else 2 if height < 24 else min(5, height // 8)
        # Under the log come the rows for the last result, for what to do now, and for the keys.
        panel = log_rows + (3 if height >= 9 else 2 if height >= 4 else 1)
        if top:
            draw_table_top(canvas, self.view, self.shoe_mark, self._client.latency)
        draw_felt(canvas, Box(0, top, canvas.width, height - top - panel), felt)

        decision = self.decision
        hinted = self.hint and decision and self.hint.turn == decision.turn
        news = wrap(hint_line(self.hint), width) if self.hint and hinted else [fitted(self.last_round, width)]
        lines = [*self.screen.log.lines(width, log_rows), *news]
        for y, line in zip(
            range(height - 3, height - panel - 1 - bool(hinted), -1), lines[::-1], strict=False
        ):
            canvas.fill(Box(0, y, canvas.width), "room")
            canvas.write(1, y, line)
        prompt, keys = self._prompt(felt)
        if panel > 1:
            canvas.write(1, height - 2, prompt)
        draw_keys(canvas, keys, _OTHER_KEYS)

    def _prompt(self, felt: Felt) -> tuple[Line, list[Key]]:
        """What the player is asked now, and the keys that answer it."""
        view, seat, decision = self.view, self._seat, self.decision
        if decision and seat:
            return self._turn_prompt(felt, decision, seat)
        if self.screen.stage.busy or not self._client.connected:
            return [], []
        if self._client.game_over:
            return [("alarm", " GAME OVER "), ("", " You are out of chips.")], [Key("n", "new game")]
        if seat is None:
            keys = [Key("enter", "take a seat")] * self._seat_is_free
            return joined([("key", " WATCHING ")], waiting_line(felt), by="  "), keys
        if self._awaits_start:
            if len(view.seats) < 2:
                return [("dim", "The tournament needs a second player.")], []
            ready = "Play again" if view.podium else "Start"
            return [("", f"{ready} when everyone is seated.")], [Key("g", "start the tournament")]
        if self._may_bet and (self.entry or not seat.bet):
            return self._bet_prompt(felt, seat)
        if view.phase == Phase.BETTING and not seat.bet:
            return [("lose", f"The smallest bet here is {count_chips(view.settings.min_bet)}.")], []
        return waiting_line(felt), []

    def _bet_prompt(self, felt: Felt, seat: Seat) -> tuple[Line, list[Key]]:
        keys = [Key("", "amount", "0-9")]
        if self.entry or self._repeatable:
            keys.append(Key("enter", f"bet {self.entry or f'{format_chips(self.last_bet)} again'}"))
        settings = self.view.settings
        limits = f", bets {bet_range(settings)}" * bool(settings.max_bet or settings.min_bet > CHIP)
        have = [("dim", "of "), ("chips", count_chips(seat.balance + seat.bet)), ("dim", limits)]
        badge = ("key", " SITTING OUT ") if seat.sitting_out else ("badge", " YOUR BET ")
        return joined([badge, ("strong", f" {self.entry}_")], have, clock(felt, 10), by="  "), keys

    def _turn_prompt(self, felt: Felt, decision: Decision, seat: Seat) -> tuple[Line, list[Key]]:
        hand, options = seat.hands[decision.hand], decision.options
        keys = [Key(MOVES[move][0], move_name(move)) for move in options if move in MOVES]
        if "insure" in options:
            text = f"Insure for {format_chips(seat.bet // 2)} against her blackjack?"
        elif ACE_MOVES[0] in options:
            ace = [card for card in hand.cards if card[0] == "A"][len(hand.aces)]
            text = f"Your ace {card_text(ace)}: 1 or 11? {self.entry}_"
            keys = []
            for move, total in zip(ACE_MOVES, (hand.total, hand.total + 10), strict=True):
                label = "busts" if ace_busts(hand, move) else f"makes {total}"
                keys.append(Key(move, label, f"{move.removeprefix('ace_')} Enter"))
        else:
            which = f"Hand {decision.hand + 1} of {len(seat.hands)}: " * (len(seat.hands) > 1)
            text = f"{which}{total_text(hand, self.view.rules)}"
        keys += [Key("o", "odds")] * self.view.settings.coach
        return joined([("badge", " YOUR TURN "), ("strong", f" {text}")], clock(felt, 10), by="  "), keys
