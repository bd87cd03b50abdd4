"""Opening the recap when the night has ended: once, and never over a hand."""

import asyncio
from dataclasses import dataclass

from bj_client.happenings import Happening
from bj_client.present.news import News
from bj_client.present.pages.recap import PIN_OFFER, recap
from bj_client.present.words.news import SET_PIN
from bj_client.session.part import Part
from bj_protocol import events as ev
from bj_protocol.text import name_key

#: A home with no folder is one visitor's, so its key needs no server or name.
NIGHT_SEEN = "night-seen"


@dataclass
class NightEnd(Part):
    def __post_init__(self) -> None:
        self._whose = f"{self.client.server_id}/{name_key(self.client.name)}"
        self._key = f"{NIGHT_SEEN}@{self._whose}" if self.home.folder else NIGHT_SEEN
        self._unseen: ev.NightEnded | None = None
        self._has_arrived = False
        self._timer: asyncio.TimerHandle | None = None

    def arrive(self) -> None:
        """The front end has found its first table or the lobby, which would have closed any page."""
        self._has_arrived = True
        self._show_in(self.launch.card_seconds)

    def follow(self, event: Happening) -> None:
        if isinstance(event, ev.NightEnded) and self.home.recall(self._key) != self._mark(event):
            self._unseen = event
            self._show_in(0)
        elif isinstance(event, ev.Settled | ev.RoundVoided | ev.Snapshot | ev.Left):
            # How the hand came out deserves a look first.
            self._show_in(5 * self.launch.card_seconds)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _show_in(self, seconds: float) -> None:
        self.stop()
        if self._unseen and self._has_arrived:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._show)

    def _show(self) -> None:
        view, seat, ended = self.presenter.view, self.presenter.seat, self._unseen
        if ended is None or (view and seat and seat.bet and view.cards_are_out):
            return
        self._unseen = None
        self.home.remember(self._key, self._mark(ended))
        offers_pin = not (self.client.has_pin or self.launch.solo)
        if ended.recap:
            self.front.show(recap(ended.recap, 1, self.client.name, offers_pin=offers_pin))
        else:
            self.front.tell(News("The night is over. It had no round that counts."))
        if offers_pin and not ended.recap:
            self.front.tell(News(PIN_OFFER, step=SET_PIN))
        self.front.refresh()

    def _mark(self, ended: ev.NightEnded) -> str:
        return f"{self._whose}/{ended.night}"
