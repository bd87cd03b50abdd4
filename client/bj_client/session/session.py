"""One person's visit to a server: it puts the parts together, and shows each of them what happens."""

from bj_client.bots.own_bots import OwnBots
from bj_client.client import Client
from bj_client.coach.table_coach import TableCoach
from bj_client.coach.worker import Worker
from bj_client.errors import ClientError
from bj_client.happenings import Happening, is_anothers, with_calls
from bj_client.present.presenter import Presenter
from bj_client.saved.home import Home
from bj_client.session.commands import Commands
from bj_client.session.confirmations import Confirmations
from bj_client.session.entry.identity import Identity
from bj_client.session.front import Front
from bj_client.session.going.moving import Moving
from bj_client.session.going.tables import Tables
from bj_client.session.launch import Launch
from bj_client.session.playing.answering import Answers
from bj_client.session.playing.backing import Backing
from bj_client.session.playing.catching_up import CatchingUp
from bj_client.session.playing.coaching import Coaching
from bj_client.session.playing.knocks import Knocks
from bj_client.session.playing.night_end import NightEnd
from bj_client.session.playing.practice import Practice
from bj_client.session.playing.tricking import Tricking
from bj_client.session.slash.host import HostCommands
from bj_client.session.slash.pages import PageCommands
from bj_client.session.slash.table import TableCommands
from bj_client.session.tasks import Tasks, Work
from bj_protocol.chips import count_chips, format_chips

_SENT_AWAY = ("kicked", "banned", "server_gone")


class SentAway(ClientError):
    """The session was ended for the player, who is still owed its last line."""

    def __init__(self, cause: ClientError, farewell: str) -> None:
        super().__init__(cause.code, cause.message)
        self.farewell = farewell


class Session:
    """A front end takes the parts that it needs. None waits, so a quick second key finds the new prompt."""

    def __init__(
        self, front: Front, client: Client, launch: Launch, home: Home, own_bots: OwnBots | None = None
    ) -> None:
        self._front, self.client = front, client
        self.tasks = tasks = Tasks(front)
        self.presenter = presenter = Presenter(
            client,
            front.tell,
            self._follow,
            launch.card_seconds,
            vouches=not launch.hosted,
            is_solo=launch.solo,
        )
        shared = front, client, tasks, presenter, Confirmations(asks=launch.interactive), launch, home
        self.tables = Tables(*shared, OwnBots() if own_bots is None else own_bots)
        self.coach = TableCoach(client, home, launch.worker or Worker(home.folder))
        self.coaching = coaching = Coaching(*shared, self.coach)
        self.practice = practice = Practice(*shared, self.coach, coaching)
        self.moving = moving = Moving(*shared, self.tables)
        self.catching_up, self.backing = CatchingUp(*shared), Backing(*shared)
        self.night_end, self._identity = NightEnd(*shared), Identity(*shared)
        self._tricking, knocks = Tricking(*shared), Knocks(*shared)
        self.answers = Answers(*shared, moving, coaching, knocks, self._tricking, practice)
        self._followers = self.catching_up, self.backing, coaching, knocks, self.night_end, practice
        at_table, hosting = TableCommands(*shared, moving, self.answers), HostCommands(*shared, moving)
        pages = PageCommands(*shared)
        parts = at_table, self.backing, self._tricking, hosting, pages, self._identity, coaching, practice
        self.commands = Commands(*shared, {type(part).__module__: part for part in parts})

    async def run(self, main: Work) -> None:
        """Follow the game beside the front end's `main`, until the tasks are stopped."""
        self.tasks.do(self._identity.arrive())
        try:
            await self.tasks.run(self._listen(), main)
        except ClientError as error:
            if error.code in _SENT_AWAY:
                raise SentAway(error, self._farewell()) from None
            raise
        finally:
            for part in (self.presenter, self.moving, self.coach, self.night_end, self.practice):
                part.stop()

    @property
    def has_logged_out(self) -> bool:
        return bool(self._identity.parting)

    async def end(self, *, leave: bool = True, keep_bots: bool = False) -> str:
        """Close the client, and return the last line that the player sees."""
        if not keep_bots:
            await self.tables.own_bots.send_home()
        await self.practice.leave()
        await self.client.close(leave=leave)
        return self._farewell()

    def _farewell(self) -> str:
        client = self.client
        in_play = f"Your stake of {format_chips(client.staked)} plays on. " if client.staked else ""
        return f"{self._identity.parting}{in_play}You leave with {count_chips(client.balance)}."

    async def _listen(self) -> None:
        async for event in self.client:
            self.backing.hear(event)
            self._tricking.send_if_asked()
            self.presenter.hear(with_calls(event))
            self._front.refresh(can_wait=is_anothers(event, self.client.name))

    def _follow(self, event: Happening) -> None:
        self._front.follow(event)
        self.moving.follow(event, self.presenter.seat)
        for part in self._followers:
            part.follow(event)
        self._front.refresh(can_wait=is_anothers(event, self.client.name))
