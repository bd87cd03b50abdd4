"""The options that make up a game, the presets, and the rest of a table's settings."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bj_protocol.chips import CHIP
from bj_protocol.errors import Refusal

MOST_SEATS, USUAL_SEATS = 16, 7
#: Players' colours are numbered from 1 to this. 0 is none.
COLOURS = 16

#: A client shows a card for about this long, so clocks allow as much for each card just dealt.
CARD_SECONDS = 0.5
#: More cards than this at once are shown faster, so that a deal does not grow with the seats.
MOST_CARDS_TIMED = 16

#: How long a seat is held for a player who is disconnected, and how long the host's call to a table stands.
HOLD_SECONDS, GATHERING_SECONDS = 120.0, 180.0

#: What a blackjack wins, as a fraction of the bet.
BLACKJACK_PAYS = {"2:1": (2, 1), "3:2": (3, 2), "6:5": (6, 5), "1:1": (1, 1)}


class Rules(Struct, frozen=True):
    """How a round is played. The defaults are `classic`.

    The types are wider than today's values, so that a lobby with a later server's options still
    reads. `bj_protocol.options` says which values a table can be given.
    """

    decks: Annotated[int, Meta(ge=1, le=64)] = 1
    penetration: Annotated[float, Meta(ge=0, le=1)] = 0.0
    deal: str = "pairs"
    hole_card: str = "hidden"
    dealer_hits_soft_17: bool = False
    blackjack_pays: str = "none"
    double: str = "none"
    double_after_split: bool = False
    split_hands: int = 1
    resplit_aces: bool = False
    surrender: bool = False
    insurance: bool = False
    aces: str = "flexible"
    twenty_one_wins: bool = False
    charlie: int = 0
    dealer_charlie: bool = False
    hit_split_aces: bool = False
    #: The names of those that the table takes, in the order of `SIDE_BETS`.
    side_bets: tuple[str, ...] = ()


_CASINO = Rules(
    decks=6,
    penetration=0.75,
    deal="round-robin",
    hole_card="peek",
    blackjack_pays="3:2",
    double="any",
    double_after_split=True,
    split_hands=4,
    surrender=True,
    insurance=True,
)

PRESETS: dict[str, Rules] = {
    "classic": Rules(),
    "five-card": Rules(aces="chosen", twenty_one_wins=True, charlie=5, dealer_charlie=True),
    "casino": _CASINO,
    "downtown": replace(_CASINO, decks=2, penetration=0.65, dealer_hits_soft_17=True, surrender=False),
    "european": replace(_CASINO, hole_card="none", double="9-11", split_hands=2, surrender=False),
    "party": replace(_CASINO, side_bets=("perfect_pairs", "twenty_one_plus_three")),
}


class TableSettings(Struct, frozen=True):
    """Everything that is fixed about a table. Amounts are hundredths of a chip."""

    preset: str = "classic"
    rules: Rules = Rules()
    seats: Annotated[int, Meta(ge=1, le=MOST_SEATS)] = USUAL_SEATS
    min_bet: Annotated[int, Meta(ge=1)] = CHIP
    max_bet: int | None = None
    bet_seconds: float = 20.0
    turn_seconds: float = 30.0
    turns: str = "in-order"
    coach: bool = True
    tournament_rounds: int = 0
    tournament_chips: int = 100 * CHIP
    stacked: bool = False
    private: bool = False
    #: Whether its rounds count in the standings.
    ranked: bool = True
    #: After this long without a bet, a seat at a full table goes to whoever asks for one.
    idle_seconds: float = 600.0
    #: What its opener called a private table, whose name is its code.
    title: str = ""
    #: It is the night's show or tournament, which the host has opened and everyone is called to.
    called: bool = False
    bet_behind: bool = True
    #: It plays the show, which sets most of the rest. `bj_protocol.show` says how.
    show: bool = False
    trick_seconds: float = 8.0

    @property
    def has_stacks(self) -> bool:
        """Whether it is played from a start to a podium, with stacks in place of the players' own chips."""
        return self.tournament_rounds > 0


class House(Struct, frozen=True):
    """What the host has laid down for the server's tables."""

    player_tables: bool = True
    #: No table takes a larger bet.
    max_bet: int | None = None
    #: A player's table that takes a larger bet than this does not count in the standings.
    ranked_max_bet: int | None = None
    #: Where the invitation leads.
    main_table: str = ""


class BadOption(Refusal):
    """A table cannot have these options. `keys` are those that the message names, for a form to mark."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__("bad_option", message)
        self.keys = keys


def conflict(rules: Rules) -> BadOption | None:
    """Why these options cannot go together, or None if they can."""
    pays = rules.blackjack_pays != "none"
    if rules.aces == "chosen":
        needs_flexible_aces = {
            "double": rules.double != "none",
            "split_hands": rules.split_hands > 1,
            "surrender": rules.surrender,
            "insurance": rules.insurance,
            "blackjack_pays": pays,
            "dealer_hits_soft_17": rules.dealer_hits_soft_17,
            "hole_card": rules.hole_card != "hidden",
        }
        if clashes := [key for key, clash in needs_flexible_aces.items() if clash]:
            text = (
                f'aces = "chosen" cannot go with this table\'s {", ".join(clashes)}: chosen aces are '
                "for a game of only hit and stand, with a hidden hole card and no soft totals."
            )
            return BadOption(text, "aces", *clashes)
    if rules.surrender and rules.hole_card == "hidden":
        text = 'surrender needs hole_card = "peek" or "none": with a hidden one it is never offered.'
        return BadOption(text, "surrender", "hole_card")
    if rules.insurance and not pays:
        text = 'insurance cannot go with blackjack_pays = "none": there is no blackjack to insure against.'
        return BadOption(text, "insurance", "blackjack_pays")
    if rules.twenty_one_wins and pays:
        text = 'twenty_one_wins needs blackjack_pays = "none": every 21 wins even money at once.'
        return BadOption(text, "twenty_one_wins", "blackjack_pays")
    if rules.dealer_charlie and not rules.charlie:
        text = "dealer_charlie needs charlie, which sets the number of cards."
        return BadOption(text, "dealer_charlie", "charlie")
    return None
