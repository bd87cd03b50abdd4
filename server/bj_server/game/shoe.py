"""The secret side of the shoe: its seed, its order, and a stack that is dealt before it."""

from collections.abc import Callable, Sequence

from bj_protocol import events as ev
from bj_protocol.cards import Card
from bj_protocol.errors import Refusal
from bj_protocol.rules import CARD_SECONDS
from bj_protocol.shuffle import ENTROPY_BYTES, SEED_BYTES, Shuffle, digest
from bj_protocol.view import Cut, Phase, Pledge
from bj_server.game.clocks import CUT, TURN
from bj_server.game.table_state import TableState

CUT_SECONDS = 2.0

# A round rarely takes more than this many cards for each hand that is dealt in.
_CARDS_FOR_A_HAND = 6


class Shoe:
    """Given the seed and the stack, the public view says where in them the deal has got to."""

    def __init__(
        self,
        state: TableState,
        randomness: Callable[[int], bytes],
        shuffle: type[Shuffle],
        seed: bytes,
        stack: Sequence[Card],
    ) -> None:
        self.seed = seed
        self.stack = tuple(stack)
        self._state = state
        self._view = state.view
        self._randomness = randomness
        self._make_order = shuffle
        self._cuts: dict[str, bytes] = {}
        self._order: Shuffle | None = None

    @property
    def shuffled(self) -> bool:
        return self._view.shoe is not None and self._view.shoe.cuts is not None

    @property
    def due_to_retire(self) -> bool:
        view = self._view
        if view.shoe is None or view.shoe.cuts is None:
            return False
        return view.shoe.is_spent(view.rules) or view.cards_left < _CARDS_FOR_A_HAND * (len(view.seats) + 1)

    def commit(self) -> None:
        """Bring out a new shoe, unless there is one."""
        if self._view.shoe is None:
            self.seed = self._randomness(SEED_BYTES)
            self._state.emit(ev.ShoeCommitted(self._view.last_shoe + 1, digest(self.seed)))

    def request_cut(self) -> None:
        view = self._view
        pledges = [Pledge(seat.name, seat.pledge) for seat in view.seats.values() if seat.pledge]
        if pledges:
            self._state.emit(ev.CutRequested(view.last_shoe, pledges))
            self._state.clocks.start(CUT, CUT_SECONDS)

    def take_cut(self, name: str, number: int, entropy: bytes) -> None:
        if self._view.phase != Phase.CUTTING or number != self._view.last_shoe:
            raise Refusal("stale_cut", "That shoe is not being cut now.")
        if len(entropy) != ENTROPY_BYTES or Pledge(name, digest(entropy)) not in self._pledges:
            raise Refusal("bad_cut", "That cut does not match a pledge of yours.")
        self._cuts[name] = entropy

    @property
    def awaits_cuts(self) -> bool:
        seats = (self._view.held_seat(p.name) for p in self._pledges if p.name not in self._cuts)
        return any(seat and seat.bet for seat in seats) and self._state.clocks.started(CUT)

    def shuffle(self) -> None:
        """Fix the order, with the cuts that have come."""
        names = [pledge.name for pledge in self._pledges]
        cuts = [Cut(name, self._cuts[name]) for name in names if name in self._cuts]
        left_out = [name for name in names if name not in self._cuts]
        self._state.clocks.stop(CUT)
        self._state.emit(ev.ShoeShuffled(self._view.last_shoe, cuts, left_out))
        self._cuts = {}

    def retire(self) -> None:
        """Reveal the seed of a shoe that has been cut. One that nobody has cut can wait for a round."""
        if self._view.phase == Phase.CUTTING and not self.shuffled:
            self.shuffle()
        if self.shuffled:
            self._state.emit(ev.ShoeRevealed(self._view.last_shoe, self.seed))
            self._order = None

    def deal(self, name: str | None, hand: int = 0, *, face_down: bool = False) -> None:
        view = self._view
        assert view.shoe is not None
        stacked = view.stack_dealt < len(self.stack)
        position = view.stack_dealt if stacked else len(view.shoe.cards)
        self._show(ev.CardDealt(name, hand, None if face_down else self._card_at(position, stacked), stacked))

    @property
    def hole_card(self) -> Card:
        return self._card_at(self._view.deal.hole_position, self._view.deal.hole_stacked)

    def reveal_hole(self) -> None:
        self._show(ev.HoleRevealed(self.hole_card))

    def toss_coin(self) -> None:
        deal = self._view.deal
        if deal.hole_stacked:
            eleven = bool(self._randomness(1)[0] & 1)
        else:
            eleven = self._shuffle().coin(deal.hole_position) == 11
        self._show(ev.CoinTossed(11 if eleven else 1))

    @property
    def _pledges(self) -> list[Pledge]:
        return (self._view.shoe and self._view.shoe.pledges) or []

    def _show(self, event: ev.TableEvent) -> None:
        self._state.emit(event)
        self._state.cards_just_dealt += 1
        if self._view.settings.turns == "together":
            self._state.clocks.extend(TURN, CARD_SECONDS)

    def _card_at(self, position: int, stacked: bool) -> Card:
        return self.stack[position] if stacked else (self._order or self._shuffle()).card(position)

    def _shuffle(self) -> Shuffle:
        if self._order is None:
            shoe = self._view.shoe
            assert shoe is not None and shoe.cuts is not None
            self._order = self._make_order(
                self.seed, [cut.entropy for cut in shoe.cuts], self._view.rules.decks
            )
        return self._order
