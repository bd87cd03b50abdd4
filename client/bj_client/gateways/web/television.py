"""The television: it watches a table as nobody, and sends its page what to show."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from bj_client.connection.dialling import open_socket
from bj_client.errors import ClientError
from bj_client.gateways.web import from_page, scenes, state, to_page
from bj_client.gateways.web.changes import Changes
from bj_client.gateways.web.scenes import Staged
from bj_client.gateways.web.to_television import Broadcast, Draw, Invitation, Picture, Waiting
from bj_client.happenings import Cue, Happening, is_anothers
from bj_client.present.cues import Countdown
from bj_client.present.formats import format_of
from bj_client.present.grammar import ordinal
from bj_client.present.pacing import PacedView
from bj_client.present.pages.blocks import Code
from bj_client.present.words import labels
from bj_client.present.words.bidi import isolate_names
from bj_client.present.words.evening import last_hands, score_of
from bj_client.present.words.moments import moments_of
from bj_client.present.words.news import announced, news_of
from bj_client.present.words.remarks import Remark, remark_on
from bj_client.session.launch import Launch
from bj_client.session.slash.invitation import best_link
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol import links, qr
from bj_protocol.codec import decode_events, encode_command
from bj_protocol.pace import PAYOFF_CARDS
from bj_protocol.view import Call, Phase, View

#: Play at other tables moves the ranking, and a tunnel changes the link, with no event here.
_ASK_SECONDS = 10
#: What the players do is gathered for this long, so that sixteen moves need not be sixteen pictures.
_GATHER_SECONDS = 0.05
_ENDS_A_RESULT = (Cue, ev.Settled, ev.BehindSettled, ev.TournamentEnded, ev.Left)
_SILENT, _WELCOME = Remark("", "calm"), Remark("Scan the code, and pull up a chair.", "glad")


class Television:
    def __init__(self, send: Callable[[to_page.Message], None], launch: Launch) -> None:
        self._send, self._launch = send, launch
        self._loop = asyncio.get_running_loop()
        self._paced = PacedView(lambda event: None, self._follow, launch.card_seconds)
        self._talk: tuple[str, str] | None = None
        self._main_table = self._link = ""
        self._invitation: Invitation | None = None
        self._tonight: dict[str, str] = {}
        self._last_winner: str | None = None
        self._night: Staged | None = None
        #: The result as it was settled, whoever comes or goes while it has its time.
        self._result: Staged | None = None
        self._remark = _SILENT
        self._corner = ""
        #: It runs while a result has its time, and the other until the next picture is sent.
        self._payoff: asyncio.TimerHandle | None = None
        self._due: asyncio.TimerHandle | None = None
        self._call_outs: list[to_page.CallOut] = []
        self._is_stale = asyncio.Event()
        self._changes = Changes()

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
            for work in (asking, self._payoff, self._due):
                if work:
                    work.cancel()
            socket.transport.abort()

    def _hear(self, event: ev.Event) -> None:
        if self._paced.is_outrun_by(event):
            self._paced.skip()
        if isinstance(event, ev.Chat | ev.RecentChat | ev.Reaction | ev.Notice | ev.Invite):
            self._follow(event)
        else:
            self._paced.add(event)

    def _follow(self, event: Happening) -> None:
        view = self._paced.view
        match event:
            case ev.Spectating():
                self._main_table = event.house.main_table
            case ev.RecentChat() if self._talk and self._talk[0] and self._talk not in event.lines:
                self._talk = None
            case ev.Chat():
                self._talk = event.name, event.text
            case ev.Notice(kind="announcement" | "last_hands"):
                self._talk = "", announced(event) if event.kind == "announcement" else event.text
            case ev.Invite():
                self._link = self._link_in(event)
            case ev.Standings():
                self._tonight = {r.name: f"{ordinal(r.place)} tonight, {score_of(r)}" for r in event.tonight}
                self._last_winner = event.last_winner
            case ev.Settled() | ev.TournamentEnded():
                self._is_stale.set()
            case ev.NightEnded():
                self._night = scenes.end_of(event.recap) if event.recap else self._night
                self._talk = None if event.recap else ("", "The night is over.")
                self._is_stale.set()
            case ev.RoundStarted() if view and not all(view.seats[name].bot for name in event.order):
                self._night = None
            case ev.CallChanged(call=Call()) | ev.TournamentStarted() | ev.Notice(kind="finale_over"):
                self._night = None
        if isinstance(event, ev.Settled | ev.RoundStarted | ev.LevelBegan | ev.Snapshot):
            self._time_payoff(is_due=isinstance(event, ev.Settled))
        if isinstance(event, _ENDS_A_RESULT):
            self._result = None
        if isinstance(event, ev.Settled | ev.BehindSettled) and not self._paced.cue:
            self._result = self._staged()
        if view:
            self._comment_on(event, view)
        self._refresh(_GATHER_SECONDS if is_anothers(event, "") else 0)

    def _link_in(self, invite: ev.Invite) -> str:
        """A television at home keeps to the home network's link, whatever becomes of a tunnel."""
        came_by = self._launch.came_by or self._launch.address
        if invite.home and came_by.is_private:
            return invite.home if came_by.is_loopback else came_by._replace(table=None).link
        return invite.link and best_link(invite, came_by).link

    def _time_payoff(self, *, is_due: bool = False) -> None:
        if self._payoff:
            self._payoff.cancel()
        seconds = PAYOFF_CARDS * self._launch.card_seconds
        self._payoff = self._loop.call_later(seconds, self._time_payoff) if is_due else None
        self._refresh(0)

    def _comment_on(self, event: Happening, view: View) -> None:
        scene_ends = (
            Cue | ev.RoundStarted | ev.Turn | ev.Settled | ev.TournamentEnded | ev.NightEnded | ev.Snapshot
        )
        if remark := remark_on(event, view):
            self._remark = remark
        elif isinstance(event, scene_ends) and not isinstance(self._paced.cue, Countdown):
            self._remark = _SILENT
        told = [news_of(event, view, "")] if isinstance(event, ev.Reaction) else moments_of(event, view, "")
        call_outs = (state.call_out(news) for news in told if news)
        # A trick has a scene to itself.
        self._call_outs += [each for each in call_outs if each and each.kind != "trick"]

    def _refresh(self, seconds: float) -> None:
        if self._due and self._due.when() > self._loop.time() + seconds:
            self._due.cancel()
            self._due = None
        self._due = self._due or self._loop.call_later(seconds, self._send_changes)

    def _send_changes(self) -> None:
        self._due = None
        if changed := self._changes.to(self._picture(), None if self._paced.cue else self._paced.deadline):
            self._send(Broadcast(changed))
        # A new leader is called out once the result has had its time.
        is_held = self._payoff or (self._paced.view and self._paced.view.phase == Phase.IDLE)
        held = [each for each in self._call_outs if is_held and each.kind == "leader"]
        for call_out in (each for each in self._call_outs if each not in held):
            self._send(call_out)
        self._call_outs = held[-1:]

    def _staged(self) -> Staged:
        paced, view = self._paced, self._paced.view
        if self._night:
            return self._night
        if self._result and self._payoff:
            return self._result
        if view is None or scenes.is_waiting_room(view):
            return scenes.waiting_room(view, self._last_winner)
        return scenes.at_table(view, paced.cue, paced.opening, self._tonight, is_payoff=bool(self._payoff))

    def _picture(self) -> Picture:
        view, deadline, (scene, headline, detail) = self._paced.view, self._paced.deadline, self._staged()
        is_public = view and not view.settings.private
        # A result belongs to the round that has ended, and not to the next.
        if not (self._payoff or self._paced.cue):
            self._corner = _corner_of(view) if view and not self._night else ""
        remark = _WELCOME if isinstance(scene, Waiting) else self._remark
        return Picture(
            *(scene, isolate_names(headline), isolate_names(detail), self._corner),
            clock=to_page.Clock(max(0.0, deadline - time.monotonic()), labels.clock_length(view))
            if view and deadline and not self._paced.cue
            else None,
            says=isolate_names(remark.text),
            mood=("tense" if scene.busting else "sad" if scene.dealer.tone == "lose" else "sly")
            if isinstance(scene, Draw)
            else remark.mood,
            invitation=self._invite_to(view.table if view and is_public else self._main_table),
            talk=self._talk,
        )

    def _invite_to(self, table: str) -> Invitation | None:
        link = links.to_table(self._link, table)
        if self._link and not (self._invitation and self._invitation.link == link):
            self._invitation = Invitation(link, Code(qr.modules(link)))
        return self._invitation if self._link else None


def _corner_of(view: View) -> str:
    if (format_ := format_of(view)).is_under_way(view):
        return format_.round_name(view)
    return last_hands(view) or labels.table_title(view)
