"""All that happens, written down as it happens."""

from collections.abc import Sequence
from functools import partial

from bj_client.happenings import Happening, LinkLost, ShoeChecked, Verdict
from bj_client.plain.console import Console
from bj_client.present.bets.behind import obstacle
from bj_client.present.felt import is_crowded, opening_cards
from bj_client.present.formats import format_of
from bj_client.present.grammar import introduced, listed
from bj_client.present.news import News, Tone
from bj_client.present.prompts.table_prompt import place_in_line, waiting_for
from bj_client.present.words import rule_words
from bj_client.present.words.behind import placed_text
from bj_client.present.words.cards import card_name
from bj_client.present.words.commentary import Commentary
from bj_client.present.words.news import is_a_summons
from bj_protocol import events as ev
from bj_protocol.cards import Card
from bj_protocol.chips import CHIP, count_chips
from bj_protocol.hand import PLAYING
from bj_protocol.view import Phase, Seat, View

BET_LATER = "You can bet once this round is over."
_INSIDE = len(" 10 Diamonds ")


class Transcript:
    def __init__(self, console: Console, me: str) -> None:
        #: A round has ended, and the player has not yet said that they want another.
        self.between_rounds = False
        self.saw_podium = self.declined_new_game = False
        self._console, self._me = console, me
        self._view: View | None = None
        self._turn = 0
        #: The player has been told that their turn is on a clock.
        self._knows_clock = False
        self._explained_check = self._has_played = False
        self._put_off: list[str] = []
        #: What is called out of cards that are yet to be told.
        self._calls: list[str] = []

    @property
    def commentary(self) -> Commentary:
        console = self._console
        return Commentary(self._me, None if console.brief else partial(boxes, width=console.width))

    @property
    def plays_with_people(self) -> bool:
        """Whether a person is playing with other people, and so against the clock."""
        seats = self._view.seats.values() if self._view else []
        return self._console.person and any(not (s.bot or s.left or s.name == self._me) for s in seats)

    @property
    def is_busy(self) -> bool:
        """Whether other people's lines often come between a person's question and its answer."""
        return self.plays_with_people or bool(self._console.person and self._view and self._view.watchers)

    def tell(self, news: News) -> None:
        console = self._console
        if news.tone == Tone.CHAT:
            console.say(f"{news.speaker} says: {news.text}", is_chat=True)
        elif news.tone in (Tone.MOMENT, Tone.HIT, Tone.REMARK):
            self._calls.append(news.text)
        elif news.tone == Tone.ALARM:
            bar = [] if console.brief else ["!" * min(console.width, 72)]
            console.ring()
            console.say("", *bar, f"ALARM! {news.typed}", *bar, "")
        else:
            console.say(f"Warning: {news.text}" if news.tone == Tone.WARNING else news.typed)

    def follow(self, event: Happening) -> None:
        say = self._console.say
        match event:
            case ev.OwnBet() if self._view:
                say(*self.commentary.around(event, self._view))
            case ev.TableEvent() if self._view:
                self._follow_table(event, self._view)
            case ev.Snapshot():
                self._arrive(event.view)
            case ev.Left():
                self._view = None
            case ev.GameOver():
                self.between_rounds = self.declined_new_game = False
                where = " here" if self._seat and self._seat.balance >= CHIP else ""
                way_out = "" if self._seat else " /new-game starts again."
                say(f"{'Game over: you' if self._has_played else 'You'} cannot cover a bet{where}.{way_out}")
            case ShoeChecked(verdict=Verdict.FAIR | Verdict.CONSISTENT):
                uncut = "" if event.verdict == Verdict.FAIR else ", without your cut"
                say(f"(Shoe {event.shoe} checks out{uncut}.)" if self._explained_check else f"({event.text})")
                self._explained_check = True
            case _ if is_a_summons(event):
                self._console.ring()
            case LinkLost():
                say("", "The connection is lost. Trying to get it back; until then nothing can be played.")
        view = self._view
        if not (view and view.cards_are_out and 0 < len(view.deal.steps) < opening_cards(view)):
            say(*self._calls)
            self._calls = []

    @property
    def _seat(self) -> Seat | None:
        return self._view.held_seat(self._me) if self._view else None

    def _arrive(self, view: View) -> None:
        before, old_seat = self._view, self._seat
        self._view, self._put_off = view, []
        say, seat = self._console.say, self._seat
        self._turn, self._knows_clock = view.turns[self._me].turn if self._me in view.turns else 0, False
        if before is None or before.table != view.table:
            self.between_rounds = self.saw_podium = False
            others = [introduced(s.name, s.bot) for s in view.seats.values() if s is not seat]
            say("", f"Welcome to blackjack, {self._me}!", *_rules(view))
            if others:
                say(f"At the table: {listed(others)}.")
            if is_crowded(view):
                say("With so many, only your own cards are told. /who NAME tells anyone else's.")
            say("Type /rules for the rest, /help for more, or q to leave.", *_place(view, seat, self._me), "")
        elif bool(old_seat) != bool(seat):
            self.between_rounds = False
            say(*_place(view, seat, self._me))
        elif old_seat and old_seat.bet and seat and seat.result and view.deal.round == before.round:
            self.between_rounds = not (format_of(view).has_an_end or self.plays_with_people)
            say("The round ended while you were away.", *self.commentary.table(view))
            say(*self.commentary.own_result(view))
        if view.cards_are_out:
            say("", "The round so far:", *self.commentary.table(view))
        if view.behind:
            say(" ".join(placed_text(bet, self._me) for bet in view.behind))
        if view.cards_are_out and seat and not seat.bet:
            say(BET_LATER)

    def _follow_table(self, event: ev.TableEvent, view: View) -> None:
        say, me, play = self._console.say, self._me, self.commentary.on(event, view)
        if me in view.turns and view.phase != Phase.TRICKS and getattr(event, "name", me) != me:
            # Where all play at once, each move of theirs would break into the player's question.
            self._put_off += [*play, *self._calls]
            self._calls = []
        elif play:
            say(*self._put_off, *play)
            self._put_off = []
        say(*self.commentary.around(event, view))
        self._has_played |= me in view.deal.order
        match event:
            case ev.Turn() if event.name == me:
                # Others' moves put a shared clock back, and each repeats the turn.
                if event.turn == self._turn and event.seconds is not None and not self._knows_clock:
                    say(f"You have {event.seconds:.0f} seconds for this move.")
                self._turn, self._knows_clock = event.turn, event.seconds is not None
            case ev.Paused():
                self._knows_clock = False
            case ev.Acted() | ev.CardDealt() if event.name == me and _waits_for_people(view, me):
                self._calls.append(f"{waiting_for(view, me)}.")
            case ev.BehindSettled() if not self._seat:
                say(*(f"You have {count_chips(bet.balance)}." for bet in event.results if bet.backer == me))
            case ev.Settled() if not format_of(view).has_an_end and me in view.deal.order:
                self.between_rounds = not self.plays_with_people
            case ev.Status(sitting_out=True) if event.name == me:
                self.between_rounds = False
            case ev.TableChanged():
                say(*_rules(view))
            case ev.TournamentEnded():
                self.saw_podium = True
                way_out = "b goes back to the table" if view.settings.called else "/quit leaves"
                say(f"{'/start begins another' if self._seat else '/sit takes a seat'}, and {way_out}.")


def _waits_for_people(view: View, me: str) -> bool:
    """Whether the player is done, and others who play at the same time are not."""
    is_done = all(hand.state != PLAYING for hand in view.seats[me].hands) and view.phase == Phase.PLAYING
    return is_done and any(not view.seats[name].bot for name in view.turns)


def watching(view: View, me: str) -> str:
    sit = place_in_line(view, me) if me in view.waiting else "/sit takes a free seat."
    back = "" if obstacle(view, me) else " /back NAME CHIPS bets behind a player,"
    return f"You are watching. {sit}{back} /react cheer reacts, and /say TEXT chats."


def _rules(view: View) -> list[str]:
    facts = ", ".join(rule_words.headline(view.settings))
    return [
        f"This is table {view.settings.title or view.table}: {facts}.",
        "",
        *rule_words.gist(view.settings),
        "",
    ]


def _place(view: View, seat: Seat | None, me: str) -> list[str]:
    """What the player can do from where they are, if no question will tell them."""
    if seat is None:
        return [watching(view, me)]
    return [start.how] if (start := format_of(view).start(view, me, is_host=False)) else []


def boxes(cards: Sequence[Card | None], width: int) -> list[str]:
    """Cards in ASCII boxes, in as many rows as `width` needs. None is a card that lies face down."""
    faces = [card_name(card).center(_INSIDE) if card else " hidden ".center(_INSIDE, "#") for card in cards]
    per_row = max(1, (width + 1) // (_INSIDE + 3))
    lines = []
    for start in range(0, len(faces), per_row):
        row = faces[start : start + per_row]
        edge = " ".join([f"+{'-' * _INSIDE}+"] * len(row))
        lines += [edge, " ".join(f"|{face}|" for face in row), edge]
    return lines
