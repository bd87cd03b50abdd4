"""One bot: it finds a name and a seat, and plays without hurrying a person or keeping one waiting."""

import asyncio
import copy
import random
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from bj_client import coach
from bj_client.bots import show_play
from bj_client.client import Client
from bj_client.errors import ClientError
from bj_client.happenings import Happening
from bj_client.present.formats import format_of
from bj_protocol import events as ev
from bj_protocol.chips import CHIP, count_chips
from bj_protocol.errors import Refusal
from bj_protocol.rules import CARD_SECONDS, MOST_CARDS_TIMED
from bj_protocol.view import Phase, Seat, View

_NAMES = (
    *("ada", "ben", "cleo", "dot", "eli", "fay", "gus", "hal"),
    *("ivy", "jo", "kit", "lou", "max", "ned", "oz", "pip"),
)

# The rest after a refusal, and between looks for a bot that is getting fresh chips.
_RETRY_SECONDS = 0.1
MOVE_SECONDS = 0.5
#: A person gets a look at the hands before a bot's trick changes them.
TRICK_SECONDS = 2.0

#: Time to read a result, on top of the time that a screen takes to show the round's cards.
RESULT_SECONDS = 2.0

USUAL_BET = 5 * CHIP


def _names() -> Iterator[str]:
    yield from (f"bot-{name}" for name in _NAMES)
    while True:
        yield f"bot-{secrets.choice(_NAMES)}{secrets.randbelow(10_000)}"


@dataclass
class Crowd:
    """What the bots of one crowd share."""

    address: str
    password: str | None
    #: How many rounds to play, or None to stay.
    rounds: int | None
    #: The headers by which a gateway says whose bots these are.
    headers: Mapping[str, str] | None = None
    played: int = 0
    #: The table's number for the latest round that one of them bet on.
    last_round: int = 0
    names: Iterator[str] = field(default_factory=_names)
    seated: set[str] = field(default_factory=set)
    #: How many have gone to fetch fresh chips.
    returning: int = 0

    def is_over(self, view: View) -> bool:
        settled = view.round > self.last_round or (view.round == self.last_round and view.phase == Phase.IDLE)
        return self.rounds is not None and self.played >= self.rounds and settled


class Bot:
    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd
        self._fixed_rounds = crowd.rounds is not None
        #: The bot has given its seat up to a person.
        self.gave_way = False
        self._waiting_since = (0, 0.0)
        self.client = self._new_client()

    async def log_in(self) -> None:
        while True:
            try:
                return await self.client.connect()
            except ClientError as error:
                if error.code != "name_taken":
                    raise
            self.client = self._new_client()

    async def sit(self, table: str) -> None:
        client = self.client
        await client.join(table)
        self._crowd.seated.add(client.name)
        if client.view and client.seat and client.seat.balance < (least := client.view.settings.min_bet):
            have = count_chips(client.seat.balance)
            problem = f"The smallest bet at {table} is {count_chips(least)}, and a bot starts with {have}."
            raise Refusal("below_minimum", f"{problem} Pick another table.")

    async def play(self) -> None:
        """Play until the rounds are done or the table closes. Raises `ClientError` or `Refusal`."""
        while (view := self.client.view) and not self.gave_way and not self._crowd.is_over(view):
            event = None
            with suppress(TimeoutError):
                async with asyncio.timeout(await self._do_what_is_due(view)):
                    event = await anext(self.client)
            await self._mind(event, view)

    async def _do_what_is_due(self, view: View) -> float | None:
        """Returns how soon to look again if nothing happens."""
        client, crowd = self.client, self._crowd
        if (decision := client.decision) and decision.targets:
            if (name := show_play.target(view, client.name)) and _has_audience(view, self._fixed_rounds):
                await asyncio.sleep(min(TRICK_SECONDS, view.settings.trick_seconds / 4))
            await client.act(decision.options[0] if name else "decline", decision.turn, target=name)
        elif decision:
            # The view goes on changing while the thread loads the solver, and thinks.
            seen = copy.deepcopy(replace(view, shoe=None))
            move = await asyncio.to_thread(lambda: coach.quick_move(seen, client.name))
            await asyncio.sleep(wait_to_move(view, fixed_rounds=self._fixed_rounds))
            await client.act(move, decision.turn)
        elif client.can_bet and (seat := client.seat):
            wait = self._wait_to_bet(view)
            if wait is None or wait > 0:
                return wait
            if view.round > crowd.last_round:
                crowd.played, crowd.last_round = crowd.played + 1, view.round
            await client.bet(stake(view, seat))
        return None

    def _wait_to_bet(self, view: View) -> float | None:
        now, seats = asyncio.get_running_loop().time(), view.seats.values()
        if self._waiting_since[0] != view.round:
            self._waiting_since = view.round, now
        broke = any(s.name in self._crowd.seated and s.balance < view.settings.min_bet for s in seats)
        if (broke or self._crowd.returning) and not view.has_bets:
            # The table would deal without one of us that is just getting fresh chips.
            return _RETRY_SECONDS
        wait = wait_to_bet(view, fixed_rounds=self._fixed_rounds)
        return wait and wait - (now - self._waiting_since[1])

    async def _mind(self, event: Happening | None, view: View) -> None:
        client = self.client
        match event:
            case ev.GameOver() if client.game_over:
                # A reconnection brings `game_over` again.
                with suppress(Refusal):
                    await client.new_game()
            case ev.Unseated(name=client.name, reason="gave_way"):
                self.gave_way = True
            case ev.Notice(kind="below_minimum") if (
                client.seat and client.seat.balance < view.settings.min_bet
            ):
                await self._come_back_new(view.table)
            case ev.TournamentEnded() | ev.TableChanged() if not client.seat:
                with suppress(Refusal):
                    await client.join(view.table)
            case ev.Error():
                await asyncio.sleep(_RETRY_SECONDS)

    async def _come_back_new(self, table: str) -> None:
        """The server gives no new game to one who could play elsewhere, but a new guest gets chips."""
        self._crowd.returning += 1
        try:
            self._crowd.seated.discard(self.client.name)
            await self.client.close()
            self.client = self._new_client()
            await self.log_in()
            await self.sit(table)
        finally:
            self._crowd.returning -= 1

    def _new_client(self) -> Client:
        crowd = self._crowd
        return Client(
            crowd.address, next(crowd.names), password=crowd.password, bot=True, headers=crowd.headers
        )


def wait_to_bet(view: View, *, fixed_rounds: bool) -> float | None:
    """Seconds to wait before a bet, or None to wait for the table to change.

    `fixed_rounds` is whether a number of rounds was asked for, which is reason enough to play them.
    """
    format_ = format_of(view)
    if any(seat.has_bet and not (seat.bot and format_.seals_bets) for seat in view.seats.values()):
        return 0
    # The first bet starts the clock, so it is a person's to make. A show's is running already.
    if any(not seat.bot for seat in view.awaited):
        return 0 if format_.seals_bets else None
    if _has_audience(view, fixed_rounds):
        hands = [view.deal.dealer, *(hand for seat in view.seats.values() for hand in seat.hands)]
        return RESULT_SECONDS + CARD_SECONDS * min(MOST_CARDS_TIMED, sum(len(hand.cards) for hand in hands))
    # A tournament that is left unfinished would keep everyone else from the table.
    return 0 if fixed_rounds or format_.is_under_way(view) else None


def wait_to_move(view: View, *, fixed_rounds: bool) -> float:
    if view.phase == Phase.INSURANCE or not _has_audience(view, fixed_rounds):
        return 0
    return min(MOVE_SECONDS, view.settings.turn_seconds / 10)


def stake(view: View, seat: Seat) -> int:
    settings = view.settings
    if format_of(view).seals_bets:
        return show_play.bet(view, seat, random.Random())
    most = min(settings.max_bet or USUAL_BET, USUAL_BET, seat.balance // CHIP * CHIP)
    return max(settings.min_bet, most)


def _has_audience(view: View, fixed_rounds: bool) -> bool:
    has_person = any(not (seat.bot or seat.left) for seat in view.seats.values())
    return has_person or bool(view.watchers and not fixed_rounds)
