"""Who is present: each account that is connected, or has a seat, a place in line or a bet behind."""

import asyncio
from collections.abc import Iterable

from msgspec.structs import replace

from bj_protocol.events import Event, Notice, Person, Who
from bj_server.accounts.bank import Bank
from bj_server.accounts.hosts import Hosts
from bj_server.clock import Clock
from bj_server.game.table import Table
from bj_server.live.outbox import Outbox
from bj_server.live.table import LiveTable
from bj_server.net.connection import Connection
from bj_server.net.pace import Pace
from bj_server.store.state import Account

CHAT_BURST, CHAT_PER_SECOND = 5, 0.5
REACTION_BURST, REACTIONS_PER_SECOND = 6, 1.5
PAGE_BURST, PAGES_PER_SECOND = 20, 10
RECAP_BURST, RECAPS_PER_SECOND = 5, 1
PEOPLE_LISTED = 300


class Player:
    def __init__(self, account: Account, clock: Clock) -> None:
        self.account = account
        self.name = account.name
        self.login: Login | None = None
        #: Where they have a seat: at most one that they hold, and any they left with a part still to play.
        self.tables: list[LiveTable] = []
        #: Where they have a bet behind.
        self.backs_at: tuple[LiveTable, ...] = ()
        #: Where they are in line for a seat.
        self.waits_at: LiveTable | None = None
        #: This runs while their seat counts as taken though no connection is at it.
        self.expected: asyncio.TimerHandle | None = None
        self.chat_pace = Pace(clock, CHAT_PER_SECOND, CHAT_BURST)
        self.reaction_pace = Pace(clock, REACTIONS_PER_SECOND, REACTION_BURST)

    @property
    def held_table(self) -> LiveTable | None:
        return next((table for table in self.tables if table.view.held_seat(self.name)), None)

    @property
    def left_stack_at(self) -> LiveTable | None:
        """A tournament that they have left, where the table plays their stack until they come back."""
        return next((t for t in self.tables if t.view.tournament and t.view.seats[self.name].left), None)

    @property
    def staked(self) -> int:
        """Their own chips that are on a table."""
        return self.account.balance - self.chips

    def chips_for(self, game: Table | None) -> int:
        """Their own chips, less what is at stake at any other table."""
        chips = self.account.balance
        for table in {*self.tables, *self.backs_at} if self.backs_at else self.tables:
            if table.game is not game:
                chips -= table.game.stake_of(self.name)
        return chips

    @property
    def chips(self) -> int:
        """What they are free to bet."""
        return self.chips_for(None)

    @property
    def table(self) -> LiveTable | None:
        """Where they play or watch, or have a seat held."""
        return (self.login and self.login.table) or self.held_table

    def as_listed(self) -> Person:
        """A private table's name is its code, so that is left out."""
        person = Person(self.name, away=self.login is None, bot=self.account.bot)
        if (table := self.table) is None:
            return person
        view, private = table.view, table.view.settings.private
        watching = view.held_seat(self.name) is None
        return replace(person, table=None if private else view.table, private=private, watching=watching)


class Login:
    """One logged-in connection."""

    def __init__(
        self, connection: Connection, player: Player, session: str | None, token_hash: bytes, clock: Clock
    ) -> None:
        self.connection = connection
        self.player = player
        self.session, self.token_hash = session, token_hash
        #: The table it plays at or watches.
        self.table: LiveTable | None = None
        self.is_host = self.over = False
        self.page_pace = Pace(clock, PAGES_PER_SECOND, PAGE_BURST)
        self.recap_pace = Pace(clock, RECAPS_PER_SECOND, RECAP_BURST)

    def leave_audience(self) -> None:
        if table := self.table:
            self.table = None
            table.audience.remove(self.player.name)
            table.count_watchers()


class Spectator:
    """A television's connection, which has no account."""

    def __init__(self, connection: Connection, asked_for: str, link_key: str, clock: Clock) -> None:
        self.connection = connection
        #: The table that it stays on, or nothing if it follows the party.
        self.asked_for = asked_for
        self.table: LiveTable | None = None
        #: The key of the newest shared link that it may be sent.
        self.link_key = link_key
        self.page_pace = Pace(clock, PAGES_PER_SECOND, PAGE_BURST)


class Players(dict[str, Player]):
    """Everyone present, by their account's name."""

    def __init__(self, bank: Bank, hosts: Hosts, outbox: Outbox, clock: Clock) -> None:
        self._bank, self._hosts, self._outbox, self._clock = bank, hosts, outbox, clock
        #: They count as nobody, but hear what everyone is told.
        self.spectators: set[Spectator] = set()

    @property
    def logins(self) -> list[Login]:
        return [player.login for player in self.values() if player.login]

    @property
    def hosts(self) -> list[Login]:
        return [login for login in self.logins if login.is_host]

    def is_host(self, name: str) -> bool:
        return name in self and self._hosts.is_host(self[name].account)

    def login_of(self, account: Account) -> Login | None:
        player = self.get(account.name)
        return player.login if player else None

    def enter(self, name: str) -> Player:
        if name not in self:
            self[name] = Player(self._bank.named(name), self._clock)
        return self[name]

    def forget_if_gone(self, player: Player) -> None:
        is_here = player.login or player.tables or player.backs_at or player.waits_at
        if not is_here and self.get(player.name) is player:
            del self[player.name]
            self.release(player.account)

    def release(self, account: Account) -> None:
        """For an account that is not present. A guest's name is then free, and their rights end."""
        self._bank.release(account)
        if account.released and self._hosts.is_host(account):
            self._hosts.remove(account)

    def tell(self, login: Login | Spectator, *events: Event) -> None:
        self._outbox.send((login.connection,), events, login.table.id if login.table else None)

    def tell_all(self, logins: Iterable[Login | Spectator], event: Event) -> None:
        self._outbox.send(tuple(login.connection for login in logins), [event])

    def tell_other_hosts(self, host: Login | None, event: Event) -> None:
        if others := [login for login in self.hosts if login is not host]:
            self.tell_all(others, event)

    def tell_everyone(self, event: Event) -> None:
        self.tell_all([*self.logins, *self.spectators], event)

    def end_finale(self) -> None:
        self.tell_all([*self.spectators], Notice("finale_over", "The evening goes on."))

    def who(self) -> Who:
        """People come before bots."""
        here = sorted((p for p in self.values() if p.login or p.held_table), key=lambda p: p.account.bot)
        return Who(
            [self._marked(p.as_listed(), p.account) for p in here[:PEOPLE_LISTED]], len(here[PEOPLE_LISTED:])
        )

    def absent_hosts(self, listed: list[Person]) -> list[Person]:
        """They could come back as hosts at any time, so the others must be able to see and remove them."""
        names = {person.name for person in listed}
        absent = (account for account in self._hosts.accounts if account.name not in names)
        return [self._marked(Person(account.name, away=True), account) for account in absent]

    def _marked(self, person: Person, account: Account) -> Person:
        return replace(person, host=self._hosts.is_host(account), owner=self._hosts.is_owner(account))
