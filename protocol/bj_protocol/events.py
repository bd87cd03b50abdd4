"""What the server sends. docs/reference/protocol.md describes each event."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bj_protocol.cards import Card
from bj_protocol.rules import House, Rules, TableSettings
from bj_protocol.view import Behind, BehindResult, Call, Cut, Place, Pledge, Result, Seen, Step, View

Index = Annotated[int, Meta(ge=0)]
Seconds = Annotated[float, Meta(ge=0, le=1e6)]
Moment = Annotated[int, Meta(ge=0, le=2**34)]  # seconds since 1970


class Event(Struct, frozen=True, omit_defaults=True, tag_field="type", gc=False):
    """Anything the server sends."""


class TableEvent(Event, frozen=True):
    """An event that everyone at a table gets, and folds into their view."""


# Seats


class Seated(TableEvent, frozen=True, tag="seated"):
    name: str
    seat: int
    balance: int
    bot: bool = False
    colour: int = 0


class Unseated(TableEvent, frozen=True, tag="unseated"):
    name: str
    #: `left`, `idle`, `gave_way` (a bot, to a person), `out` (of a tournament)
    #: or `changed` (the table has no such seat now).
    reason: str


class Status(TableEvent, frozen=True, tag="status"):
    name: str
    away: bool
    left: bool
    sitting_out: bool


class Waiting(TableEvent, frozen=True, tag="waiting"):
    """Someone joins the line for a seat, or keeps their place in it."""

    name: str
    watching: bool
    away: bool = False


class StoppedWaiting(TableEvent, frozen=True, tag="stopped_waiting"):
    name: str


class ChipsChanged(TableEvent, frozen=True, tag="chips_changed"):
    name: str
    amount: int
    balance: int
    #: `bailout`, `behind`, `grant`, `taken`, `late`, `new_game`, `new_night` or `other_table`.
    reason: str
    #: The host who gave or took them.
    by: str = ""


class Watchers(TableEvent, frozen=True, tag="watchers"):
    count: int


# A round


class Betting(TableEvent, frozen=True, tag="betting"):
    round: int


class BetClock(TableEvent, frozen=True, tag="bet_clock"):
    seconds: Seconds | None


class BetPlaced(TableEvent, frozen=True, tag="bet_placed"):
    name: str
    amount: int
    pledge: bytes | None = None
    #: The table made this bet for an absent tournament player.
    absent: bool = False
    side_bets: dict[str, int] = {}


class BetSealed(TableEvent, frozen=True, tag="bet_sealed"):
    """In a show, a bet whose amount is secret. Its `bet_placed` comes when bets close."""

    name: str


class BetReturned(TableEvent, frozen=True, tag="bet_returned"):
    name: str


class RoundStarted(TableEvent, frozen=True, tag="round_started"):
    round: int
    order: list[str]


class CardDealt(TableEvent, frozen=True, tag="card"):
    name: str | None
    hand: Index
    card: Card | None
    stacked: bool = False


class Peeked(TableEvent, frozen=True, tag="peeked"):
    """The dealer has looked, and has no blackjack."""


class Turn(TableEvent, frozen=True, tag="turn"):
    turn: int
    name: str
    hand: Index
    options: list[str]
    seconds: Seconds | None
    #: For a trick: the names that it can be played on.
    targets: list[str] = []


class Acted(TableEvent, frozen=True, tag="acted"):
    name: str
    hand: Index
    action: str
    #: The table made the move: the clock ran out, the player has gone, or there was no other.
    auto: bool = False
    #: Whose hand a trick is played on.
    target: str | None = None


class HoleRevealed(TableEvent, frozen=True, tag="hole_revealed"):
    card: Card


class CoinTossed(TableEvent, frozen=True, tag="coin"):
    value: Literal[1, 11]


class Settled(TableEvent, frozen=True, tag="settled"):
    round: int
    results: list[Result]


class RoundVoided(TableEvent, frozen=True, tag="round_voided"):
    """The round was called off, and every stake went back."""

    round: int


# Bets behind. A seated backer's balance moves by `chips_changed`.


class BehindPlaced(TableEvent, frozen=True, tag="behind_placed"):
    """It replaces any that its backer had."""

    bet: Behind


class BehindReturned(TableEvent, frozen=True, tag="behind_returned"):
    backer: str
    #: `taken_back`, `left` (the backer has), `not_dealt` (the seat) or `called_off` (the round).
    reason: str


class BehindSettled(TableEvent, frozen=True, tag="behind_settled"):
    """It follows the round's `settled`."""

    results: list[BehindResult]


# The shoe


class ShoeCommitted(TableEvent, frozen=True, tag="shoe_committed"):
    shoe: int
    commitment: bytes


class CutRequested(TableEvent, frozen=True, tag="cut_requested"):
    shoe: int
    pledges: list[Pledge]


class ShoeShuffled(TableEvent, frozen=True, tag="shoe_shuffled"):
    shoe: int
    cuts: list[Cut]
    #: Whose cuts were wrong or late.
    left_out: list[str] = []


class ShoeRevealed(TableEvent, frozen=True, tag="shoe_revealed"):
    shoe: int
    seed: bytes


# The table as a whole


class Paused(TableEvent, frozen=True, tag="paused"):
    paused: bool
    #: The host who did it, if one did.
    by: str = ""


class LastHandsSet(TableEvent, frozen=True, tag="last_hands_set"):
    #: How many more are dealt here before the night ends; None once it has ended, or the count is off.
    rounds: int | None


class CallChanged(TableEvent, frozen=True, tag="call_changed"):
    call: Call | None


class TableChanged(TableEvent, frozen=True, tag="table_changed"):
    settings: TableSettings
    stack_dealt: int


class TournamentStarted(TableEvent, frozen=True, tag="tournament_started"):
    tournament: int
    rounds: int
    chips: int


class TournamentEnded(TableEvent, frozen=True, tag="tournament_ended"):
    tournament: int
    podium: list[Place]
    #: Fewer than two people placed a bet themselves, so the podium does not count.
    uncontested: bool = False
    #: A show was called off before its last hand, and does not count.
    cut_short: bool = False


class LevelBegan(TableEvent, frozen=True, tag="level_began"):
    level: int
    hands: int
    min_bet: Annotated[int, Meta(ge=1)]
    max_bet: int | None
    #: By name: each player's trick.
    tricks: dict[str, str]


# The connection


class Greeting(Event, frozen=True, tag="greeting"):
    server_id: str
    version: str
    needs_password: bool


class Welcome(Event, frozen=True, tag="welcome", omit_defaults=False):
    name: str
    token: str
    balance: int
    table: str | None
    house: House = House()
    has_pin: bool = False
    host: bool = False
    #: The name and its chips go with the visit.
    guest: bool = False
    #: With no seat held: the table where their place in line is, or a tournament stack that they left.
    back_to: str | None = None
    #: Who won the night before, until this one has had a round.
    last_winner: str | None = None
    #: The table of the host's show, while that is waiting or running.
    show: str | None = None


class Spectating(Event, frozen=True, tag="spectating"):
    """The answer to `spectate`. A `snapshot` follows for each table that it is shown."""

    house: House = House()


class Ok(Event, frozen=True, tag="ok"):
    ref: int | str


class Error(Event, frozen=True, tag="error"):
    code: str
    message: str
    ref: int | str | None = None
    #: With `name_taken`: the name's PIN would let this login in.
    has_pin: bool = False
    #: A `hello` with `knock` could get this login in.
    can_knock: bool = False
    #: After a `knock`: the code that the hosts see, and whether any host is connected.
    knock_code: str | None = None
    host_here: bool = False


class Knock(Event, frozen=True, tag="knock"):
    """A device asks the hosts to let it into a known name."""

    name: str
    code: str
    #: That name is connected now.
    playing: bool = False


class KnockOver(Event, frozen=True, tag="knock_over"):
    """A `knock` was admitted, has lapsed, or is no longer being repeated."""

    name: str
    code: str


class HostKey(Event, frozen=True, tag="host_key"):
    """A fresh key, which makes one more device a host."""

    key: str


class Unhosted(Event, frozen=True, tag="unhosted"):
    """This device is no longer a host."""

    by: str


class Practice(Event, frozen=True, tag="practice"):
    """What was last saved of the player's practice. It is empty at first."""

    progress: bytes


class Invite(Event, frozen=True, tag="invite"):
    """The link that friends should be given."""

    #: It is empty for a television that came by an older one.
    link: str
    #: It is the tunnel's or the one that the host named, and not just this machine's address.
    public: bool = False
    #: A public one is on its way.
    pending: bool = False
    #: It works in `bj-client` alone.
    no_web: bool = False
    needs_password: bool = False
    #: Beside a tunnel: the link on the server's own network, which is shorter, and the same every night.
    home: str = ""


class Notice(Event, frozen=True, tag="notice"):
    #: `announcement`, `below_minimum`, `finale_over`, `gather`, `host`, `last_hands`, `link`, `pin`,
    #: `storage_failed`, `storage_restored`, `table` or `tournament`.
    kind: str
    text: str
    #: With `gather` and `tournament`: what to `join`.
    table: str | None = None
    #: With a `gather` to the night's tournament, which waits for an answer: its length.
    rounds: int = 0
    #: The call is repeated to someone who has accepted it already.
    accepted: bool = False
    #: Whose own words an `announcement` is, who calls in a `gather`, or which `host` has acted.
    by: str = ""
    #: The call is to the show.
    show: bool = False


class OwnBet(Event, frozen=True, tag="own_bet"):
    """A sealed bet, for its bettor alone."""

    round: int
    amount: int


class Chat(Event, frozen=True, tag="chat"):
    name: str
    text: str


class Reaction(Event, frozen=True, tag="reaction"):
    name: str
    emoji: str
    colour: int = 0


class NewLeader(Event, frozen=True, tag="new_leader"):
    """The round just settled at this table has put someone else alone at the top of tonight's standings."""

    name: str
    net: int
    colour: int = 0


class RecentChat(Event, frozen=True, tag="recent_chat"):
    """What was last said at a table, for someone who has just come or come back. It follows a snapshot."""

    #: Each a name and its words, oldest first.
    lines: list[tuple[str, str]]
    #: The number of the table's latest line. Each `chat` there takes the next, and none is used twice.
    last: int


class Snapshot(Event, frozen=True, tag="snapshot"):
    table: str
    view: View


class Left(Event, frozen=True, tag="left"):
    """This connection is no longer at the table, because it `left` or the table `closed`."""

    table: str
    reason: str


class Balance(Event, frozen=True, tag="balance"):
    """The player's own chips, where no seat shows them: those free, and those in rounds they left."""

    balance: int
    staked: int


class GameOver(Event, frozen=True, tag="game_over"):
    starting_chips: int


# The lobby


class Listing(Struct, frozen=True):
    table: str
    settings: TableSettings
    players: list[str]
    #: Those of the players that are bots.
    bots: list[str]
    tournament_running: bool
    #: The player who opened it, unless it is one of the host's.
    opened_by: str | None = None
    #: Those of the players that are hosts.
    hosts: list[str] = []


class Lobby(Event, frozen=True, tag="lobby"):
    tables: list[Listing]


class LobbyChanged(Event, frozen=True, tag="lobby_changed"):
    tables: list[Listing]
    closed: list[str]


class TableOpened(Event, frozen=True, tag="table_opened"):
    #: What to `join`: the table's name, or a private table's code.
    table: str


class Person(Struct, frozen=True, omit_defaults=True):
    name: str
    #: None in the lobby, and at a private table.
    table: str | None = None
    private: bool = False
    watching: bool = False
    #: They are disconnected, and the seat is held.
    away: bool = False
    bot: bool = False
    #: For a host: their own chips, stakes included.
    chips: int | None = None
    host: bool = False
    #: They last used a key that the server printed, so no other host can act against them.
    owner: bool = False
    #: For a host.
    silenced: bool = False


class Who(Event, frozen=True, tag="who"):
    people: list[Person]
    #: How many did not fit in the list.
    more: int = 0
    #: For a host: the names that are banned, and whether a pause or last hands stand.
    banned: list[str] = []
    paused: bool = False
    ending: bool = False
    #: For a host: the night's tournament is being called, or is under way.
    calling: bool = False
    competing: bool = False
    #: For a host: how many televisions are connected, and how many of those came by an older link.
    televisions: int = 0
    unlinked: int = 0


# The pages


class Tally(Struct):
    """A player's figures over a night, or over all time."""

    net: int = 0
    rounds: int = 0
    blackjacks: int = 0
    biggest_win: int = 0
    new_games: int = 0
    tournaments_won: int = 0
    nights_won: int = 0


class Standing(Struct, frozen=True):
    place: int
    name: str
    tally: Tally
    colour: int = 0
    #: On a night that is ranked by its shows and tournaments.
    points: int | None = None


class Podium(Struct, frozen=True):
    at: Moment
    tonight: bool
    places: list[Place]


class Standings(Event, frozen=True, tag="standings"):
    tonight: list[Standing]
    all_time: list[Standing]
    podiums: list[Podium]
    #: As in `welcome`.
    last_winner: str | None = None


class Feat(Struct, frozen=True, omit_defaults=True):
    name: str
    #: Chips, rounds in a row, or nights.
    amount: int
    #: Whoever has equalled it.
    also: list[str] = []


class Beat(Struct, frozen=True, omit_defaults=True):
    """A hand that stood, and lost."""

    name: str
    lost: int
    cards: list[Card]
    total: int
    dealer_cards: list[Card]
    dealer_total: int
    outcome: str
    #: Whoever has lost as much, with the same total.
    also: list[str] = []


class Recap(Event, frozen=True, tag="recap"):
    """The story of one night. It names no table."""

    #: Its first round and its last.
    began: Moment
    ended: Moment
    ranking: list[Standing]
    #: By name: the leaders' winnings through the night, all taken at the same points.
    chips: dict[str, list[int]]
    podiums: list[Podium]
    biggest_win: Feat | None = None
    worst_beat: Beat | None = None
    longest_streak: Feat | None = None
    #: It is still going on.
    tonight: bool = False
    has_older: bool = False
    #: Who won it, and how many nights they had then won, where that is known.
    winner: Feat | None = None
    #: Those of the ranking who played with no other person, and so cannot win it.
    alone: list[str] = []


class NightEnded(Event, frozen=True, tag="night_ended"):
    """The last hand has been settled. Whoever may have missed this gets it again when they log in."""

    night: int
    #: None if it had no round that counts, and no tournament.
    recap: Recap | None = None


class Profile(Event, frozen=True, tag="profile"):
    name: str
    balance: int
    tonight: Tally
    all_time: Tally
    #: The player's chips after each of their latest ledger entries, oldest first.
    bankroll: list[tuple[Moment, int]]


class Bettor(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One player's part in a settled round. `balance` is what the round left them with."""

    seat: int
    name: str
    bet: int
    net: int
    insurance: int
    balance: int
    #: Each hand's outcome and net.
    hands: list[tuple[str, int]]
    #: Their stakes. The cards say how they came out.
    side_bets: dict[str, int] = {}
    colour: int = 0


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """A settled round, compactly. `bj_protocol.record.replay` turns it back into events."""

    table: str
    round: int
    rules: Rules
    seen: Seen
    bettors: list[Bettor]
    steps: list[Step]
    stacked: bool = False
    tournament: int | None = None
    coach: bool = True
    auto_steps: list[int] = []
    behind: list[BehindResult] = []
    #: Its table was in the standings.
    ranked: bool = True
    show: bool = False


class PastRound(Struct, frozen=True):
    at: Moment
    record: Record


class History(Event, frozen=True, tag="history"):
    #: Newest first.
    rounds: list[PastRound]
    #: The `start` of the next page, or None after the oldest round.
    more: int | None
