"""The commands for coming and going, betting and talking."""

import re
from dataclasses import dataclass

from bj_client.present.answers import name_meant, tidy
from bj_client.present.bets import side_stakes, side_words
from bj_client.present.news import News
from bj_client.present.pages import rule_pages
from bj_client.present.pages.people import find_person
from bj_client.present.prompts.pasted import table_in
from bj_client.present.prompts.table_form import TableForm
from bj_client.session.commands import misuse, slash
from bj_client.session.going.moving import Moving
from bj_client.session.going.tables import table_of
from bj_client.session.part import Part
from bj_client.session.playing.answering import Answers
from bj_client.session.tasks import Work
from bj_protocol.errors import Refusal
from bj_protocol.options import check_player_tables
from bj_protocol.reactions import REACTIONS, check_reaction
from bj_protocol.text import name_key


@dataclass
class TableCommands(Part):
    moving: Moving
    answers: Answers

    @slash("tables", "", "The lobby")
    def _tables(self, rest: str) -> None:
        self.front.show_lobby()

    @slash("join", "TABLE", "Sit at a table, by its name or private code")
    def _join(self, rest: str) -> None:
        self.moving.go_to(table_in(rest))

    @slash("watch", "[TABLE]", "Watch without a seat")
    def _watch(self, rest: str) -> None:
        self.moving.go_to(table_in(rest) or table_of(self.client).table, watch=True)

    @slash("sit", "", "Take a seat, or come back from sitting out")
    async def _sit(self, rest: str) -> None:
        await self.moving.sit()

    @slash("sitout", "", "Keep your seat, and skip rounds until you bet")
    async def _sit_out(self, rest: str) -> None:
        await self.client.sit_out()

    @slash("side", "[BET CHIPS|off]", "Side bets, repeated with each bet: /side pairs 5")
    def _side(self, rest: str) -> None:
        view, presenter = table_of(self.client), self.presenter
        if not side_words.offered(view.rules):
            raise Refusal("no_side_bets", "This table takes no side bets. A table with the party rules does.")
        if rest:
            self.answers.set_side_bets(side_stakes.read(rest, view.rules, presenter.side_bets))
            self.front.tell(News(side_words.standing_text(presenter.side_bets)))
        else:
            self.front.show(rule_pages.side_bets(presenter.view or view, presenter.side_bets))

    @slash("open", "[OPTIONS]", "Open a table: /open casino private decks=2")
    def _open(self, rest: str) -> Work | None:
        check_player_tables(self.client.house)
        if rest:
            self.moving.open_table(TableForm.from_words(self.client.house, rest))
            return None
        self.front.show_form()
        # The form says at once when a name is taken.
        return self.client.list_tables()

    @slash("start", "", "Start this table's show or tournament")
    async def _start(self, rest: str) -> None:
        await self.answers.start_tournament()

    @slash("bot", "[add|remove]", "Bring a bot to this table, or send one of yours home")
    async def _bot(self, rest: str) -> None:
        found = re.fullmatch(r"(add|remove)?\s*([1-9]|1[0-5])?", tidy(rest))
        if found is None:
            raise misuse("bot")
        bots, table, count = self.moving.tables.own_bots, table_of(self.client).table, int(found[2] or 1)
        if found[1] != "remove":
            for _ in range(count):
                await bots.add(self.client, table)
                if (view := self.client.view) is None or view.table != table:
                    await bots.send_home()
                    return
        elif bots:
            await bots.send_home(count)
        else:
            raise Refusal("no_bots", "No bot here is yours. The host can /kick someone else's.")

    @slash("new-game", "", "Fresh chips, after game over")
    async def _new_game(self, rest: str) -> None:
        await self.client.new_game()

    @slash("say", "TEXT", "Chat at the table, or in the lobby")
    async def _say(self, rest: str) -> None:
        await self.client.say(rest)

    @slash("react", "EMOJI", f"React at the table, by emoji or by word: {', '.join(REACTIONS.values())}")
    async def _react(self, rest: str) -> None:
        await self.client.react(check_reaction(rest))

    @slash("mute", "NAME", "Hide someone's chat and reactions")
    async def _mute(self, rest: str) -> News:
        name = find_person(await self.client.who(), rest).name
        if name == self.client.name:
            raise Refusal("not_yourself", "That is you. Name someone else.")
        self.presenter.muted.add(name_key(name))
        return News(f"{name} is muted, on this device only.")

    @slash("unmute", "NAME", "Show it again")
    def _unmute(self, rest: str) -> News:
        if (key := name_meant(rest, self.presenter.muted)) is None:
            raise Refusal("usage", f"{rest[:20]} is not muted.")
        self.presenter.muted.remove(key)
        return News(f"{rest} is no longer muted.")

    @slash("quit", "", "Leave the game")
    def _quit(self, rest: str) -> None:
        self.moving.quit()
