"""Plain mode's `Front`: it acts on each answer, and shows what the slash commands ask for."""

from collections.abc import Callable

from bj_client.app.session import Session
from bj_client.app.slash import run_slash
from bj_client.plain.console import Console, Leaving
from bj_client.plain.dialogue import Dialogue, as_command
from bj_client.plain.transcript import Story
from bj_client.present.answers import read_bet, read_move, read_yes_no
from bj_client.present.prompt import Question, Topic, due_question
from bj_client.present.replay import past_round
from bj_client.present.words import ace_busts, move_name
from bj_client.terminal import page_layout as pages
from bj_protocol import events as ev
from bj_protocol.chips import count_chips
from bj_protocol.errors import Refusal
from bj_protocol.rules import PRESETS
from bj_protocol.text import name_key
from bj_protocol.view import Phase, Seat, View

_NOT_ASKED = {
    Topic.LAPSED: "That came after its question had lapsed, so it was not played.",
    Topic.OFFLINE: "The connection is down, so that was not played.",
    Topic.WAITING: "The others are playing; your question will come. /say TEXT chats.",
    Topic.WATCHING: "You are watching. /sit takes a free seat, /say TEXT chats, and q leaves.",
    Topic.TOO_FEW_CHIPS: "You cannot cover this table's smallest bet. /tables lists the others.",
    Topic.BEFORE_TOURNAMENT: "The tournament has not begun. /start begins it, and /say TEXT chats.",
    Topic.AFTER_TOURNAMENT: "The tournament is over. /start begins another, and q leaves.",
}


class PlainFront:
    def __init__(self, session: Session, console: Console, story: Story) -> None:
        self.session = session
        self._client = session.client
        self._console = console
        self._story = story
        self._dialogue = Dialogue(console, story)

    async def play(self) -> None:
        """Raises `Leaving` when the player goes, and `Refusal` if the table they named cannot be joined."""
        if table := await self.session.first_table():
            await self.go_to(table, watch=self.session.launch.watch)
        else:
            await self.go_to_lobby()
        while True:
            question, line = await self._dialogue.ask(lambda: due_question(self._story, self.session))
            await self._take(question, line)

    async def _take(self, question: Question, line: str) -> None:
        try:
            if command := as_command(line):
                await run_slash(self, command)
            elif question.topic not in _NOT_ASKED:
                await self._act_on(question, line)
            elif line.strip():
                self._console.say(_NOT_ASKED[question.topic])
        except Refusal as refusal:
            self.tell(refusal.message)

    async def _act_on(self, question: Question, line: str) -> None:
        view, seat = self._story.view, self._story.seat
        if view is None or seat is None:
            if table := line.strip() or self.session.likeliest_table:
                await self.go_to(table, watch=self.session.launch.watch)
        elif question.topic == Topic.MOVE:
            await self._move(read_move(line, view, seat.name), view, seat)
        elif question.topic in (Topic.BET, Topic.SITTING_OUT):
            await self._bet(read_bet(line, view.settings, seat.balance, self._story.last_bet), view)
        elif not read_yes_no(line):
            raise Leaving
        elif question.topic == Topic.NEW_GAME:
            await self._client.new_game()
        else:
            self._story.between_rounds = False
            self._console.say("" if view.phase == Phase.BETTING else "You can bet once this round is over.")

    async def _bet(self, amount: int, view: View) -> None:
        if self._client.can_bet:
            await self._client.bet(amount, view.round)
        else:
            await self._client.sit_out(False)
            self._console.say("Cards are out, so that bet was not placed. You are in from the next round.")

    async def _move(self, move: str, view: View, seat: Seat) -> None:
        decision = view.turns[seat.name]
        hand, doubt = seat.hands[decision.hand], ""
        if move == "surrender":
            doubt = f"Give up this hand, and lose {count_chips(hand.stake // 2)}?"
        elif move == "ace_11" and ace_busts(hand, move) and not ace_busts(hand, "ace_1"):
            doubt = f"That makes {hand.total + 10}, and you lose. Count it as 11 all the same?"
        if not doubt or await self._is_sure(doubt, lambda: self._client.decision == decision):
            await self._client.act(move, decision.turn)

    async def _is_sure(self, doubt: str, stands: Callable[[], bool] = lambda: True) -> bool:
        """Ask a person first, for as long as the question `stands`. A pipe means what it says."""
        sure = Question(Topic.SURE, f"{doubt} (yes/no)")
        while self._console.person:
            question, line = await self._dialogue.ask(lambda: sure if stands() else Question(Topic.OFFLINE))
            if question is sure and not as_command(line):
                try:
                    return read_yes_no(line)
                except Refusal as refusal:
                    self.tell(refusal.message)
            else:
                await self._take(question, line)
                if question is not sure or not stands():
                    return False
        return True

    async def _may_leave_seat(self) -> bool:
        doubt = self.session.leaving_question()
        return doubt is None or await self._is_sure(doubt)

    # What the slash commands need

    def tell(self, text: str) -> None:
        self._console.relay(text)

    def show(self, title: str, page: pages.Page) -> None:
        self._console.say("", f"{title}:")
        self._console.show(page(self._console.width))
        self._console.say("")

    def key_help(self) -> list[tuple[str, str]]:
        return [
            ("a number", "Bet that many chips; Enter alone repeats your last bet"),
            ("yes, y, hit, h", "Take another card"),
            ("no, n, stand, s", "Keep the hand as it is"),
            ("d, p, r", "Double, split or surrender, where the question offers it"),
            ("q", "Leave the game"),
        ]

    def set_theme(self, theme: str | None) -> None:
        if theme:
            self.session.home.remember("theme", theme)
        self.tell(f"Plain mode has no colours.{f' The full screen will use {theme}.' if theme else ''}")

    async def go_to(self, table: str, *, watch: bool = False) -> None:
        table, view = self._story.lobby.table_for(table), self._story.view
        stays = view is not None and name_key(view.table) == name_key(table) and not watch
        if (stays or await self._may_leave_seat()) and (note := await self.session.join(table, watch=watch)):
            self.tell(note)

    async def go_to_lobby(self) -> None:
        """The list costs nobody their seat, so the open question is still there after it."""
        await self._story.tell_lobby()

    async def ask_for_table(self) -> None:
        self._console.say(
            f"Give /open a preset ({', '.join(PRESETS)}), then any options:",
            "  /open casino private",
            "  /open classic name=friday seats=4 min_bet=5 max_bet=50 turn_seconds=45",
            "  /open downtown decks=1 turns=together",
            "  /open casino tournament_rounds=10",
        )

    async def show_odds(self) -> None:
        hint = await self.session.odds()
        self._console.say("What each move wins on average, in chips:")
        for move, value in hint.values.items():
            name = f"{move_name(move)}:"
            row = f"{name} {value}" if self._console.brief else f"  {name:<14}{value:>8}"
            self._console.say(row + " (best)" * (move == hint.best))
        if hint.bust:
            self._console.say(f"The chance that another card busts you is {hint.bust}.")

    async def show_profile(self, profile: ev.Profile) -> None:
        luck, chart = await self.session.luck(), not self._console.brief
        self.show("Your figures", lambda width: pages.profile(profile, luck, width, chart=chart))

    async def show_history(self, back: int) -> None:
        self._console.say("", *await past_round(self._client, back, self._story.commentary), "")

    async def quit(self) -> None:
        if await self._may_leave_seat():
            raise Leaving
