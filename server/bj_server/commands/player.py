"""The commands with which a player changes something: seats, bets, moves, talk and tables of their own."""

import logging
from collections.abc import Callable

from msgspec.structs import replace

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.options import build_settings, players_table
from bj_protocol.reactions import check_reaction
from bj_protocol.text import CHAT_LENGTH, check_line, check_table_name, name_key
from bj_server.accounts.names import random_code
from bj_server.commands.group import Action, Group
from bj_server.game.table import Table
from bj_server.live.players import Login, Player
from bj_server.live.table import LiveTable

log = logging.getLogger(__name__)

TABLES_PER_PLAYER = 3


def table_of(login: Login) -> LiveTable:
    if login.table is None:
        raise Refusal("not_at_table", "Join a table first.")
    return login.table


def check_heard(login: Login) -> None:
    if login.player.account.silenced:
        raise Refusal("silenced", "The host has silenced you, so nobody sees your chat or reactions.")


def _with_title(table: LiveTable) -> str:
    name, title = table.view.table, table.view.settings.title
    return f"{name} ({title})" if title else name


class PlayerCommands(Group):
    def actions(self) -> dict[type, Action]:
        play = self._play
        return {
            cmd.Bet: self._bet,
            cmd.TakeBack: lambda login, bet: play(login, Table.take_back, bet.round),
            cmd.Back: lambda login, back: play(login, Table.back, back.round, back.name, back.amount),
            cmd.Act: lambda login, act: play(login, Table.act, act.turn, act.action, act.target),
            cmd.CutShoe: lambda login, cut: play(login, Table.cut, cut.shoe, cut.entropy),
            cmd.SitOut: lambda login, sit: play(login, Table.sit_out, sit.out),
            cmd.Join: lambda login, to: self.seats.join(login, self.tables.named(to.table), watch=to.watch),
            cmd.Leave: lambda login, _: self.seats.leave(login.player),
            cmd.OpenTable: self._open_table,
            cmd.NewGame: self._new_game,
            cmd.Say: self._chat,
            cmd.React: self._react,
        }

    def _play(self, login: Login, command: Callable[..., None], *args: object) -> None:
        table = table_of(login)
        self.runner.run(table, command, table.game, login.player.name, *args)

    def _bet(self, login: Login, bet: cmd.Bet) -> None:
        self._play(login, Table.bet, bet.round, bet.amount, bet.pledge, bet.side_bets)
        if login.table and login.table.game.format.seals_bets:
            self.players.tell(login, ev.OwnBet(bet.round, bet.amount))

    def _open_table(self, login: Login, command: cmd.OpenTable) -> ev.Event:
        settings = players_table(
            replace(build_settings(command.options), private=command.private), self.config.house
        )
        owner = login.player
        self.hosts.refuse_keys_in(command.name[:CHAT_LENGTH])
        spare = self._table_to_give_up(owner)
        if spare is None and 0 < self.config.limits.tables <= len(self.tables.by_key):
            raise Refusal(
                "too_many_tables", "The server has no room for another table. Join one that is open."
            )
        name = self._name_for(command, owner)
        if command.private and command.name:
            settings = replace(settings, title=check_table_name(command.name))
        if spare:
            self.runner.run(spare, spare.game.close)
            text = f"Your empty table {spare.view.table} has closed, since you can have {TABLES_PER_PLAYER}."
            self.players.tell(login, ev.Notice("table", text))
        night = self.standings.note_play() if command.name or command.private else None
        table = self.tables.create(name, settings, opener=owner.account, night=night)
        self.runner.run(table, table.game.start)
        self.lobby.note(table)
        self.calls.to_tournament(table, owner)
        log.info("%s opened table %s.", owner.name, name)
        return ev.TableOpened(name)

    def _table_to_give_up(self, owner: Player) -> LiveTable | None:
        """A player with no room for another table gives up their oldest empty, unnamed private one."""
        own = [table for table in self.tables.all if table.opened_by == owner.account.id]
        if len(own) < TABLES_PER_PLAYER:
            return None
        for table in own:
            if table.is_empty and table.view.settings.private and not table.view.settings.title:
                return table
        names = ", ".join(_with_title(table) for table in own)
        raise Refusal("too_many_tables", f"You have {len(own)} tables open: {names}.")

    def _name_for(self, command: cmd.OpenTable, owner: Player) -> str:
        taken = self.tables.by_key
        if command.private:
            name = random_code(8)
        elif command.name:
            name = check_table_name(command.name)
        else:
            stem = owner.name.replace("/", "-").replace("#", "-")
            names = (f"{stem}-{number}" for number in range(1, len(taken) + 2))
            name = next(name for name in names if not taken.find(name))
        if taken.find(name) or name_key(name) in map(name_key, self.config.tables):
            raise Refusal("table_exists", f"There is already a table called {name}. Pick another name.")
        return name

    def _new_game(self, login: Login, command: cmd.NewGame) -> None:
        account = login.player.account
        if not self.runner.may_start_afresh(login.player):
            raise Refusal("not_broke", "You still have chips to play with.")
        self.standings.count_new_game(account)
        self.bank.enter(account, self.config.starting_chips - account.balance, "new_game")
        self.runner.report_chips(login.player, "new_game")

    def _chat(self, login: Login, command: cmd.Say) -> None:
        check_heard(login)
        chat = ev.Chat(login.player.name, check_line(command.text))
        if not login.player.chat_pace.allows():
            raise Refusal("too_fast", "You are chatting too fast. Wait a moment and send it again.")
        self.hosts.refuse_keys_in(chat.text)
        if login.table:
            login.table.chat(chat)
        else:
            self.players.tell_all((other for other in self.players.logins if other.table is None), chat)

    def _react(self, login: Login, command: cmd.React) -> None:
        check_heard(login)
        player, table, emoji = login.player, table_of(login), check_reaction(command.emoji)
        if not player.reaction_pace.allows():
            raise Refusal("too_fast", "That is a lot of reactions. Wait a moment.")
        table.say(ev.Reaction(player.name, emoji, player.account.colour))
