"""All that happens, told as it happens, and where the telling has got to."""

import asyncio
from contextlib import suppress

from bj_client.app.session import Session
from bj_client.happenings import Happening, LinkLost, LinkRestored, ShoeChecked, Verdict
from bj_client.plain.console import Console
from bj_client.plain.lobby import Lobby
from bj_client.present import news as table_talk
from bj_client.present.commentary import Commentary
from bj_client.present.words import listed, news
from bj_protocol import events as ev
from bj_protocol.chips import count_chips
from bj_protocol.errors import Refusal
from bj_protocol.fold import fold
from bj_protocol.record import record_of
from bj_protocol.view import Seat, View

# These end the session, and the `ClientError` that follows carries the same sentence.
_LAST_WORDS = ("taken_over", "kicked", "banned")


class Story:
    """The client's own view runs ahead of the event in hand, so this folds one of its own."""

    def __init__(self, session: Session, console: Console) -> None:
        self.view: View | None = None
        self.lobby = Lobby()
        self.offline = False
        self.last_bet = 0
        #: A round has ended, and the player has not yet said that they want another.
        self.between_rounds = False
        #: What a new game would give, once the game is over.
        self.fresh_chips = 0
        self.below_minimum = False
        self.saw_podium = False
        self.cheated = False
        #: Done as soon as something more has been told.
        self.more: asyncio.Future[None] = asyncio.Future()
        self._session = session
        self._console = console
        self._me = session.client.name
        self._busy = self._explained_check = False
        self._put_off: list[str] = []

    @property
    def is_told(self) -> bool:
        """Nothing that the client knows of the table is still to be said."""
        return not self._busy and self.view == self._session.client.view

    @property
    def seat(self) -> Seat | None:
        seat = self.view.seats.get(self._me) if self.view else None
        return None if seat is None or seat.left else seat

    @property
    def commentary(self) -> Commentary:
        return Commentary(self._me, self._console.brief, self._console.width)

    async def follow(self) -> None:
        """Raises `ClientError` when the session is over for good."""
        async for event in self._session.client:
            self._hear(event)
            self._busy = True
            if isinstance(event, ev.Settled) and self.view and self._session.reviews:
                self._console.say(*await self._session.review(record_of(self.view)))
            elif isinstance(event, ev.Left):
                with suppress(Refusal):
                    await self.tell_lobby()
            self._busy = False
            self.more.set_result(None)
            self.more = asyncio.Future()

    async def tell_lobby(self) -> None:
        await self._session.client.list_tables()
        self._console.say("", *self.lobby.page(self._session.listings))
        if self.view:
            self._console.say("/join or /watch, with a number or a name, takes you there.")
        self._console.say("/open opens a table of your own.", "")

    async def finish(self) -> None:
        """After the client has closed: how the hand that the player left came out."""
        async for event in self._session.client:
            if isinstance(event, ev.TableEvent) and self.view:
                fold(self.view, event)
                self._console.say(*self.commentary.on(event, self.view))
            elif isinstance(event, ShoeChecked):
                self._tell_check(event)
            elif isinstance(event, ev.Snapshot | ev.Left):
                return

    def _hear(self, event: Happening) -> None:
        say = self._console.say
        match event:
            case ev.TableEvent() if self.view:
                self._tell_table(event, self.view)
            case ev.Snapshot():
                self._arrive(event.view)
            case ev.Left():
                self.view, self.offline = None, False
                if event.reason == "closed":
                    say("", f"Table {event.table} has closed.")
            case ev.Chat() if self._session.hears(event):
                say(f"{event.name} says: {event.text}")
            case ev.Notice():
                self.below_minimum |= event.kind == "below_minimum"
                say(event.text + " /tables lists them." * (event.kind == "below_minimum"))
            case ev.Error() if event.code not in _LAST_WORDS:
                self._console.relay(event.message)
            case ev.GameOver():
                self.fresh_chips, self.between_rounds = event.starting_chips, False
                say(f"Game over: you cannot cover a bet.{'' if self.seat else ' /new-game starts again.'}")
            case ev.LobbyChanged() if self.view is None:
                say(*self.lobby.changes(event))
            case ShoeChecked():
                self._tell_check(event)
            case LinkLost():
                self.offline = True
                say("", "The connection is lost. Trying to get it back; until then nothing can be played.")
            case LinkRestored():
                self.offline = self.view is not None
                say("The connection is back.")

    def _arrive(self, view: View) -> None:
        before, had_seat, staked = self.view, self.seat, bool(self.seat and self.seat.bet)
        self.view, self.offline, self.below_minimum, self._put_off = view, False, False, []
        say, seat = self._console.say, self.seat
        if before is None or before.table != view.table:
            self.between_rounds = self.saw_podium = False
            say("", *table_talk.welcome(view, self._me), *filter(None, [self._session.invitation()]))
            say(*table_talk.place(view, self._me), "")
        elif bool(had_seat) != bool(seat):
            self.between_rounds = False
            say(*table_talk.place(view, self._me))
        elif staked and seat and seat.result and view.deal.round == before.round:
            self.between_rounds = not view.settings.tournament_rounds
            say("The round ended while you were away.", *self.commentary.table(view))
            say(*self.commentary.results([seat.result], view))
        if view.cards_are_out:
            say("", "The round so far:", *self.commentary.table(view))
            if seat and not seat.bet:
                say("You can bet once this round is over.")

    def _tell_table(self, event: ev.TableEvent, view: View) -> None:
        me = self._me
        told = table_talk.own_news(event, view, me) or list(filter(None, [news(event, view, me)]))
        fold(view, event)
        play = self.commentary.on(event, view)
        if me in view.turns and getattr(event, "name", me) != me:
            # Where all play at once, each move of theirs would break into the player's question.
            play, self._put_off = [], self._put_off + play
        elif play:
            told, self._put_off = self._put_off + told, []
        self._console.say(*told, *play, *self._note(event, view))

    def _note(self, event: ev.TableEvent, view: View) -> list[str]:
        """Keep up with what the event means for the player, and say what follows from it."""
        me, seat = self._me, self.seat
        match event:
            case ev.BetPlaced(absent=False) if event.name == me:
                self.last_bet = event.amount
                if people := [s.name for s in view.awaited if not s.bot]:
                    return [f"You bet {count_chips(event.amount)}. Waiting for {listed(people)} to bet."]
            case ev.BetClock(seconds=float(seconds)) if seat in view.awaited and not view.paused:
                return [f"Others have bet. Bets close in {seconds:.0f} seconds."]
            case ev.RoundStarted():
                missed = ["Bets closed without you, so you skip this round."]
                return missed * (seat in view.awaited) + table_talk.heading(view)
            case ev.Settled() if view.tournament:
                return [table_talk.stacks(view)]
            case ev.Settled() if any(result.name == me for result in event.results):
                self.between_rounds = True
            case ev.ChipsChanged() if event.name == me:
                self.below_minimum = False
            case ev.Status(sitting_out=True) if event.name == me:
                self.between_rounds = False
            case ev.TableChanged():
                self.below_minimum &= bool(seat and seat.balance < view.settings.min_bet)
                return table_talk.rules(view)
            case ev.TournamentEnded():
                self.saw_podium = True
                return [f"{'/start begins another' if seat else '/sit takes a seat'}, and /quit leaves."]
        return []

    def _tell_check(self, check: ShoeChecked) -> None:
        console = self._console
        if check.verdict == Verdict.FAILED:
            self.cheated = True
            bar = [] if console.brief else ["!" * min(console.width, 72)]
            console.ring()
            console.say("", *bar, f"ALARM! {check.text}", *bar, "")
        elif check.verdict == Verdict.CUT_LEFT_OUT:
            console.say(f"Warning: {check.text}")
        elif not self._explained_check:
            self._explained_check = True
            console.say(f"({check.text})")
        else:
            uncut = ", without your cut" * (check.verdict != Verdict.FAIR)
            console.say(f"(Shoe {check.shoe} checks out{uncut}.)")
