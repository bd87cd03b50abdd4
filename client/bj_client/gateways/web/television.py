"""The television: it watches a table as nobody, and sends its page what to show."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress

from bj_client.connection.dialling import open_socket
from bj_client.errors import ClientError
from bj_client.gateways.web import from_page, state, to_page
from bj_client.gateways.web.changes import Changes
from bj_client.gateways.web.felt import felt_of
from bj_client.gateways.web.to_television import Broadcast, Invitation, Picture, Show
from bj_client.happenings import Happening
from bj_client.present.felt import shown_colour
from bj_client.present.formats import format_of
from bj_client.present.grammar import ordinal
from bj_client.present.pacing import PacedView
from bj_client.present.pages import recap
from bj_client.present.pages.blocks import Code, Headline
from bj_client.present.prompts.table_prompt import for_the_room
from bj_client.present.words import labels
from bj_client.present.words.bidi import isolate_names
from bj_client.present.words.evening import score_of, verdict
from bj_client.present.words.moments import moments_of
from bj_client.present.words.news import announced, news_of
from bj_client.session.launch import Launch
from bj_client.session.slash.invitation import best_link
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol import links, qr
from bj_protocol.chips import format_chips
from bj_protocol.codec import decode_events, encode_command
from bj_protocol.view import Call

_LINES = 3
#: Play at other tables moves the ranking, and a tunnel changes the link, with no event here.
_ASK_SECONDS = 10


class Television:
    def __init__(self, send: Callable[[to_page.Message], None], launch: Launch) -> None:
        self._send, self._launch = send, launch
        self._paced = PacedView(lambda event: None, self._follow, launch.card_seconds)
        self._talk: deque[tuple[str, str]] = deque(maxlen=_LINES)
        self._main_table = self._link = ""
        self._invitation: Invitation | None = None
        self._tonight: list[ev.Standing] = []
        self._last_winner: str | None = None
        self._show: Show | None = None
        self._is_stale = asyncio.Event()
        self._changes = Changes()
        self._is_due = False

    async def run(self, watch: from_page.Watch, headers: Mapping[str, str]) -> None:
        """It ends with any refusal, or with its connection. The page then comes back by itself."""
        socket, _ = await open_socket(self._launch.address, headers)

        async def keep_asking() -> None:
            while True:
                self._is_stale.clear()
                # An answer must not give away a result that is still to be shown.
                if not self._paced.busy:
                    await socket.send(encode_command(cmd.GetStandings()))
                await socket.send(encode_command(cmd.GetInvite()))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_ASK_SECONDS):
                        await self._is_stale.wait()

        asking: asyncio.Task[None] | None = None
        try:
            await socket.send(encode_command(cmd.Spectate(watch.table[:200], watch.password[:500] or None)))
            while True:
                for event in decode_events(await socket.recv()):
                    if isinstance(event, ev.Error) and event.code == "turned_off":
                        raise ClientError(event.code, event.message)
                    if isinstance(event, ev.Error):
                        field = "password" if "password" in event.code else ""
                        self._send(to_page.Refused(field, event.message, False, False))
                        return
                    asking = asking or asyncio.create_task(keep_asking())
                    self._hear(event)
        finally:
            self._paced.stop()
            if asking:
                asking.cancel()
            socket.transport.abort()

    def _hear(self, event: ev.Event) -> None:
        if self._paced.is_outrun_by(event):
            self._paced.skip()
        if isinstance(event, ev.Chat | ev.Reaction | ev.Notice | ev.Invite):
            self._follow(event)
        else:
            self._paced.add(event)

    def _follow(self, event: Happening) -> None:
        view = self._paced.view
        match event:
            case ev.Spectating():
                self._main_table = event.house.main_table
            case ev.RecentChat():
                self._talk = deque(event.lines, _LINES)
            case ev.Chat():
                self._talk.append((event.name, event.text))
            case ev.Notice(kind="announcement" | "last_hands"):
                self._talk.append(("", announced(event) if event.kind == "announcement" else event.text))
            case ev.Invite():
                self._link = (
                    event.link and best_link(event, self._launch.came_by or self._launch.address).link
                )
            case ev.Standings():
                self._tonight, self._last_winner = event.tonight, event.last_winner
            case ev.Settled() | ev.TournamentEnded():
                self._is_stale.set()
            case ev.NightEnded():
                self._show = _show_of(event.recap) if event.recap else self._show
                self._talk.append(("", "The night is over."))
                self._is_stale.set()
            case ev.RoundStarted() if view and not all(view.seats[name].bot for name in event.order):
                self._show = None
            case ev.CallChanged(call=Call()) | ev.TournamentStarted():
                self._show = None
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._send_changes)
        told = [news_of(event, view, "")] if isinstance(event, ev.Reaction) else []
        for news in filter(None, [*told, *(moments_of(event, view, "") if view else ())]):
            if call_out := state.call_out(news):
                asyncio.get_running_loop().call_soon(self._send, call_out)

    def _send_changes(self) -> None:
        self._is_due = False
        if changed := self._changes.to(self._picture(), self._paced.deadline):
            self._send(Broadcast(changed))

    def _picture(self) -> Picture:
        view, deadline = self._paced.view, self._paced.deadline
        felt = felt_of(view, "", opening=self._paced.opening) if view else None
        if view and felt and felt.rules and not felt.board:
            felt.rules = [format_of(view).terms(view.settings)]
        is_public = view and not view.settings.private
        stacks = felt.ranking if felt else []
        ranking = f"The {format_of(view).noun}" if view else "", stacks
        if not stacks:
            last_time = [to_page.Place("1st", self._last_winner, "")] if self._last_winner else []
            ranking = ("Last time", last_time) if last_time else ("Tonight", _places(self._tonight))
        return Picture(
            title=(view.table if is_public else view.settings.title or "A private table") if view else "",
            status=isolate_names(for_the_room(view)) if view else "No table is open.",
            clock=to_page.Clock(max(0.0, deadline - time.monotonic()), labels.clock_length(view))
            if view and deadline
            else None,
            felt=felt,
            is_empty=not (view and (view.call or view.podium or not all(s.bot for s in view.seats.values()))),
            invitation=self._invite_to(view.table if view and is_public else self._main_table),
            ranking_title=ranking[0],
            ranking=ranking[1],
            talk=list(self._talk),
            show=self._show,
        )

    def _invite_to(self, table: str) -> Invitation | None:
        link = links.to_table(self._link, table)
        if self._link and not (self._invitation and self._invitation.link == link):
            self._invitation = Invitation(link, Code(qr.modules(link)))
        return self._invitation if self._link else None


def _places(ranking: list[ev.Standing]) -> list[to_page.Place]:
    return [
        to_page.Place(ordinal(row.place), row.name, score_of(row), shown_colour(row.colour))
        for row in ranking
    ]


def _show_of(night: ev.Recap) -> Show:
    cup = night.podiums[0].places if night.podiums else []
    places = _places(night.ranking) or [
        to_page.Place(ordinal(p.place), p.name, format_chips(p.chips)) for p in cup
    ]
    moments = [(what, isolate_names(text)) for what, text in recap.moments(night)]
    return Show(Headline(*map(isolate_names, verdict(night))), places, moments, recap.graph_of(night))
