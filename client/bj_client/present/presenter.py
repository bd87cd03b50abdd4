"""One player's picture of the game: the table as shown so far, its news, and the prompt that is due."""

import time
from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from bj_client.connection.state import ClientState
from bj_client.happenings import Called, Happening, LinkLost, LinkRestored, ShoeChecked, Verdict
from bj_client.present.bets import side_stakes
from bj_client.present.bets.behind import Wish, may_back
from bj_client.present.bets.side_words import offered
from bj_client.present.formats import format_of
from bj_client.present.news import News, Tone
from bj_client.present.pacing import Opening, PacedView
from bj_client.present.prompts import table_prompt
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.prompts.trick_prompt import Plan, trick_prompt
from bj_client.present.prompts.turn_prompt import turn_prompt
from bj_client.present.words.absence import Bookmark, bookmark
from bj_client.present.words.moments import moments_of
from bj_client.present.words.news import left_hand_settled, news_of
from bj_client.present.words.results import has_result, result_text, round_net
from bj_client.present.words.suspense import cue_words
from bj_protocol import events as ev
from bj_protocol.chips import count_chips
from bj_protocol.rules import Rules
from bj_protocol.text import name_key
from bj_protocol.view import Phase, Seat, View

#: Past this many reactions in this many seconds, the rest of a crowd's are not shown.
_MOST_REACTIONS, _REACTION_SECONDS = 16, 4.0


class Presenter:
    """`tell` gets each piece of news, and `follow` each event once it has been shown.

    Only one that `vouches` marks a shoe as fair: a check on the host's own machine proves nothing.
    """

    def __init__(
        self,
        state: ClientState,
        tell: Callable[[News], None],
        follow: Callable[[Happening], None],
        card_seconds: float,
        *,
        vouches: bool,
        is_solo: bool = False,
    ) -> None:
        self._paced = PacedView(self._tell_of, self._note, card_seconds)
        self.offline, self._is_solo = False, is_solo
        #: A failed shoe check, which stays for the rest of the session, and the server's own trouble.
        self.alarm = self.trouble = ""
        #: At this table: the last shoe's check, and the player's last result and its net.
        self.verdict: Verdict | None = None
        self.last_round: tuple[str, int] | None = None
        self._rules_played: set[Rules] = set()
        self._state, self._pass_on, self._follow, self._vouches = state, tell, follow, vouches
        #: The keys of the names whose chat and reactions are hidden.
        self.muted: set[str] = set()
        self._table = ""
        self._invitation: News | None = None
        #: The stakes that go with each bet at this table.
        self.side_bets: dict[str, int] = {}
        self.last_bet = self._fresh_chips = 0
        #: A bet that the server has not answered.
        self.sent_bet: int | None = None
        #: A bet behind that has been chosen, and is not on the felt yet.
        self.wish: Wish | None = None
        #: The last one at this table, which can be placed again.
        self.last_behind: Wish | None = None
        self._reacted_at = deque[float](maxlen=_MOST_REACTIONS)
        #: The player cannot cover the smallest bet here, but could at another table.
        self.below_minimum = False
        #: The answer to a show's trick, which waits until it can be played.
        self.plan: Plan | None = None
        #: A question on the count, which comes before the bet of its round.
        self.quiz: Prompt | None = None
        #: By table: the number of the last line of chat that was told there.
        self.last_chat: dict[str, int] = {}
        #: Their own unstaked chips as far as has been shown, for when no seat shows them.
        self.own_chips = state.balance
        #: What the player has at stake in hands that they have left.
        self._left_at_stake = 0
        #: Every open turn is sent again when somebody's move puts a shared clock back.
        self._repeated_turn: ev.Turn | None = None

    @property
    def view(self) -> View | None:
        return self._paced.view

    @property
    def seat(self) -> Seat | None:
        return self.view.held_seat(self._state.name) if self.view else None

    @property
    def newcomer(self) -> bool:
        """Whether the player has yet to bet under this table's rules."""
        return not (self.view and self.view.rules in self._rules_played)

    @property
    def behind_again(self) -> Wish | None:
        """The last bet behind, while there is none for the next deal and it could be placed again."""
        view, me, last = self.view, self._state.name, self.last_behind
        if not (view and last) or self.wish or view.behind_of(me) or last.name not in may_back(view, me):
            return None
        return last if last.amount <= (self.seat.balance if self.seat else self.own_chips) else None

    @property
    def is_dealing(self) -> bool:
        return self._paced.busy

    @property
    def opening(self) -> Opening | None:
        return self._paced.opening

    @property
    def deadline(self) -> float | None:
        return self._paced.deadline

    def skip(self) -> None:
        """Show at once what is still waiting its turn, unless others could be waiting for it too."""
        seats = self.view.seats.values() if self.view else ()
        has_company = not self._is_solo and any(seat.name != self._state.name for seat in seats)
        if not (has_company and self._paced.is_in_suspense):
            self._paced.skip()

    def stop(self) -> None:
        self._paced.stop()

    @property
    def seconds_left(self) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - time.monotonic())

    @property
    def bookmark(self) -> Bookmark:
        mark = bookmark(self.view, self._state.name, self._state.balance + self._state.staked)
        return replace(mark, wish=self.wish)

    @property
    def prompt(self) -> Prompt:
        prompt, view = self._main_prompt(), self.view
        if self.quiz and (prompt.topic, prompt.number) == (Topic.BET, self.quiz.number):
            return self.quiz
        if prompt.stakes and view and view.rules.side_bets:
            return prompt._replace(sides=side_stakes.choices(view.rules, self.side_bets))
        return prompt

    def _main_prompt(self) -> Prompt:
        state, view, seat = self._state, self.view, self.seat
        if self.offline:
            return Prompt(
                Topic.OFFLINE,
                0,
                "CONNECTION LOST",
                f"Reconnecting… {table_prompt.held_for(view, state.name)}".strip(),
            )
        if view is None:
            if state.game_over:
                return Prompt(Topic.LOBBY, text=table_prompt.OUT_OF_CHIPS, choices=(table_prompt.NEW_GAME,))
            return Prompt(Topic.LOBBY)
        if seat and seat.trick and (prompt := trick_prompt(view, seat, self.plan)):
            return prompt
        decision = view.turns.get(state.name)
        if seat and decision and decision == state.decision and not decision.targets:
            return turn_prompt(view, seat, decision, self.seconds_left)
        if decision or self._paced.busy:
            return Prompt(Topic.PENDING, text=cue_words(self._paced.cue, view, state.name))
        # Someone who comes back with no chips has not just lost them.
        over = "GAME OVER" if self.last_bet or self.last_round else "NEW GAME"
        if seat is None:
            return table_prompt.watching(view, state.name, game_over=over if state.game_over else "")
        if start := format_of(view).start(view, state.name, is_host=state.is_host):
            return Prompt(Topic.BEFORE_START, text=start.text, choices=start.choices)
        if seat.has_bet:
            return table_prompt.waiting(view, seat, state.sealed_bet)
        if state.game_over and self._fresh_chips:
            return table_prompt.new_game(seat, self._fresh_chips, over)
        if seat.balance < view.settings.min_bet:
            # Until the server says which, the game may be over instead.
            topic = Topic.TOO_FEW_CHIPS if self.below_minimum else Topic.PENDING
            return Prompt(topic, text=f"The smallest bet here is {count_chips(view.settings.min_bet)}.")
        if view.phase == Phase.BETTING and not state.can_bet:
            return table_prompt.waiting(view, seat)._replace(topic=Topic.PENDING, text="")
        if view.phase == Phase.BETTING or seat.sitting_out:
            return table_prompt.bet(view, seat, self.last_bet, self.side_bets)
        return table_prompt.waiting(view, seat)

    def outdates_message(self, event: Happening) -> bool:
        """Whether, with the event just shown, play has moved on from what a message that is up was about."""
        if isinstance(event, ev.Turn | ev.Acted | ev.BetSealed | ev.BetPlaced | ev.ChipsChanged | ev.Seated):
            return event.name == self._state.name and event is not self._repeated_turn
        return isinstance(event, ev.RoundStarted | ev.Settled | ev.TournamentStarted | LinkRestored)

    def resume(self, table: str, side_bets: dict[str, int], last_chat: dict[str, int]) -> None:
        """Go on with an earlier visit's chat, and its side bets if this one begins at the same table."""
        self._table, self.side_bets, self.last_chat = table, side_bets, last_chat

    def hear(self, event: Happening) -> None:
        """Talk and trouble are told at once. All else waits its turn behind the cards."""
        if isinstance(event, ev.Reaction) and event.name != self._state.name and self._is_one_too_many():
            return
        if isinstance(event, LinkLost) or self._paced.is_outrun_by(event):
            self._rush()
        urgent = isinstance(event, ev.Notice) and event.kind != "below_minimum"
        is_talk = isinstance(event, ev.Chat | ev.RecentChat | ev.Reaction | ev.Knock | ev.KnockOver)
        if urgent or is_talk or isinstance(event, ev.Error | Called | LinkLost | LinkRestored):
            self._tell_of(event)
            self._note(event)
        else:
            self._paced.add(event)

    def _is_one_too_many(self) -> bool:
        times, now = self._reacted_at, time.monotonic()
        if len(times) == _MOST_REACTIONS and now - times[0] < _REACTION_SECONDS:
            return True
        times.append(now)
        return False

    def _rush(self) -> None:
        """Show at once all that waits. A result among it is gone too soon to be seen, so it is told."""
        before = self.last_round
        self._paced.skip()
        if self.last_round and self.last_round is not before:
            self._tell(News(f"Your last hand: {self.last_round[0]}."))

    def _tell(self, news: News) -> None:
        if name_key(news.speaker) not in self.muted:
            self._pass_on(news)

    def _tell_of(self, event: Happening) -> None:
        if isinstance(event, ev.Turn) and self.view and event.turn <= self.view.last_turn:
            self._repeated_turn = event
        news, show_table = news_of(event, self.view, self._state.name), self._state.show_table
        if isinstance(event, ev.Snapshot):
            # Whoever logs in is taken to the show, unless they asked for another table.
            invitation, self._invitation = self._invitation, None
            news = invitation if event.table != show_table else None
        elif isinstance(event, Called | ev.Notice) and show_table and event.table == show_table:
            news, self._invitation = (news, None) if self.view else (None, news)
        if news:
            self._tell(news)

    def _note(self, event: Happening) -> None:
        me = self._state.name
        match event:
            case ev.Snapshot():
                self._arrive(event.view)
            case ev.Chat() if self.view and self.view.table in self.last_chat:
                self.last_chat[self.view.table] += 1
            case ev.RecentChat() if self.view:
                told = self.last_chat.pop(self.view.table, 0)
                for number, (name, text) in enumerate(event.lines, event.last - len(event.lines) + 1):
                    if number > told:
                        self._tell(News(text, Tone.CHAT, name))
                self.last_chat[self.view.table] = event.last
            case ev.Balance():
                elsewhere = event.staked - (self.view.staked_behind(me) if self.view else 0)
                if elsewhere < self._left_at_stake:
                    self._tell(News(left_hand_settled(event.balance)))
                self._left_at_stake, self.own_chips = elsewhere, event.balance
            case ev.TournamentStarted():
                self.last_round = None
            case ev.TableChanged():
                self.side_bets = {}
            case ev.Left():
                self.offline, self._table = False, ""
            case ev.BetPlaced(absent=False) if event.name == me and self.view:
                self.last_bet = event.amount
                self._rules_played.add(self.view.rules)
            case ev.BehindPlaced() if event.bet.backer == me:
                self.last_behind = Wish(event.bet.name, event.bet.amount)
            case ev.ChipsChanged() if event.name == me:
                self.below_minimum = False
            case ev.GameOver():
                self._fresh_chips = event.starting_chips
            case ev.Notice(kind="below_minimum"):
                self.below_minimum = True
            case ev.Notice(kind="storage_failed" | "storage_restored"):
                self.trouble = event.text if event.kind == "storage_failed" else ""
            case ShoeChecked():
                passed = event.verdict in (Verdict.FAIR, Verdict.CONSISTENT)
                self.verdict = None if passed and not self._vouches else event.verdict
                self.alarm = event.text if event.verdict == Verdict.FAILED else self.alarm
            case LinkLost():
                self.offline, self._paced.deadline, self._left_at_stake = True, None, 0
            case LinkRestored():
                self.offline, self.trouble = self.view is not None, ""
        view = self.view
        for news in moments_of(event, view, me) if view else ():
            self._tell(news)
        if view and isinstance(event, ev.Settled | ev.BehindSettled | ev.Snapshot) and has_result(view, me):
            self.last_round = result_text(view, me), round_net(view, me)
        self._follow(event)

    def _arrive(self, view: View) -> None:
        self.offline = self.below_minimum = False
        self.quiz = None
        if view.table != self._table:
            self._table, self.side_bets = view.table, {}
            self.verdict = self.last_round = self.last_behind = self.plan = None
        if (seat := self.seat) and not view.settings.has_stacks:
            self._left_at_stake = 0
        if seat and seat.bet:
            self.last_bet = seat.bet
            self._rules_played.add(view.rules)
            # The bet may have been placed from another tab or device, with side bets of its own.
            chips = seat.balance + seat.staked
            if side_stakes.fitted(self.side_bets, seat.bet, chips)[0] != seat.side_bets:
                self.side_bets = seat.side_bets
        self.side_bets = {
            name: self.side_bets[name] for name in offered(view.rules) if name in self.side_bets
        }
