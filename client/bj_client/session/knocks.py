"""For a host: the devices that ask to be let into a name, one at a time."""

import math
import time
from dataclasses import dataclass, field

from bj_client.client import Client
from bj_client.happenings import Happening, LinkLost
from bj_client.present.answers import DOUBLED_SECONDS, Choice
from bj_client.present.prompts.side_questions import ADMIT, Aside, asks_for_name
from bj_client.present.words.news import News
from bj_client.session.tasks import Tasks
from bj_protocol import commands as cmd
from bj_protocol import events as ev


@dataclass
class Knocks:
    client: Client
    tasks: Tasks
    _open: list[ev.Knock] = field(default_factory=list)
    _answered_at: float = -math.inf

    @property
    def aside(self) -> Aside | None:
        return asks_for_name(self._open[0]) if self._open else None

    def answer(self, choice: Choice) -> None:
        """A key that bounces must not let the next asker in unseen."""
        if self._open and time.monotonic() - self._answered_at > DOUBLED_SECONDS:
            knock, self._answered_at = self._open.pop(0), time.monotonic()
            if choice == ADMIT:
                self.tasks.do(self._admit(knock))

    def follow(self, event: Happening) -> None:
        if isinstance(event, ev.Knock | ev.KnockOver):
            self._open = [knock for knock in self._open if knock.code != event.code]
        if isinstance(event, ev.Knock):
            self._open.append(event)
        elif isinstance(event, LinkLost):
            self._open = []

    async def _admit(self, knock: ev.Knock) -> News | None:
        answer = await self.client.request(cmd.Admit(knock.name, knock.code))
        return News(answer.text) if isinstance(answer, ev.Notice) else None
