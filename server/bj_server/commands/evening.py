"""The commands that shape an evening: its show, its tournament and its last hands."""

from dataclasses import dataclass

from msgspec.structs import replace

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.rules import MOST_SEATS
from bj_server.commands.group import Action, Group
from bj_server.commands.player import table_of
from bj_server.live.night_tournament import NightTournament
from bj_server.live.players import Login
from bj_server.live.table import LiveTable

TOURNAMENT_ROUNDS, MOST_ROUNDS = 10, 1000


@dataclass
class EveningCommands(Group):
    tournament: NightTournament

    def actions(self) -> dict[type, Action]:
        return self.for_hosts({cmd.LastHands: self._last_hands}) | {
            cmd.CallTournament: self._call,
            cmd.CallShow: lambda login, call: self._answer(self.as_host(self._open_show, login, call)),
            cmd.AcceptCall: lambda login, _: self.tournament.answer(login, accepts=True),
            cmd.DeclineCall: lambda login, _: self.tournament.answer(login, accepts=False),
            cmd.StartTournament: self._start,
        }

    def _call(self, login: Login, command: cmd.CallTournament) -> ev.Event | None:
        if not command.table:
            return self._answer(self.as_host(self._open, login, command))
        table = self.tables.named(command.table)
        if not table.view.settings.called:
            raise Refusal("no_tournament", "That is not the table of the night's tournament.")
        self._rematch(login, table, command.rounds)
        return None

    def _answer(self, notice: ev.Notice) -> ev.Notice:
        assert self.tournament.table is not None
        view, text = self.tournament.table.view, notice.text
        if (people := sum(not login.player.account.bot for login in self.players.logins)) > MOST_SEATS:
            text += f" It seats {MOST_SEATS} of the {people} who are here."
        rounds = view.settings.tournament_rounds
        return replace(notice, text=text, table=view.table, rounds=rounds, show=view.settings.show)

    def _open_show(self, host: Login, command: cmd.CallShow) -> str:
        self.tournament.open_show(host.player.name)
        return "Everyone is called to the show."

    def _open(self, host: Login, command: cmd.CallTournament) -> str:
        rounds = _checked(TOURNAMENT_ROUNDS if command.rounds is None else command.rounds, least=1)
        own, like = host.player.table, self.config.tables[self.config.main_table].settings
        if own and not own.game.format.has_own_game:
            like = own.view.settings
        self.tournament.open(like, rounds, host.player.name)
        return "Everyone is called to the tournament."

    def _rematch(self, login: Login, table: LiveTable, rounds: int | None) -> None:
        name, as_before = login.player.name, table.view.settings.tournament_rounds
        if table.game.format.has_own_game and rounds not in (None, as_before):
            raise Refusal("bad_option", f"A {table.game.format.noun} is always {as_before} hands.")
        if login.is_host:
            self.tournament.call_again(table, _checked(as_before if rounds is None else rounds, 1), name)
        elif rounds in (None, as_before):
            self.tournament.rematch(table, name)
        else:
            raise Refusal("not_host", "Only the host can change the tournament's length.")

    def _start(self, login: Login, command: cmd.StartTournament) -> None:
        """The host starts the night's tournament from anywhere but another tournament's table."""
        own, called = login.table, self.tournament.table
        is_at_another = own and own is not called and own.view.settings.has_stacks
        if called and called.view.call and login.is_host and not is_at_another:
            self.tournament.start(called, by_host=True)
        elif (table := table_of(login)) is not called:
            number = self.bank.next_id("tournaments")
            self.runner.run(table, table.game.start_tournament, login.player.name, number)
        elif table.view.call and table.view.call.anyone_deals and table.view.held_seat(login.player.name):
            self.tournament.start(table)
        elif table.view.call:
            when = "" if table.game.format.is_hosted else "when everyone has answered, or "
            raise Refusal("not_host", f"It starts {when}when the host says so.")
        else:
            self._rematch(login, table, None)

    def _last_hands(self, host: Login, command: cmd.LastHands) -> str:
        if command.rounds is not None:
            table = self.tables.named(command.table)
            self.last_hands.count_down(table, _checked(command.rounds, least=0), host.player.name)
            self.tournament.give_way_to(table)
            return "The last hands are called."
        if not (counting := self.last_hands.call_off()):
            raise Refusal("no_change", "No last hands are being counted.")
        for table in counting:
            self.calls.end_gathering(table)
        name = host.player.name
        self.players.tell_everyone(ev.Notice("last_hands", f"{name} has called the last hands off.", by=name))
        return "Play goes on."


def _checked(rounds: int, least: int) -> int:
    if not least <= rounds <= MOST_ROUNDS:
        raise Refusal("bad_option", f"The number of rounds must be from {least} to {MOST_ROUNDS}.")
    return rounds
