"""This client's part in the shuffle: its pledge, its cut, and its check of every shoe it sees."""

import secrets
from dataclasses import dataclass, field

from bj_client.happenings import ShoeChecked, Verdict
from bj_protocol import events as ev
from bj_protocol.shuffle import ENTROPY_BYTES, Shuffle, digest
from bj_protocol.view import Cut, Pledge, Shoe, View


class _Broken(Exception):
    """The server has broken the method; the text says how."""


@dataclass
class _Watched:
    """`shoe` is the view's own, so the fold keeps its cards up to date."""

    shoe: Shoe
    decks: int
    stacked: bool
    entropy: bytes = field(default_factory=lambda: secrets.token_bytes(ENTROPY_BYTES))
    pledged: bool = False
    failed: bool = False


class Audit:
    """Show it each event of one table before that event is folded, and take its `reports` after."""

    def __init__(self, name: str) -> None:
        self.reports: list[ShoeChecked] = []
        #: Shoes that were retired while the link was down, by number. Their seeds must be asked for.
        self.unrevealed: dict[int, _Watched] = {}
        self._name = name
        self._live: _Watched | None = None

    def pledge(self) -> bytes:
        """For a bet. Only the pledge on a shoe that is not yet cut is ever opened."""
        if self._live is None or self._live.shoe.pledges is not None or self._live.shoe.cuts is not None:
            return digest(secrets.token_bytes(ENTROPY_BYTES))
        self._live.pledged = True
        return digest(self._live.entropy)

    def cut_for(self, request: ev.CutRequested) -> bytes | None:
        """The entropy, once the pledges are fixed with ours among them."""
        live = self._live
        return (
            live.entropy if live and not live.failed and self._own_pledge(live) in request.pledges else None
        )

    def follow(self, view: View) -> None:
        """Call after each fold, to take up a new shoe."""
        if view.shoe is None:
            self._live = None
        elif self._live is None or self._live.shoe is not view.shoe:
            self._live = _Watched(view.shoe, view.rules.decks, view.settings.stacked)
        elif view.shoe.cuts is None:
            self._live.decks, self._live.stacked = view.rules.decks, view.settings.stacked

    def resume(self, view: View) -> None:
        """Go on from a snapshot, which must agree with all that was seen before it."""
        live, shoe = self._live, view.shoe
        if live and shoe and live.shoe.number == shoe.number:
            before, live.shoe = live.shoe, shoe
            if not _continues(before, shoe):
                self._fail(live, "what the server now says of it differs from what we saw")
            elif before.cuts is None and shoe.cuts is not None:
                self._warn_if_left_out(live, shoe.cuts)
        elif live and live.shoe.cuts is not None:
            self.unrevealed[live.shoe.number] = live
        self.follow(view)

    def observe(self, view: View, event: ev.TableEvent) -> None:
        if isinstance(event, ev.ShoeRevealed) and event.shoe in self.unrevealed:
            self.close(event.shoe, event.seed)
        elif self._live is None:
            if isinstance(event, ev.RoundStarted):
                self.reports.append(_alarm(view.last_shoe, "cards are being dealt with no commitment"))
        else:
            try:
                self._check(self._live, view, event)
            except _Broken as broken:
                self._fail(self._live, str(broken))

    def close(self, number: int, seed: bytes | None) -> None:
        """Finish with a shoe in `unrevealed`; None if the server would not give its seed."""
        if watched := self.unrevealed.pop(number, None):
            try:
                self._check_seed(watched, seed)
            except _Broken as broken:
                self._fail(watched, str(broken))

    def _check(self, live: _Watched, view: View, event: ev.TableEvent) -> None:
        shoe = live.shoe
        match event:
            case ev.CardDealt(stacked=True) if not live.stacked:
                raise _Broken("a card did not come from the shoe")
            case ev.CardDealt() if shoe.cuts is None:
                raise _Broken("a card was dealt before the cut")
            case ev.HoleRevealed() if not view.deal.hole_down:
                raise _Broken("the dealer showed a hole card that was never dealt")
            case ev.Settled() if view.deal.hole_down:
                raise _Broken("the dealer's hole card was never shown")
            case ev.BetPlaced(name=self._name, absent=False) if live.pledged and shoe.cuts is None:
                if event.pledge != digest(live.entropy):
                    raise _Broken("your pledge was changed")
            case ev.CutRequested():
                placed = [Pledge(seat.name, seat.pledge) for seat in view.seats.values() if seat.pledge]
                if event.pledges != (placed if shoe.pledges is None else shoe.pledges):
                    raise _Broken("the list of pledges was changed")
            case ev.ShoeShuffled():
                if shoe.cuts is not None:
                    raise _Broken("it was shuffled twice")
                if shoe.pledges is None and any(seat.pledge for seat in view.seats.values()):
                    raise _Broken("the pledged cuts were never asked for")
                _check_cuts(shoe.pledges or [], event.cuts)
                if len(event.cuts) + len(event.left_out) != len(shoe.pledges or []):
                    raise _Broken("a cut was dropped without a word")
                self._warn_if_left_out(live, event.cuts)
            case ev.ShoeCommitted() if (event.shoe, event.commitment) != (shoe.number, shoe.commitment):
                raise _Broken("its seed was never revealed")
            case ev.Betting() if shoe.is_spent(view.rules):
                raise _Broken("it is used up, and its seed was never revealed")
            case ev.ShoeRevealed() if event.shoe == shoe.number:
                self._check_seed(live, event.seed)

    def _check_seed(self, watched: _Watched, seed: bytes | None) -> None:
        shoe = watched.shoe
        if seed is None:
            raise _Broken("its seed was never revealed")
        if digest(seed) != shoe.commitment:
            raise _Broken("its seed is not the one the server committed to")
        cuts = shoe.cuts or []
        _check_cuts(shoe.pledges or [], cuts)
        shuffle = Shuffle(seed, [cut.entropy for cut in cuts], watched.decks)
        for position, card in enumerate(shoe.cards):
            if card is not None and card != shuffle.card(position):
                raise _Broken(
                    f"card {position + 1} was {card}, and should have been {shuffle.card(position)}"
                )
        if any(not 0 <= at < len(shoe.cards) or shuffle.coin(at) != value for at, value in shoe.coins):
            raise _Broken("the dealer's coin did not fall as the shuffle says")
        if watched.failed or watched.stacked:
            return
        if Cut(self._name, watched.entropy) in cuts:
            verdict, text = Verdict.FAIR, "every card came as shuffled, with your cut"
        else:
            verdict, text = Verdict.CONSISTENT, "every card came as shuffled, but you did not cut it"
        self.reports.append(ShoeChecked(shoe.number, verdict, f"Shoe {shoe.number} checks out: {text}."))

    def _own_pledge(self, watched: _Watched) -> Pledge:
        return Pledge(self._name, digest(watched.entropy))

    def _warn_if_left_out(self, live: _Watched, cuts: list[Cut]) -> None:
        if self._own_pledge(live) in (live.shoe.pledges or []) and Cut(self._name, live.entropy) not in cuts:
            text = "Your cut was left out of this shuffle. A slow link can do that, but it should be rare."
            self.reports.append(ShoeChecked(live.shoe.number, Verdict.CUT_LEFT_OUT, text))

    def _fail(self, watched: _Watched, how: str) -> None:
        if not watched.failed:
            watched.failed = True
            self.reports.append(_alarm(watched.shoe.number, how))


def _alarm(shoe: int, how: str) -> ShoeChecked:
    return ShoeChecked(
        shoe, Verdict.FAILED, f"Shoe {shoe} FAILED its check: {how}. Do not trust this server."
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
