"""Plain mode's `Front`: it puts the session's prompts as questions, and prints what it is shown."""

import asyncio
from collections.abc import Sequence

from bj_client.client import Client
from bj_client.errors import ClientError
from bj_client.happenings import Happening, LinkLost
from bj_client.plain.console import Console, Leaving
from bj_client.plain.dialogue import LAPSED, Dialogue, as_command
from bj_client.plain.lobby import TableList
from bj_client.plain.transcript import BET_LATER, Transcript, watching
from bj_client.present.answers import Choice, read_yes_no
from bj_client.present.bets.amounts import is_like_an_amount
from bj_client.present.bets.side_words import standing_text
from bj_client.present.news import News
from bj_client.present.pages.blocks import Hint, Page
from bj_client.present.pages.replay import Replay
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.prompts.side_questions import JOIN, STAY, Aside
from bj_client.present.prompts.table_prompt import TAKE_BACK
from bj_client.present.prompts.turn_prompt import ODDS
from bj_client.saved.home import Home
from bj_client.session.history import History, save
from bj_client.session.launch import Launch
from bj_client.session.session import Session
from bj_client.terminal.page_layout import lay_out
from bj_protocol import events as ev
from bj_protocol.chips import count_chips
from bj_protocol.errors import Refusal
from bj_protocol.rules import PRESETS
from bj_protocol.view import Phase

#: A person can see that the server is gone, and leave. A pipe would wait for ever.
PIPE_PATIENCE = 30.0

_NOT_ASKED = {
    Topic.OFFLINE: "The connection is down, so that was not played.",
    Topic.WAITING: "The others are playing; your question will come. /say TEXT chats.",
    Topic.TOO_FEW_CHIPS: "You cannot cover this table's smallest bet. /tables lists the others.",
    Topic.BEFORE_START: "It has not started. /start begins it, and /say TEXT chats.",
}

# A pause between rounds, which only plain mode needs: its results scroll away.
_ANOTHER_ROUND = Prompt(Topic.WAITING, -2)


class PlainFront:
    key_help: Sequence[tuple[str, str]] = [
        ("a number", "Bet that many chips, or 1k, 50% or all; Enter alone repeats your last bet"),
        ("u", "Take your bet back, until the deal"),
        ("yes, y, hit, h", "Take another card"),
        ("no, n, stand, s", "Keep the hand as it is"),
        ("d, p, r", "Double, split or surrender, where the question offers it"),
        ("a number, n", "In a show: play your trick on that hand; not now"),
        ("q", "Leave the game"),
    ]

    def __init__(self, console: Console, client: Client, launch: Launch, home: Home) -> None:
        pace = launch.card_seconds if console.person else 0
        self.session = session = Session(self, client, launch._replace(card_seconds=pace), home)
        self._console, self._client, self._launch, self._home = console, client, launch, home
        self._tasks, self._presenter, self._answers = session.tasks, session.presenter, session.answers
        self._tables, self._moving, self._coaching = session.tables, session.moving, session.coaching
        self._transcript = Transcript(console, client.name)
        self._dialogue = Dialogue(console, lambda: self._transcript.is_busy)
        self._list = TableList()
        session.practice.flashes = False
        self._losses = 0
        self._open_trick: Prompt | None = None

    async def play(self) -> None:
        """Raises `Leaving` when the player goes, and `Refusal` if the table they named cannot be joined."""
        if table := await self._tables.first():
            await self._moving.join(table, watch=self._launch.watch)
        else:
            await self._list_tables()
        self.session.night_end.arrive()
        while True:
            prompt, line = await self._dialogue.ask(self.due, self._is_for_later)
            self._open_trick = None
            try:
                self._take(prompt, line)
            except Refusal as refusal:
                self._console.say(refusal.message)

    def due(self) -> Prompt | None:
        shown = self._presenter
        if self._tasks or self._moving.is_leaving or shown.view != self._client.view:
            return None
        prompt, seat = self._answers.prompt, shown.seat
        if prompt.topic != Topic.SURE and (practising := self.session.practice.prompt):
            return practising if practising.question else None
        if prompt.topic == Topic.TRICK:
            return self._trick_question(prompt)
        if prompt.topic == Topic.NEW_GAME and self._transcript.declined_new_game:
            return Prompt(Topic.TOO_FEW_CHIPS)
        if prompt.topic == Topic.LOBBY:
            likeliest = f"; Enter for {table}" if (table := self._tables.likeliest) else ""
            return prompt._replace(question=f"Which table? (a number, a name or a code{likeliest})")
        if (
            self._transcript.between_rounds
            and prompt.topic in (Topic.BET, Topic.WAITING)
            and seat
            and not seat.has_bet
        ):
            question = f"You have {count_chips(seat.balance)}. Play another round? (yes/no)"
            prompt = _ANOTHER_ROUND._replace(question=question)
        if prompt.question and (count := self._coaching.count_on_show):
            prompt = prompt._replace(question=f"({count.capitalize()}.)\n{prompt.question.lstrip()}")
        if shown.alarm and prompt.question and prompt.topic != Topic.MOVE:
            return prompt._replace(question=f"A shoe here FAILED its check.\n{prompt.question}")
        return prompt

    def _trick_question(self, prompt: Prompt) -> Prompt:
        """It stays open through others' tricks. An answer is for the cards with which it was first put."""
        if not prompt.is_same(first := self._open_trick) or first is None:
            # Line by line, hands that are still being played would have to be read out again and again.
            self._open_trick = prompt if self._client.decision else None
            return self._open_trick or Prompt(Topic.WAITING)
        ids = {choice.number: choice.id for choice in (*first.choices, *first.barred)}
        return prompt._replace(choices=tuple(c._replace(id=ids.get(c.number, c.id)) for c in prompt.choices))

    def _is_for_later(self, prompt: Prompt, line: str) -> bool:
        """A pipe that waits for someone else's `/start` keeps its first bet until then."""
        waits = prompt.topic == Topic.BEFORE_START and not self._transcript.saw_podium
        return waits and not self._console.person and not as_command(line)

    def _take(self, prompt: Prompt, line: str) -> None:
        say = self._console.say
        if self._dialogue.is_doubled(prompt, line):
            say("That came twice in a row, so it was taken only once.")
        elif command := as_command(line):
            name, _, table = command.partition(" ")
            if name.lower() in ("/join", "/watch"):
                command = f"{name} {self._list.table_for(table.strip())}"
            self.session.commands.run(command)
        elif answer := self._answer_to_aside(prompt, line):
            is_call = answer[0] == self._moving.call
            self._answers.choose_aside(*answer)
            if is_call and (call := self._moving.call):
                say(f"{call.text} {STAY.key.upper()} again to {STAY.label}.")
            elif is_call and answer[1] != JOIN:
                say("You stay here.")
        elif prompt is LAPSED:
            if line.strip():
                say("That came after its question had lapsed, so it was not played.")
        elif prompt.topic == Topic.LOBBY:
            if chosen := self._list.table_for(line.strip()) or self._tables.likeliest:
                self._moving.go_to(chosen, watch=self._launch.watch)
        elif side := next((side for side in prompt.sides if side.is_meant_by(line)), None):
            self._answers.choose(prompt, side)
            say(standing_text(self._presenter.side_bets))
        elif TAKE_BACK in prompt.choices and TAKE_BACK.is_meant_by(line):
            self._answers.choose(prompt, TAKE_BACK)
        elif prompt.sides and ODDS.is_meant_by(line):
            self._answers.choose(prompt, ODDS)
        elif prompt.stakes and (prompt.question or is_like_an_amount(line, prompt.stakes)):
            self._answers.bet(prompt.stakes, line)
        elif not prompt.question:
            if choice := next((choice for choice in prompt.choices if choice.is_meant_by(line)), None):
                self._answers.choose(prompt, choice)
            elif line.strip() and prompt.topic == Topic.WATCHING and (view := self._presenter.view):
                say(watching(view, self._client.name))
            elif line.strip():
                say(_NOT_ASKED.get(prompt.topic, prompt.text))
        elif (prompt.topic == Topic.NEW_GAME or prompt.is_same(_ANOTHER_ROUND)) and not read_yes_no(line):
            if prompt.topic != Topic.NEW_GAME or not self._presenter.below_minimum:
                raise Leaving
            self._transcript.declined_new_game = True
            say(_NOT_ASKED[Topic.TOO_FEW_CHIPS])
        elif prompt.is_same(_ANOTHER_ROUND):
            self._transcript.between_rounds, view = False, self._presenter.view
            say("" if view and view.phase == Phase.BETTING else BET_LATER)
        else:
            self._answers.choose(prompt, prompt.read(line))

    def _answer_to_aside(self, prompt: Prompt, line: str) -> tuple[Aside, Choice] | None:
        """The open question comes first: `stay` stands, and `i` insures."""
        if any(choice.is_meant_by(line) for choice in prompt.choices):
            return None
        return next(((a, c) for a in self._answers.asides for c in a.choices if c.is_meant_by(line)), None)

    async def _list_tables(self) -> None:
        await self._client.list_tables()
        self._console.say("", *self._list.page(self._tables.listings))
        if self._presenter.view:
            self._console.say("/join or /watch, with a number or a name, takes you there.")
        may_open = "/open opens a table of your own, " if self._client.house.player_tables else ""
        self._console.say(f"{may_open}/who shows who is here, and /say TEXT chats.", "")

    def _give_up(self, loss: int) -> None:
        if loss == self._losses and not self._client.connected:
            problem = (
                f"The server has been out of reach for {PIPE_PATIENCE:g} seconds. Try again once it is back."
            )
            self._tasks.stop(ClientError("server_gone", problem))

    # As the session's front end

    def tell(self, news: News) -> None:
        self._transcript.tell(news)

    def follow(self, event: Happening) -> None:
        self._transcript.follow(event)
        if isinstance(event, LinkLost) and not self._console.person:
            self._losses += 1
            asyncio.get_running_loop().call_later(PIPE_PATIENCE, self._give_up, self._losses)
        elif isinstance(event, ev.Left):
            self.show_lobby()
        elif isinstance(event, ev.LobbyChanged) and self._presenter.view is None:
            self._console.say(*self._list.changes(event))

    def refresh(self, *, can_wait: bool = False) -> None:
        if self._presenter.is_dealing:
            # Lines need no time to be dealt. They wait only for what other people have yet to see.
            asyncio.get_running_loop().call_soon(self._presenter.skip)
        self._dialogue.refresh()

    def show(self, page: Page) -> None:
        console = self._console
        if page.pending:
            console.say(page.pending.replace("…", "..."))
        else:
            console.say("", f"{page.title}:")
            codes = console.draws_codes and not self._launch.ascii
            console.show(lay_out(page, console.width, charts=not console.brief, codes=codes))
            console.say("")

    def complete(self, pending: Page, page: Page) -> None:
        self.show(page)

    async def ask_secret(self, question: str) -> str:
        return await self._console.read(f"{question}:", secret=True)

    def show_hint(self, hint: Hint) -> None:
        say = self._console.say
        say(*hint.sentences, *([f"{hint.unit}:"] if hint.values else []))
        for _, move, value, best in hint.values:
            row = f"{move}: {value}" if self._console.brief else f"  {f'{move}:':<14}{value:>8}"
            say(f"{row} (best)" if best else row)
        if hint.aside:
            say(hint.aside)

    def show_history(self, history: History, replay: Replay) -> None:
        self._console.say("", *replay.told(self._transcript.commentary), "")

    async def export(self, name: str) -> str:
        return await save(self._client, self._home, name, self.tell)

    def show_lobby(self) -> None:
        """The list costs nobody their seat, so the open question is still there after it."""
        self._tasks.do(self._list_tables())

    def show_form(self) -> None:
        self._console.say(
            f"Give /open a preset ({', '.join(PRESETS)}), then any options:",
            "  /open casino private",
            "  /open classic name=friday seats=4 min_bet=5 max_bet=50 turn_seconds=45",
            "  /open downtown decks=1 turns=together",
            "  /open casino tournament_rounds=10",
        )

    def set_theme(self, theme: str | None) -> None:
        if theme:
            self._home.remember("theme", theme)
        self._console.say(
            f"Plain mode has no colours.{f' The full screen will use {theme}.' if theme else ''}"
        )
