"""`Client`: the one way that screens, plain mode and bots play."""

import asyncio
import secrets
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from bj_client.connection.address import parse_address
from bj_client.connection.connection import Connection
from bj_client.connection.shoe_audit import Audit
from bj_client.connection.state import ClientState
from bj_client.errors import ClientError
from bj_client.happenings import Happening, LinkRestored
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.text import check_name

_E = TypeVar("_E", bound=ev.Event)

#: Refusals of a seat after which the table can still be watched.
NO_SEAT = ("table_full", "tournament_running")

# A program this far behind has stopped iterating, or the server is flooding it.
_MOST_UNREAD = 200_000


class Client(ClientState):
    """A player at a server. Use it with `async with`, and iterate over it to hear what happens.

    It reconnects by itself, returns to its table, cuts the shoe and checks it. `view` and the properties
    are always up to date, and so may be ahead of the event in hand. Amounts are hundredths of a chip.
    With no `token` the account is a guest's, and its name is free again after the session.
    `pin` lets a new token into a name that has one. `server_id`, if given, is the only server that will be
    sent the token. `session` and `reconnecting` are those of `hello`, for going on with an earlier run.
    `host_key` makes its token a host, and lets it into one name. So does the host's link, unless a `bot`.
    """

    def __init__(
        self,
        address: str,
        name: str,
        *,
        token: str | None = None,
        password: str | None = None,
        bot: bool = False,
        server_id: str | None = None,
        headers: Mapping[str, str] | None = None,
        session: str | None = None,
        reconnecting: bool = False,
        pin: str | None = None,
        host_key: str | None = None,
    ) -> None:
        self.address = parse_address(address)
        super().__init__(check_name(name))
        self.password, self.headers = password, headers
        self._has_token = bool(token)
        hello = cmd.Hello(self.name, token or secrets.token_urlsafe(24), password, bot=bot, guest=not token)
        hello = replace(hello, session=session or secrets.token_hex(8), reconnecting=reconnecting, pin=pin)
        hello = replace(hello, host_key=host_key or (None if bot else self.address.host_key))
        self._connection = Connection(self.address, hello, server_id, headers, self._hear, self._fail)
        self._unread: asyncio.Queue[Happening | ClientError | None] = asyncio.Queue()
        self._chores: set[asyncio.Task[None]] = set()
        self._in_lobby = False
        #: It has not seen the answer to its last join. The server may have seated it all the same.
        self._joining = False
        #: For a host: the code of every device that has asked to be let in.
        self.knock_codes: set[str] = set()

    async def __aenter__(self) -> Self:
        await self.connect()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Happening:
        """Raises `ClientError` when the session is over for good, and stops after `close`."""
        item = await self._unread.get()
        if item is None or isinstance(item, ClientError):
            self._unread.put_nowait(item)
            raise item or StopAsyncIteration
        return item

    async def connect(self, *, knock: bool = False) -> None:
        """Log in, or raise `ClientError`. With `knock`, a name that is taken is asked of the host."""
        await self._connection.open(knock=knock)

    async def close(self, *, leave: bool = True) -> None:
        """End the session. Without `leave` the seat is held, as after a lost connection."""
        for chore in self._chores:
            chore.cancel()
        try:
            if leave and (self.view or self._joining):
                with suppress(Refusal, TimeoutError):
                    async with asyncio.timeout(2):
                        await self.leave()
        finally:
            await self._connection.close()
            self._unread.put_nowait(None)

    # Where things stand

    @property
    def connected(self) -> bool:
        return self._connection.socket is not None

    @property
    def server_id(self) -> str:
        return self._connection.server_id or ""

    @property
    def server_version(self) -> str:
        return self._connection.version

    @property
    def can_come_back(self) -> bool:
        """Whether it has anything to log in with another time."""
        return self._has_token or self.has_pin

    @property
    def latency(self) -> float:
        """The last measured round trip in seconds; 0 before the first."""
        return self._connection.socket.latency if self._connection.socket else 0.0

    # Playing. These return at once, and a refusal arrives as an `Error` event.

    async def bet(
        self, amount: int, round: int | None = None, side_bets: Mapping[str, int] | None = None
    ) -> None:
        """Bet on the open round, or only on `round`. While the connection is down this does nothing."""
        if self.view and self._is_current:
            self._bet_round = self.view.round if round is None else round
            await self._play(cmd.Bet(self._bet_round, amount, self._audit.pledge(), dict(side_bets or {})))

    async def act(self, action: str, turn: int | None = None, *, target: str | None = None) -> None:
        """Answer the open decision, or only the one numbered `turn`. With none, this does nothing.

        A trick needs a `target`, from the decision's `targets`.
        """
        if (decision := self.decision) and turn in (None, decision.turn):
            self._acted_turn = decision.turn
            await self._play(cmd.Act(decision.turn, action, target))

    async def _play(self, command: cmd.Command) -> None:
        try:
            await self._connection.send(command)
        except Refusal as refusal:
            await self._hear(ev.Error(refusal.code, refusal.message))

    # Requests. These wait for the server, and raise `Refusal`.

    async def request(self, command: cmd.Command) -> ev.Event | None:
        """Send any command, and return the event that answers it if it has one."""
        return await self._connection.request(command)

    async def list_tables(self) -> list[ev.Listing]:
        self._list(await self._ask(cmd.ListTables(), ev.Lobby))
        self._in_lobby = True
        return list(self.tables.values())

    async def open_table(
        self, name: str = "", *, private: bool = False, **options: bool | float | str
    ) -> str:
        """Open a table with options as in a config file, and return what to `join`."""
        return (await self._ask(cmd.OpenTable(name, private, options), ev.TableOpened)).table

    async def join(self, table: str, *, watch: bool = False) -> None:
        await self._join(table, watch)
        self._in_lobby = False

    async def leave(self) -> None:
        await self.request(cmd.Leave())

    async def take_back(self) -> None:
        """Take back the bet on the open round, and stay in the game."""
        await self.request(cmd.TakeBack(self.view.round if self.view else 0))

    async def back(self, name: str, amount: int) -> None:
        """Bet behind the seat of `name` on the open round, in place of any earlier one. 0 takes it back."""
        await self.request(cmd.Back(self.view.round if self.view else 0, name, amount))

    async def sit_out(self, out: bool = True) -> None:
        await self.request(cmd.SitOut(out))

    async def new_game(self) -> None:
        await self.request(cmd.NewGame())

    async def start_tournament(self) -> None:
        await self.request(cmd.StartTournament())

    async def say(self, text: str) -> None:
        await self.request(cmd.Say(text))

    async def react(self, emoji: str) -> None:
        await self.request(cmd.React(emoji))

    async def standings(self) -> ev.Standings:
        return await self._ask(cmd.GetStandings(), ev.Standings)

    async def profile(self) -> ev.Profile:
        return await self._ask(cmd.GetProfile(), ev.Profile)

    async def who(self) -> ev.Who:
        return await self._ask(cmd.GetWho(), ev.Who)

    async def invite(self) -> ev.Invite:
        return await self._ask(cmd.GetInvite(), ev.Invite)

    async def recap(self, back: int = 0) -> ev.Recap:
        """The latest night that had any play, or the one `back` nights before it."""
        return await self._ask(cmd.GetRecap(back), ev.Recap)

    async def history(self, start: int | None = None, limit: int = 50, *, behind: bool = False) -> ev.History:
        """A page of its settled rounds, newest first. Give a page's `more` as `start` for the next.

        With `behind`, the rounds in which it only bet behind are among them.
        """
        return await self._ask(cmd.GetHistory(start, limit, only_played=not behind), ev.History)

    async def set_pin(self, pin: str) -> None:
        """Let any device that gives this name and PIN play as it. A guest's account is then kept."""
        await self.request(cmd.SetPin(pin))
        self.has_pin, self.is_guest = True, False

    async def unlock_host(self, key: str) -> None:
        await self.request(cmd.UnlockHost(key))
        self.is_host = True

    async def log_out(self, *, others: bool = False) -> None:
        """Revoke its token, which ends the session; or all `others`."""
        await self.request(cmd.LogOut(others))

    async def _join(self, table: str, watch: bool) -> None:
        self._joining = True
        try:
            await self.request(cmd.Join(table, watch))
        except Refusal:
            self._joining = False
            raise
        self._joining = False
        if not (self.view and self._is_current):
            raise Refusal("bad_answer", "The server did not show the table. Tell the host.")

    async def _ask(self, command: cmd.Command, kind: type[_E]) -> _E:
        answer = await self.request(command)
        if not isinstance(answer, kind):
            raise Refusal("bad_answer", "The server's answer makes no sense. Tell the host.")
        return answer

    # Keeping up

    def _fail(self, error: ClientError) -> None:
        self._is_current = False
        self._unread.put_nowait(error)

    async def _hear(self, event: Happening) -> None:
        if self._unread.qsize() > _MOST_UNREAD:
            raise ClientError("flooded", "The server sends far more than can be read.")
        # A cut is sent unasked, and the audit itself tells the player when one came too late.
        late_cut = isinstance(event, ev.Error) and event.code == "stale_cut"
        if late_cut or (isinstance(event, ev.TableEvent) and self.view is None):
            return
        self._follow(event)
        self._unread.put_nowait(event)
        self._pass_on_reports()
        match event:
            case ev.CutRequested() if entropy := self._audit.cut_for(event):
                await self._connection.send(cmd.CutShoe(event.shoe, entropy))
            case ev.Snapshot() | ev.Notice(kind="storage_restored") if self.view:
                for number in self._audit.unrevealed:
                    self._start(self._fetch_seed(self._audit, number))
            case ev.Knock():
                self.knock_codes.add(event.code)
            case LinkRestored():
                self._start(self._come_back())

    def _pass_on_reports(self) -> None:
        while self._audit.reports:
            self._unread.put_nowait(self._audit.reports.pop(0))

    def _start(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._end_chore)

    def _end_chore(self, task: asyncio.Task[None]) -> None:
        self._chores.discard(task)
        if not task.cancelled() and (error := task.exception()):
            if not isinstance(error, ClientError):
                raise error
            self._fail(error)

    async def _come_back(self) -> None:
        if view := self.view:
            for watch in (self.seat is None and self.name not in view.waiting, True):
                try:
                    await self._join(view.table, watch)
                    break
                except Refusal as refusal:
                    if refusal.code in ("no_such_table", "table_closing"):
                        await self._hear(ev.Left(view.table, "closed"))
                    elif refusal.code in NO_SEAT:
                        continue
                    elif socket := self._connection.socket:
                        # The server could not answer; start the return again from the top.
                        socket.transport.abort()
                    break
        with suppress(Refusal):
            if self._in_lobby:
                await self._hear(ev.Lobby(await self.list_tables()))

    async def _fetch_seed(self, audit: Audit, number: int) -> None:
        try:
            audit.close(number, (await self._ask(cmd.GetShoe(number), ev.ShoeRevealed)).seed)
        except Refusal as refusal:
            excused = self._storage_failing or refusal.code in ("offline", "storage_failed")
            if not excused and self.view and audit is self._audit:
                audit.close(number, None)
        self._pass_on_reports()
