"""The table as everyone may see it. Only `bj_protocol.fold` changes it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from bj_protocol.cards import DECK, VALUE, Card
from bj_protocol.hand import Hand
from bj_protocol.rules import Rules, TableSettings
from bj_protocol.side_bets import SideResult, decide

#: How many cards of each value have been seen: aces first, ten-values last.
Seen = Annotated[list[int], Meta(min_length=10, max_length=10)]

#: One thing that happened in a round: the seat (0 is the dealer), the hand, and a card or a move.
Step = tuple[int, int, str]


class Phase(StrEnum):
    """Where a table is in its round. On the wire and on disk it is plain text."""

    IDLE = "idle"
    BETTING = "betting"
    CUTTING = "cutting"
    INSURANCE = "insurance"
    PLAYING = "playing"
    TRICKS = "tricks"

    @classmethod
    def _missing_(cls, value: object) -> "Phase":
        """A later server's own phase reads as its text, and equals none of these."""
        phase = str.__new__(cls, value)
        phase._name_ = phase._value_ = str(value)
        return phase


_CARDS_OUT = Phase.PLAYING, Phase.INSURANCE, Phase.TRICKS


class Pledge(Struct, frozen=True):
    name: str
    pledge: bytes


class Cut(Struct, frozen=True):
    name: str
    entropy: bytes


class HandResult(Struct, frozen=True, gc=False):
    outcome: str
    net: int


class Result(Struct, frozen=True, gc=False):
    """What a round did for one bettor. `net` includes the net of `insurance`, and those of `side_bets`."""

    name: str
    net: int
    balance: int
    hands: list[HandResult]
    insurance: int = 0
    side_bets: list[SideResult] = []


class Behind(Struct, frozen=True, gc=False):
    """A stake of a backer's own chips, which rides on the first hand of another's seat."""

    backer: str
    #: Whose seat it is on.
    name: str
    amount: int
    #: The backer's.
    colour: int = 0


class BehindResult(Struct, frozen=True, gc=False):
    """What a bet behind came to. `balance` is the backer's own unstaked chips afterwards."""

    backer: str
    name: str
    amount: int
    outcome: str
    net: int
    balance: int
    colour: int = 0


class Place(Struct, frozen=True, omit_defaults=True):
    """A player's finish in a tournament. Players who cannot be told apart share a place."""

    place: int
    name: str
    chips: int
    #: After a show: the kind of their award, and the count or the chips that earned it.
    award: str = ""
    figure: int = 0


class Seat(Struct):
    """A seated player. The last round's hands and result stay until the next deal."""

    number: int
    name: str
    #: Chips that are not staked; in a tournament, of its stack.
    balance: int
    bot: bool = False
    #: They are disconnected, and the seat is held.
    away: bool = False
    #: The player has gone; the seat stays until their round or tournament ends.
    left: bool = False
    sitting_out: bool = False
    #: The table plays this round's hand for the player.
    absent: bool = False
    #: The bet for the round that is open or in play.
    bet: int = 0
    pledge: bytes | None = None
    #: All that is at stake now: the bet, side bets, doubles, splits and insurance.
    staked: int = 0
    insurance: int = 0
    hands: list[Hand] = []
    result: Result | None = None
    #: The stakes that go with `bet`, by name.
    side_bets: dict[str, int] = {}
    colour: int = 0
    #: In a show: they have a bet that is not turned over yet; and the trick that they hold.
    sealed: bool = False
    trick: str = ""

    @property
    def has_bet(self) -> bool:
        return self.sealed or self.bet > 0


class Decision(Struct, frozen=True, gc=False, omit_defaults=True):
    """A turn that is waiting for its player."""

    turn: int
    hand: int
    options: list[str]
    #: For a trick: the names that it can be played on.
    targets: list[str] = []


class Shoe(Struct):
    number: int
    commitment: bytes
    #: None until the cut is asked for.
    pledges: list[Pledge] | None = None
    #: None until the shoe is shuffled.
    cuts: list[Cut] | None = None
    #: Every card dealt from it, in order; None for one that is still face down.
    cards: list[Card | None] = []
    seen: Seen = field(default_factory=lambda: [0] * 10)
    #: Each toss of the dealer's coin: the position of the hole card, and the ace's value.
    coins: list[tuple[int, int]] = []

    def is_spent(self, rules: Rules) -> bool:
        """Whether it has been dealt as deep as the rules go."""
        depth = round(rules.penetration * rules.decks * len(DECK), 6)
        return self.cuts is not None and len(self.cards) >= depth


class Deal(Struct):
    """The cards side of the round in play, or of the last one while new bets are placed."""

    round: int = 0
    #: The bettors, in playing order.
    order: list[str] = []
    #: Her face-up cards only.
    dealer: Hand = field(default_factory=Hand)
    hole_down: bool = False
    #: Where the hole card came from: its position in the shoe, or in the stack.
    hole_position: int = 0
    hole_stacked: bool = False
    #: The dealer has looked, and has no blackjack.
    peeked: bool = False
    #: What had been seen of the shoe before this round.
    seen_before: Seen = field(default_factory=lambda: [0] * 10)
    steps: list[Step] = []
    #: Where in `steps` the table moved for a player.
    auto_steps: list[int] = []
    #: How the bets behind came out, once the round is settled.
    behind_results: list[BehindResult] = []
    #: The cards that tricks have taken off hands.
    aside: list[Card] = []
    #: Who has let a trick's clock run out, and has not been tricked since.
    lapsed: list[str] = []


class Played(Struct, frozen=True, array_like=True, gc=False):
    """How one of a player's hands in a show ended."""

    #: Which hand of the show it was, from 0.
    hand: int
    #: The bet, before any double.
    bet: int
    net: int
    balance: int
    outcome: str
    total: int
    cards: int
    doubled: bool
    #: The table bet for them.
    absent: bool


class Trick(Struct, frozen=True, array_like=True, gc=False):
    hand: int
    by: str
    kind: str
    on: str
    #: The totals of its player and of its target, just before.
    totals: tuple[int, int]


class Tournament(Struct):
    number: int
    rounds: int
    played: int = 0
    #: Who is out: the name, the rounds they lasted, and the chips they had left.
    out: list[tuple[str, int, int]] = []
    #: Those of them who had left by then.
    gone: list[str] = []
    #: The people who have placed a bet themselves; None in one that began before these were kept.
    bettors: list[str] | None = None
    #: It is a player's rematch, and gives no points.
    friendly: bool = False
    #: For a show: its level, and its story so far.
    level: int = 0
    hands: dict[str, list[Played]] = {}
    tricks: list[Trick] = []
    bailouts: dict[str, int] = {}


class Waiter(Struct, frozen=True):
    """A person in line for a seat."""

    name: str
    #: They watch the table, and so are seated when a seat is free. For anyone else, one is only freed.
    watching: bool
    #: They are disconnected, and their place is held.
    away: bool = False


class Call(Struct, frozen=True):
    """The call to the night's tournament: who has yet to come, and who has said no."""

    awaited: list[str] = []
    declined: list[str] = []
    #: Those of the awaited who come once their hand is over.
    accepted: list[str] = []
    #: Who has called.
    by: str = ""
    #: No host has been here for a while, so anyone seated may start a show.
    anyone_deals: bool = False
    #: It is a player's rematch, which gives no points unless a host starts it.
    friendly: bool = False


class View(Struct):
    """One table, whole."""

    table: str
    settings: TableSettings
    #: Tells it from any other table that this server has had under the same name.
    id: int = 0
    phase: Phase = Phase.IDLE
    round: int = 0
    last_turn: int = 0
    last_shoe: int = 0
    #: By name, in seat order.
    seats: dict[str, Seat] = {}
    #: The open decisions, by name.
    turns: dict[str, Decision] = {}
    deal: Deal = field(default_factory=Deal)
    shoe: Shoe | None = None
    #: How many cards of a stacked table's stack have been dealt.
    stack_dealt: int = 0
    watchers: int = 0
    paused: bool = False
    tournament: Tournament | None = None
    #: How the last tournament here ended.
    podium: list[Place] = []
    #: The call that stands, until the tournament starts.
    call: Call | None = None
    #: How many more rounds are dealt here before the night ends, once the host has said.
    last_hands: int | None = None
    #: The bets behind that are at stake, one at most for each backer.
    behind: list[Behind] = []
    #: By name, in the order in which they asked for a seat.
    waiting: dict[str, Waiter] = {}

    @property
    def rules(self) -> Rules:
        return self.settings.rules

    @property
    def cards_are_out(self) -> bool:
        return self.phase in _CARDS_OUT

    @property
    def has_bets(self) -> bool:
        return any(seat.has_bet for seat in self.seats.values())

    def held_seat(self, name: str) -> Seat | None:
        """One who has left keeps a place in `seats` until their part is played, but holds none."""
        seat = self.seats.get(name)
        return None if seat is None or seat.left else seat

    def behind_of(self, backer: str) -> Behind | None:
        return next((bet for bet in self.behind if bet.backer == backer), None)

    def staked_behind(self, backer: str) -> int:
        return sum(bet.amount for bet in self.behind if bet.backer == backer)

    def first_cards(self, seat: Seat) -> list[Card]:
        """A seat's first cards, whatever has been split since."""
        return [what for number, _, what in self.deal.steps if number == seat.number and what in VALUE][:2]

    def side_results(self, seat: Seat) -> list[SideResult]:
        """Those of a seat's side bets that the round in play has decided so far."""
        if not (seat.side_bets and self.cards_are_out):
            return []
        return decide(seat.side_bets, self.first_cards(seat), self.deal.dealer.cards)

    @property
    def cards_left(self) -> int:
        """The cards in the shoe, without any further decks that a dry one goes on with."""
        return max(0, self.rules.decks * len(DECK) - (len(self.shoe.cards) if self.shoe else 0))

    @property
    def awaited(self) -> list[Seat]:
        """Those who could bet and have not."""
        smallest = self.settings.min_bet
        return [
            seat
            for seat in self.seats.values()
            if not (seat.bet or seat.sealed or seat.away or seat.left or seat.sitting_out)
            and seat.balance >= smallest
        ]

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= self.settings.seats
