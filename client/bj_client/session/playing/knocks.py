"""For a host: the devices that ask to be let into a name. Those that ask for one name are shown together."""

import math
import time
from dataclasses import dataclass, field

from bj_client.happenings import Happening, LinkLost
from bj_client.present.answers import DOUBLED_SECONDS, Choice
from bj_client.present.news import News, Step, Tone
from bj_client.present.prompts.side_questions import ADMIT, Aside, asks_for_name
from bj_client.present.words.news import knocked
from bj_client.session.part import Part
from bj_protocol import commands as cmd
from bj_protocol import events as ev


@dataclass
class Knocks(Part):
    _open: list[ev.Knock] = field(default_factory=list)
    _answered_at: float = -math.inf

    @property
    def asides(self) -> list[Aside]:
        rivals = self._asking_for(self._open[0].name) if self._open else []
        return [asks_for_name(knock, rivals) for knock in rivals]

    def answer(self, aside: Aside, choice: Choice) -> None:
        """A key that bounces must not let the next asker in unseen."""
        knock = next((knock for knock in self._open if knock.code == aside.about), None)
        if knock and time.monotonic() - self._answered_at > DOUBLED_SECONDS:
            self._answered_at = time.monotonic()
            self._open.remove(knock)
            command = cmd.Admit if choice == ADMIT else cmd.TurnAway
            self.tasks.do(self.news_from(command(knock.name, knock.code)))

    def follow(self, event: Happening) -> None:
        if isinstance(event, ev.Knock | ev.KnockOver):
            self._open = [knock for knock in self._open if knock.code != event.code]
        if isinstance(event, ev.Knock):
            self._open.append(event)
            how = Step(f"/admit {event.name} {event.code} lets them in.")
            self.front.tell(News(knocked(event, self._asking_for(event.name)), Tone.ON_FELT, step=how))
        elif isinstance(event, LinkLost):
            self._open = []

    def _asking_for(self, name: str) -> list[ev.Knock]:
        return [knock for knock in self._open if knock.name == name]
