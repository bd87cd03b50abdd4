"""The bots that one player has brought to their table. They connect as that player does."""

import asyncio

from bj_client.bots.bot import Bot, Crowd
from bj_client.client import Client
from bj_client.errors import ClientError
from bj_protocol.errors import Refusal

# The server's own words would tell a bot to watch.
_NO_SEAT = {
    "table_full": "There is no free seat.",
    "tournament_running": "It is too late to join this game.",
}

_Stay = asyncio.Future[ClientError | Refusal | None]


class OwnBots:
    """A bot's whole stay is one task, so it comes and goes in full though the caller is cancelled."""

    def __init__(self) -> None:
        #: Where they sit.
        self.table = ""
        self._crowd: Crowd | None = None
        self._stays: set[_Stay] = set()
        #: The stays that are not ending yet, oldest first.
        self._here: dict[Bot, _Stay] = {}

    def __len__(self) -> int:
        return len(self._here)

    async def add(self, owner: Client, table: str) -> None:
        """Raises `Refusal` where the table or the owner's limits have no room for another."""
        if self._crowd is None or not self._here:
            self._crowd = Crowd(owner.address.url, owner.password, None, owner.headers)
        self.table, bot, seated = table, Bot(self._crowd), _Stay()
        stay = self._here[bot] = asyncio.create_task(self._stay(bot, table, seated))
        self._stays.add(stay)
        stay.add_done_callback(self._stays.discard)
        await asyncio.wait([stay, seated], return_when=asyncio.FIRST_COMPLETED)
        if not (seated.done() or stay.cancelled()) and (error := stay.result()):
            why = _NO_SEAT.get(error.code) or (
                error.reason if isinstance(error, ClientError) else error.message
            )
            raise Refusal(error.code, f"The bot cannot come. {why}")

    async def send_home(self, count: int | None = None) -> None:
        """Send away the last `count` bots to have come, or all of them."""
        self.table = self.table if count else ""
        for bot in list(self._here)[-count if count else 0 :]:
            self._here.pop(bot).cancel()
        if ending := self._stays.difference(self._here.values()):
            await asyncio.wait(ending)

    async def _stay(self, bot: Bot, table: str, seated: _Stay) -> ClientError | Refusal | None:
        """Play one bot's whole stay, and return whatever cut it short."""
        try:
            await bot.log_in()
            await bot.sit(table)
            seated.set_result(None)
            await bot.play()
        except (ClientError, Refusal) as error:
            return error
        finally:
            self._here.pop(bot, None)
            await bot.client.close()
        return None
