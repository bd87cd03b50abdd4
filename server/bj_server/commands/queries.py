"""The commands that ask for a page, or keep a player's practice. Each may wait, and none changes a table."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_server.commands.group import Group
from bj_server.commands.player import table_of
from bj_server.live.outbox import Outbox
from bj_server.live.players import PEOPLE_LISTED, Login
from bj_server.store.reader import Reader, bankroll, history, practice
from bj_server.store.recap import recap
from bj_server.store.state import stored_seed
from bj_server.store.writer import SAVE_PRACTICE

Query = Callable[[Login, Any], Awaitable[ev.Event | None]]


@dataclass
class Queries(Group):
    reader: Reader
    outbox: Outbox

    def queries(self) -> dict[type, Query]:
        return {
            cmd.ListTables: self._list_tables,
            cmd.GetShoe: self._shoe,
            cmd.GetStandings: self._standings,
            cmd.GetProfile: self._profile,
            cmd.GetHistory: self._history,
            cmd.GetWho: self._who,
            cmd.GetRecap: self._recap,
            cmd.GetInvite: self._invite,
            cmd.GetPractice: self._practice,
            cmd.SavePractice: self._save_practice,
        }

    async def _wait_for_page(self, login: Login) -> int | None:
        """Pace a connection's pages, and give its newest ledger entry once the database has that."""
        await login.page_pace.sleep()
        newest = login.player.account.last_entry
        await self.outbox.committed()
        return newest

    async def _list_tables(self, login: Login, command: cmd.ListTables) -> ev.Event:
        await login.page_pace.sleep()
        if not login.over:
            self.lobby.readers.add(login)
        return self.lobby.whole(login)

    async def _shoe(self, login: Login, command: cmd.GetShoe) -> ev.Event:
        table = table_of(login)
        if 0 < command.shoe <= table.view.last_shoe - (table.view.shoe is not None):
            await self._wait_for_page(login)
            if seed := await self.reader.read(stored_seed, table.id, command.shoe):
                return ev.ShoeRevealed(command.shoe, seed)
        raise Refusal("no_such_shoe", "This table has retired no such shoe.")

    async def _standings(self, login: Login, command: cmd.GetStandings) -> ev.Event:
        await login.page_pace.sleep()
        return self.standings.page(login.player.name)

    async def _profile(self, login: Login, command: cmd.GetProfile) -> ev.Event:
        account = login.player.account
        points = await self.reader.read(bankroll, account.id, await self._wait_for_page(login))
        tonight = self.standings.tonight_of(account)
        return ev.Profile(account.name, account.balance, tonight, account.all_time, points)

    async def _who(self, login: Login, command: cmd.GetWho) -> ev.Event:
        await login.page_pace.sleep()
        who, bank = self.players.who(), self.bank
        if not login.is_host:
            return who
        listed = ((p, bank.named(p.name)) for p in who.people + self.players.absent_hosts(who.people))
        people = [replace(p, chips=account.balance, silenced=account.silenced) for p, account in listed]
        banned = [account.name for account in bank.accounts.values() if account.banned]
        views = [table.view for table in self.tables.all]
        return ev.Who(
            *(people, who.more, banned[:PEOPLE_LISTED], self.tables.paused),
            ending=any(view.last_hands is not None for view in views),
            calling=any(view.call for view in views),
            competing=any(view.tournament and view.settings.called for view in views),
            televisions=len(self.players.spectators),
            unlinked=sum(spectator.link_key != self.link.key for spectator in self.players.spectators),
        )

    async def _recap(self, login: Login, command: cmd.GetRecap) -> ev.Event:
        await login.recap_pace.sleep()
        tonight = self.standings.tonight()
        await self.outbox.committed()
        return await self.reader.read(recap, tonight, command.back)

    async def _invite(self, login: Login, command: cmd.GetInvite) -> ev.Event:
        await login.page_pace.sleep()
        return self.link.invite

    async def _practice(self, login: Login, command: cmd.GetPractice) -> ev.Event:
        await self._wait_for_page(login)
        return await self.reader.read(practice, login.player.account.id)

    async def _save_practice(self, login: Login, command: cmd.SavePractice) -> None:
        await login.page_pace.sleep()
        self.outbox.write(SAVE_PRACTICE, login.player.account.id, command.progress)

    async def _history(self, login: Login, command: cmd.GetHistory) -> ev.Event:
        newest = await self._wait_for_page(login)
        behind = not command.only_played
        return await self.reader.read(
            history, login.player.account.id, command.start or newest, command.limit, behind
        )
