"""`Client`: the one way that screens, plain mode and bots play."""

import asyncio
import copy
import secrets
import time
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from typing import Any, Self, TypeVar

from bj_client.address import parse_address
from bj_client.audit import Audit
from bj_client.connection import Connection
from bj_client.errors import ClientError
from bj_client.happenings import Happening, LinkLost, LinkRestored
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import ProtocolError, Refusal
from bj_protocol.fold import fold
from bj_protocol.hand import Hand
from bj_protocol.text import check_name, name_key
from bj_protocol.view import Decision, Seat, View

_E = TypeVar("_E", bound=ev.Event)

#: Refusals of a seat after which the table can still be watched.
NO_SEAT = ("table_full", "tournament_running")

# A program this far behind has stopped iterating, or the server is flooding it.
_MOST_UNREAD = 200_000


class Client:
    """A player at a server. Use it with `async with`, and iterate over it to hear what happens.

    It reconnects by itself, returns to its table, cuts the shoe and checks it. `view` and the properties
    are always up to date, and so may be ahead of the event in hand. Amounts are hundredths of a chip.
    With no `token` the account is a guest's, and its name is free again after the visit.
    `server_id`, if given, is the only server that will be sent the token.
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
    ) -> None:
        self.address = parse_address(address)
        self.name = check_name(name)
        #: The table it is at, or None.
        self.view: View | None = None
        #: Its own chips: those free to bet, and those at stake.
        self.balance = self.staked = 0
        #: Where the server held a seat for it at login.
        self.held_table: str | None = None
        #: The lobby, live from `list_tables` until the next `join`.
        self.tables: dict[str, ev.Listing] = {}
        #: When the bet or turn clock runs out, by `time.monotonic`; None while there is no clock.
        self.deadline: float | None = None
        self.game_over = False
        self.is_host = False
        hello = cmd.Hello(self.name, token or secrets.token_urlsafe(24), password, bot=bot, guest=not token)
        self._connection = Connection(self.address, hello, server_id, headers, self._hear, self._fail)
        self._audit = Audit(self.name)
        self._unread: asyncio.Queue[Happening | ClientError | None] = asyncio.Queue()
        self._chores: set[asyncio.Task[None]] = set()
        self._in_lobby = False
        self._in_step = False
        self._host_key = ""
        self._bet_round = self._acted_turn = 0

    async def __aenter__(self) -> Self:
        await self.connect()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Happening:
        """Raises `ClientError` when the visit is over for good, and stops after `close`."""
        item = await self._unread.get()
        if item is None or isinstance(item, ClientError):
            self._unread.put_nowait(item)
            raise item or StopAsyncIteration
        return item

    async def connect(self) -> None:
        """Log in, or raise `ClientError`."""
        try:
            await self._connection.open()
        except ProtocolError as error:
            raise ClientError("bad_server", f"The server makes no sense. {error}") from error

    async def close(self, *, leave: bool = True) -> None:
        """End the visit. Without `leave` the seat is held, as after a dropped link."""
        for chore in self._chores:
            chore.cancel()
        try:
            if leave and self.view:
                with suppress(Refusal, TimeoutError):
                    await asyncio.wait_for(self.leave(), 2)
        finally:
            await self._connection.close()
            self._unread.put_nowait(None)

    # Where things stand

    @property
    def connected(self) -> bool:
        return self._connection.link is not None

    @property
    def latency(self) -> float:
        """The last measured round trip in seconds; 0 before the first."""
        return self._connection.link.latency if self._connection.link else 0.0

    @property
    def seat(self) -> Seat | None:
        seat = self.view.seats.get(self.name) if self.view else None
        return None if seat is None or seat.left else seat

    @property
    def can_bet(self) -> bool:
        """Bets are open, it can cover the minimum, and it has not bet."""
        view, seat = self.view, self.seat
        if not (view and seat and self._in_step) or view.phase != "betting":
            return False
        return not seat.bet and self._bet_round != view.round and seat.balance >= view.settings.min_bet

    @property
    def decision(self) -> Decision | None:
        """The turn that waits for its move, if it has not yet answered it."""
        decision = self.view.turns.get(self.name) if self.view and self._in_step else None
        return decision if decision and decision.turn != self._acted_turn else None

    @property
    def hand(self) -> Hand | None:
        """The hand that `decision` is about."""
        decision, seat = self.decision, self.seat
        return seat.hands[decision.hand] if decision and seat else None

    # Playing. These return at once, and a refusal arrives as an `Error` event.

    async def bet(self, amount: int, round: int | None = None) -> None:
        """Bet on the open round, or only on `round`. While the link is down this does nothing."""
        if self.view and self._in_step:
            self._bet_round = self.view.round if round is None else round
            await self._connection.send(cmd.Bet(self._bet_round, amount, self._audit.pledge()))

    async def act(self, action: str, turn: int | None = None) -> None:
        """Answer the open decision, or only the one numbered `turn`. With none, this does nothing."""
        if (decision := self.decision) and turn in (None, decision.turn):
            self._acted_turn = decision.turn
            await self._connection.send(cmd.Act(decision.turn, action))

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
        await self.request(cmd.Join(table, watch))
        self._in_lobby = False

    async def leave(self) -> None:
        await self.request(cmd.Leave())

    async def sit_out(self, out: bool = True) -> None:
        await self.request(cmd.SitOut(out))

    async def new_game(self) -> None:
        await self.request(cmd.NewGame())

    async def start_tournament(self) -> None:
        await self.request(cmd.StartTournament())

    async def say(self, text: str) -> None:
        await self.request(cmd.Say(text))

    async def standings(self) -> ev.Standings:
        return await self._ask(cmd.GetStandings(), ev.Standings)

    async def profile(self) -> ev.Profile:
        return await self._ask(cmd.GetProfile(), ev.Profile)

    async def history(self, start: int | None = None, limit: int = 50) -> ev.History:
        """A page of its settled rounds, newest first. Give a page's `more` as `start` for the next."""
        return await self._ask(cmd.GetHistory(start, limit), ev.History)

    async def unlock_host(self, key: str) -> None:
        await self.request(cmd.UnlockHost(key))
        self.is_host, self._host_key = True, key

    async def _ask(self, command: cmd.Command, kind: type[_E]) -> _E:
        answer = await self.request(command)
        if not isinstance(answer, kind):
            raise Refusal("bad_answer", "The server's answer makes no sense. Tell the host.")
        return answer

    # Keeping up

    def _fail(self, error: ClientError) -> None:
        self._in_step = False
        self._unread.put_nowait(error)

    async def _hear(self, event: Happening) -> None:
        if self._unread.qsize() > _MOST_UNREAD:
            raise ClientError("flooded", "The server sends far more than can be read.")
        if isinstance(event, ev.TableEvent):
            if self.view is None:
                return
            await self._follow_table(self.view, event)
        else:
            self._follow_visit(event)
        if self.view and (seat := self.seat) and not self.view.settings.tournament_rounds:
            self.balance, self.staked = seat.balance, seat.staked
        self._unread.put_nowait(event)
        self._pass_on_reports()

    async def _follow_table(self, view: View, event: ev.TableEvent) -> None:
        self._audit.observe(view, event)
        try:
            fold(view, event)
        except LookupError:
            raise ProtocolError(f"Its {event.__struct_config__.tag} does not fit the table.") from None
        self._audit.follow(view)
        match event:
            case ev.Turn(seconds=seconds) | ev.BetClock(seconds=seconds):
                self.deadline = None if seconds is None else time.monotonic() + seconds
            case ev.RoundStarted() | ev.CutRequested() | ev.Settled() | ev.RoundVoided():
                self.deadline = None
            case ev.BetReturned(name=self.name) | ev.BetPlaced(name=self.name):
                self._bet_round = 0
            case ev.ChipsChanged(name=self.name):
                self.game_over = False
        if isinstance(event, ev.CutRequested) and (entropy := self._audit.cut_for(event)):
            await self._connection.send(cmd.CutShoe(event.shoe, entropy))

    def _follow_visit(self, event: Happening) -> None:
        match event:
            case ev.Welcome():
                self.name, self.balance, self.held_table = event.name, event.balance, event.table
            case ev.Snapshot():
                self._take_snapshot(copy.deepcopy(event.view))
            case ev.Left():
                self.view = self.deadline = None
            case ev.Balance():
                self.balance, self.staked, self.game_over = event.balance, event.staked, False
            case ev.GameOver():
                self.game_over = True
            case ev.Lobby() | ev.LobbyChanged():
                self._list(event)
            case ev.Error(code=code) if code != "storage_failed":
                self._bet_round = self._acted_turn = 0
            case ev.Notice(kind="storage_restored"):
                self._bet_round = self._acted_turn = 0
            case LinkLost():
                self._in_step, self.deadline = False, None
            case LinkRestored():
                self._start(self._come_back())

    def _take_snapshot(self, view: View) -> None:
        _check_whole(view)
        if self.view is None or name_key(self.view.table) != name_key(view.table):
            self._audit = Audit(self.name)
        self.view, self.deadline, self.game_over, self._in_step = view, None, False, True
        self._bet_round = self._acted_turn = 0
        self._audit.resume(view)
        for number in self._audit.unrevealed:
            self._start(self._fetch_seed(self._audit, number))

    def _list(self, event: ev.Lobby | ev.LobbyChanged) -> None:
        if isinstance(event, ev.Lobby):
            self.tables = {}
        else:
            for name in event.closed:
                self.tables.pop(name, None)
        self.tables |= {listing.table: listing for listing in event.tables}

    def _pass_on_reports(self) -> None:
        while self._audit.reports:
            self._unread.put_nowait(self._audit.reports.pop(0))

    def _start(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    async def _come_back(self) -> None:
        if view := self.view:
            for watch in (self.seat is None, True):
                try:
                    await self.join(view.table, watch=watch)
                    break
                except Refusal as refusal:
                    if refusal.code in ("no_such_table", "table_closing"):
                        await self._hear(ev.Left(view.table, "closed"))
                    elif refusal.code in NO_SEAT:
                        continue
                    elif link := self._connection.link:
                        # The server could not answer; start the return again from the top.
                        link.transport.abort()
                    break
        with suppress(Refusal):
            if self._in_lobby:
                await self._hear(ev.Lobby(await self.list_tables()))
            if self._host_key:
                await self.unlock_host(self._host_key)

    async def _fetch_seed(self, audit: Audit, number: int) -> None:
        try:
            audit.close(number, (await self._ask(cmd.GetShoe(number), ev.ShoeRevealed)).seed)
        except Refusal as refusal:
            if refusal.code not in ("offline", "storage_failed") and self.view and audit is self._audit:
                audit.close(number, None)
        self._pass_on_reports()


def _check_whole(view: View) -> None:
    """A snapshot's parts must fit each other, as they always do in a view made by folding."""
    seats = view.seats
    if (
        any(name != seat.name for name, seat in seats.items())
        or any(
            name not in seats or not 0 <= d.hand < len(seats[name].hands) for name, d in view.turns.items()
        )
        or (view.cards_are_out and any(name not in seats for name in view.deal.order))
    ):
        raise ProtocolError("Its snapshot contradicts itself.")
