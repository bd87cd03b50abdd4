"""This client's part in the shuffle: its pledge, its cut, and its check of every shoe it sees."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bj_client.happenings import ShoeChecked, Verdict
from bj_protocol import events as ev
from bj_protocol.cards import DECK, VALUE
from bj_protocol.fold import DEALER, FACE_DOWN
from bj_protocol.show import trick_in
from bj_protocol.shuffle import ENTROPY_BYTES, Shuffle, digest
from bj_protocol.view import Cut, Phase, Pledge, Shoe, View

# More than any one round can take. It bounds the work that a server can ask of the check.
_MOST_CARDS_PAST_THE_END = 1000


class _Broken(Exception):
    """The server has broken the method; the text says how."""


@dataclass
class _Watched:
    """A shoe under audit. `shoe` is the view's own, so the fold keeps its cards up to date."""

    shoe: Shoe
    decks: int
    stacked: bool
    entropy: bytes = field(default_factory=lambda: secrets.token_bytes(ENTROPY_BYTES))
    pledged: bool = False
    #: Our bet was sealed before this audit began, so it may be turned over with another's pledge.
    found_sealed: bool = False
    failed: bool = False


class Audit:
    """The audit of one table. Show it each event before that is folded, and take its `reports` after."""

    def __init__(self, name: str) -> None:
        self.reports: list[ShoeChecked] = []
        #: Shoes that were retired while the connection was down, by number. Their seeds must be asked for.
        self.unrevealed: dict[int, _Watched] = {}
        self._name = name
        self._live: _Watched | None = None
        self._view: View | None = None
        self._uncommitted_round: int | None = None
        self._spoilt: int | None = None

    def pledge(self) -> bytes:
        """The pledge to send with a bet. Only the one on a shoe that is not yet cut is ever opened."""
        if self._live is None or not _is_untouched(self._live.shoe):
            return digest(secrets.token_bytes(ENTROPY_BYTES))
        self._live.pledged = True
        return digest(self._live.entropy)

    def cut_for(self, request: ev.CutRequested) -> bytes | None:
        """The entropy, once the pledges are fixed with ours among them."""
        live = self._live
        is_ours = live and not live.failed and self._own_pledge(live) in request.pledges
        return live.entropy if live and is_ours else None

    def follow(self, view: View) -> None:
        """Call after each fold, to take up a new shoe."""
        self._view = view
        if view.shoe is None:
            self._live = None
        elif self._live is None or self._live.shoe is not view.shoe:
            self._live = _Watched(view.shoe, view.rules.decks, view.settings.stacked)
            self._live.failed = view.shoe.number == self._spoilt
            self._live.found_sealed = self._name in view.seats and view.seats[self._name].sealed
        elif _is_untouched(view.shoe):
            self._live.decks, self._live.stacked = view.rules.decks, view.settings.stacked

    def resume(self, view: View) -> None:
        """Go on from a snapshot, which must agree with all that was seen before it."""
        live, before = self._live, self._view
        if live and before:
            with self._checking(live):
                if view.shoe and view.shoe.number == live.shoe.number:
                    self._resume_shoe(live, view.shoe, view)
                else:
                    self._resume_after(live, before, view)
                if view.round == before.round and view.cards_are_out and before.cards_are_out:
                    steps = before.deal.steps
                    _require(view.deal.steps[: len(steps)] == steps, "the round is not the one we saw")
        self.follow(view)
        if self._live:
            with self._checking(self._live):
                _check_snapshot(self._live, view)
        elif view.cards_are_out:
            self._fail_uncommitted(view)

    def observe(self, view: View, event: ev.TableEvent) -> None:
        live = self._live
        if isinstance(event, ev.ShoeRevealed) and event.shoe in self.unrevealed:
            self.close(event.shoe, event.seed)
        elif live:
            with self._checking(live):
                self._check(live, view, event)
        elif isinstance(event, ev.CardDealt | ev.HoleRevealed | ev.CoinTossed):
            self._fail_uncommitted(view)
        elif isinstance(event, ev.ShoeCommitted) and view.has_bets:
            self.reports.append(_alarm(event.shoe, "it was brought in after bets were placed"))
            self._spoilt = event.shoe

    def table_closed(self) -> None:
        """A server that closes a table reveals its shoe first."""
        if self._live and self._live.shoe.cuts is not None:
            self._fail(self._live, "its seed was never revealed")

    def close(self, number: int, seed: bytes | None) -> None:
        """Finish with a shoe in `unrevealed`; None if the server would not give its seed."""
        if watched := self.unrevealed.pop(number, None):
            with self._checking(watched):
                self._check_seed(watched, seed)

    @contextmanager
    def _checking(self, watched: _Watched) -> Iterator[None]:
        try:
            yield
        except _Broken as broken:
            self._fail(watched, str(broken))

    def _resume_shoe(self, live: _Watched, shoe: Shoe, view: View) -> None:
        before, live.shoe = live.shoe, shoe
        if _is_untouched(before):
            live.decks, live.stacked = view.rules.decks, view.settings.stacked
        _require(_continues(before, shoe), "what the server now says of it differs from what we saw")
        if before.cuts is None and shoe.cuts is not None:
            self._warn_if_left_out(live, view, shoe.cuts)

    def _resume_after(self, live: _Watched, before: View, view: View) -> None:
        """Go on from a snapshot in which the shoe that was being watched has gone."""
        if not _is_untouched(live.shoe):
            self.unrevealed[live.shoe.number] = live
            same_round = view.round == before.round and before.phase not in (Phase.IDLE, Phase.BETTING)
            still_pledged = any(seat.pledge == digest(live.entropy) for seat in view.seats.values())
            if (same_round and view.phase != Phase.IDLE) or still_pledged:
                self._spoilt = view.shoe.number if view.shoe else None
                raise _Broken("it was replaced in the middle of a round")

    def _check(self, live: _Watched, view: View, event: ev.TableEvent) -> None:
        shoe = live.shoe
        match event:
            case ev.CardDealt(stacked=True) if not live.stacked:
                raise _Broken("a card did not come from the shoe")
            case ev.CardDealt() if shoe.cuts is None:
                raise _Broken("a card was dealt before the cut")
            case ev.CardDealt(card=None) if event.name or (DEALER, 0, FACE_DOWN) in view.deal.steps:
                raise _Broken("a card was put aside unseen")
            case ev.Settled() if _coin_is_due(view):
                raise _Broken("the dealer's coin was never tossed")
            case ev.HoleRevealed() if not view.deal.hole_down:
                raise _Broken("the dealer showed a hole card that was never dealt")
            case ev.Settled() | ev.RoundStarted() if view.deal.hole_down:
                raise _Broken("the dealer's hole card was never shown")
            case ev.BetPlaced(name=self._name, absent=False) if live.pledged and shoe.cuts is None:
                live.pledged = event.pledge == digest(live.entropy)
                _require(live.pledged or live.found_sealed, "your pledge was changed")
            case ev.BetSealed(name=self._name):
                live.found_sealed = False
            case ev.CutRequested():
                placed = [Pledge(seat.name, seat.pledge) for seat in view.seats.values() if seat.pledge]
                expected = placed if shoe.pledges is None else shoe.pledges
                _require(event.pledges == expected, "the list of pledges was changed")
            case ev.ShoeShuffled():
                _require(shoe.cuts is None, "it was shuffled twice")
                if shoe.pledges is None and any(seat.pledge for seat in view.seats.values()):
                    raise _Broken("the pledged cuts were never asked for")
                _check_cuts(pledges := shoe.pledges or [], event.cuts)
                accounted_for = len(event.cuts) + len(event.left_out)
                _require(accounted_for == len(pledges), "a cut was dropped without a word")
                self._warn_if_left_out(live, view, event.cuts)
            case ev.ShoeCommitted() if (event.shoe, event.commitment) != (shoe.number, shoe.commitment):
                raise _Broken("its seed was never revealed")
            case ev.Betting() | ev.RoundStarted() if shoe.cards and shoe.is_spent(view.rules):
                raise _Broken("it is used up, and its seed was never revealed")
            case ev.TableChanged() | ev.TournamentEnded() if not _is_untouched(shoe):
                raise _Broken("its seed was never revealed")
            case ev.ShoeRevealed() if event.shoe == shoe.number:
                self._check_seed(live, event.seed)
                seat = view.seats.get(self._name)
                if seat and seat.bet and shoe.pledges and not shoe.cards and not live.stacked:
                    text = "This shoe was thrown away after your cut. A server fault can do that, but rarely."
                    self.reports.append(ShoeChecked(shoe.number, Verdict.CUT_LEFT_OUT, text))

    def _check_seed(self, watched: _Watched, seed: bytes | None) -> None:
        shoe = watched.shoe
        if seed is None:
            raise _Broken("its seed was never revealed")
        _require(digest(seed) == shoe.commitment, "its seed is not the one the server committed to")
        cuts = shoe.cuts or []
        _check_cuts(shoe.pledges or [], cuts)
        # Only a round that is called off leaves a card face down, and that ends the shoe.
        _require(shoe.cards.count(None) <= 1, "cards were put aside unseen")
        most = watched.decks * len(DECK) + _MOST_CARDS_PAST_THE_END
        _require(len(shoe.cards) <= most, "more cards were dealt than it holds")
        shuffle = Shuffle(seed, [cut.entropy for cut in cuts], watched.decks)
        for position, card in enumerate(shoe.cards):
            due = shuffle.card(position)
            _require(card in (None, due), f"card {position + 1} was {card}, and should have been {due}")
        if any(not 0 <= at < len(shoe.cards) or shuffle.coin(at) != value for at, value in shoe.coins):
            raise _Broken("the dealer's coin did not fall as the shuffle says")
        if watched.failed or watched.stacked or not shoe.cards:
            return
        if Cut(self._name, watched.entropy) in cuts:
            verdict, text = Verdict.FAIR, "every card came as shuffled, with your cut"
        else:
            verdict, text = Verdict.CONSISTENT, "every card came as shuffled, but you did not cut it"
        self.reports.append(ShoeChecked(shoe.number, verdict, f"Shoe {shoe.number} checks out: {text}."))

    def _own_pledge(self, watched: _Watched) -> Pledge:
        return Pledge(self._name, digest(watched.entropy))

    def _warn_if_left_out(self, live: _Watched, view: View, cuts: list[Cut]) -> None:
        seat = view.seats.get(self._name)
        has_bet = live.pledged and seat is not None and seat.bet > 0 and not (seat.absent and view.tournament)
        listed = self._own_pledge(live) in (live.shoe.pledges or [])
        if (has_bet or listed) and Cut(self._name, live.entropy) not in cuts:
            text = "Your cut was left out of this shuffle. A slow link can do that, but it should be rare."
            self.reports.append(ShoeChecked(live.shoe.number, Verdict.CUT_LEFT_OUT, text))

    def _fail_uncommitted(self, view: View) -> None:
        if self._uncommitted_round != view.round:
            self._uncommitted_round = view.round
            self.reports.append(_alarm(view.last_shoe, "cards are being dealt with no commitment"))

    def _fail(self, watched: _Watched, how: str) -> None:
        if not watched.failed:
            watched.failed = True
            self.reports.append(_alarm(watched.shoe.number, how))


def _alarm(shoe: int, how: str) -> ShoeChecked:
    text = f"Shoe {shoe} FAILED its check: {how}. Do not trust this server."
    return ShoeChecked(shoe, Verdict.FAILED, text)


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise _Broken(otherwise)


def _is_untouched(shoe: Shoe) -> bool:
    return shoe.pledges is None and shoe.cuts is None


def _coin_is_due(view: View) -> bool:
    return view.rules.aces == "chosen" and view.deal.dealer.aces_to_choose > 0


def _check_snapshot(live: _Watched, view: View) -> None:
    """The seed will vouch only for the shoe's list, so the cards on the felt must be the end of that list."""
    shoe, deal = live.shoe, view.deal
    _check_cuts(shoe.pledges or [], shoe.cuts or [])
    _require(shoe.cuts is not None or not shoe.cards, "a card was dealt before the cut")
    if live.stacked:
        return
    _require(shoe.cards.count(None) == deal.hole_down, "a card was put aside unseen")
    if not view.cards_are_out:
        return
    dealt = [(seat, what) for seat, _, what in deal.steps if what in VALUE or what == FACE_DOWN]
    held = [(s.number, card) for s in view.seats.values() for hand in s.hands for card in hand.cards]
    held += [(DEALER, card) for card in deal.dealer.cards]
    held += [(DEALER, FACE_DOWN)] if deal.hole_down else []
    is_same = sorted(held) == sorted(dealt)
    if any(trick_in(what) for _, _, what in deal.steps):
        is_same = sorted([*(card for _, card in held), *deal.aside]) == sorted(card for _, card in dealt)
    _require(
        is_same
        and [card or FACE_DOWN for card in shoe.cards[-len(dealt) :]] == [what for _, what in dealt]
        and not (deal.hole_down and (deal.hole_stacked or deal.hole_position != shoe.cards.index(None))),
        "the cards on the table are not those that left the shoe",
    )


def _check_cuts(pledges: list[Pledge], cuts: list[Cut]) -> None:
    remaining = iter(pledges)
    for cut in cuts:
        if len(cut.entropy) != ENTROPY_BYTES or Pledge(cut.name, digest(cut.entropy)) not in remaining:
            raise _Broken("the cuts do not match the pledges, in their order")


def _continues(before: Shoe, after: Shoe) -> bool:
    return (
        before.commitment == after.commitment
        and before.pledges in (None, after.pledges)
        and before.cuts in (None, after.cuts)
        and before.coins == after.coins[: len(before.coins)]
        and len(before.cards) <= len(after.cards)
        and all(old in (None, new) for old, new in zip(before.cards, after.cards, strict=False))
    )
