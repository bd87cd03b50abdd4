"""What a browser is sent. `page/types.js` is written from these types, and the page is checked against it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bj_client.present.pages.blocks import Block, Hint
from bj_client.present.words.behind import Mark


class Hand(Struct):
    #: None lies face down.
    cards: list[str | None]
    #: The cards in words, for a screen reader.
    said: str
    total: str
    note: str
    tone: str = ""
    #: Only the hands of a split show their own.
    stake: str = ""
    doubled: bool = False
    live: bool = False
    #: In the opening deal, the milliseconds until each card is dealt.
    delays: list[int] = []


class Spot(Struct):
    """A side bet or insurance."""

    label: str
    stake: str
    tone: str


class Seat(Struct):
    name: str
    colour: int
    me: bool
    bot: bool
    chips: str
    stake: str
    stack: list[int]
    spots: list[Spot]
    #: The chips that it has won or lost, once the round is settled, and whether they were won.
    paid: list[int]
    won: bool
    hands: list[Hand]
    #: The table waits for it.
    turn: bool
    tone: str
    note: str
    #: The first few who have bet behind it.
    backers: list[Mark]
    #: Its tone and its few characters, for a table with no room for everyone's cards.
    glance: tuple[str, str]
    #: The trick that it holds, and that trick's sign.
    trick: tuple[str, str]
    #: Where it sits, and its place on that side, from 1 by the foot up to the dealer.
    side: Literal["foot", "left", "right"] = "foot"
    place: int = 2


class Place(Struct):
    place: str
    name: str
    chips: str
    colour: int = 0
    note: str = ""


class Result(Struct):
    tone: str
    why: str
    amount: str
    is_blackjack: bool


class Felt(Struct):
    #: Tells one round's cards from another's.
    deal: str
    dealer: Hand
    seats: list[Seat]
    motto: list[str]
    rules: list[str]
    #: The players under those sentences, of which the first is then a title.
    board: list[Place]
    podium: list[Place]
    shoe: int | None
    shoe_note: str
    result: Result | None
    rounds_left: str
    ranking: list[Place]
    #: The first few bets behind, the player's own first.
    behind: list[Mark]
    #: What follows them, or stands in their place while there are none.
    tip: str
    #: The label of the button that repeats the player's last one.
    again: str = ""
    #: The `board` is a podium, and its notes are awards.
    has_awards: bool = False


class Table(Struct):
    name: str
    title: str
    facts: list[str]


class Listing(Struct):
    name: str
    title: str
    text: str
    #: It is never folded away: it is the main table, has people, or is the player's own.
    stands_out: bool
    players: str
    taken: int
    seats: int
    playing: bool
    can_close: bool


class Choice(Struct):
    id: str
    label: str
    key: str
    note: str


class Side(Choice):
    on: bool


class Stakes(Struct):
    """Amounts here are whole chips."""

    round: int
    largest: int
    repeat: int
    chips: list[int]
    rungs: list[int]
    text: str
    #: The player has no more than `largest`.
    can_go_all_in: bool
    #: Bets that one tap places, each with its words; and whether a field for any amount stands beside them.
    offers: list[tuple[int, str]]
    is_free: bool


class Target(Struct):
    id: str
    name: str
    colour: int
    total: str
    stake: str
    is_barred: bool
    is_marked: bool
    leads: bool


class Prompt(Struct):
    topic: str
    number: int
    title: str
    text: str
    asks: bool
    spelt: bool
    choices: list[Choice]
    barred: list[Choice]
    unaffordable: list[Choice]
    sides: list[Side]
    targets: list[Target]
    stakes: Stakes | None


class Preview(Struct):
    """What the text in the page's field comes to."""

    text: str
    chips: int
    sides: str
    problem: str


class Lesson(Struct):
    number: int
    score: str
    piles: list[tuple[str, Hand]]
    headline: str
    tone: str
    sentences: list[str]
    choices: list[Choice]


class Aside(Struct):
    about: str
    text: str
    brief: str
    asks: bool
    choices: list[Choice]


class Clock(Struct):
    seconds: float
    whole: float


class Keys(Struct):
    commands: dict[str, str]
    open_field: dict[str, str]
    reserved: str


class MenuEntry(Struct, tag=True):
    label: str
    line: str


class MenuGroup(Struct, tag=True):
    label: str
    entries: list[MenuEntry]
    #: The page adds its own switches, for sound and colours.
    has_switches: bool = False


class Field(Struct):
    key: str
    label: str
    help: str
    value: str | bool
    choices: list[str]
    rule: bool
    problem: str


class Form(Struct):
    fields: list[Field]
    remark: str


class Frame(Struct):
    felt: Felt
    caption: str


class Replay(Struct):
    facts: list[str]
    back: int
    known: str
    has_older: bool
    frames: list[Frame]


class Me(Struct):
    name: str
    chips: str
    kept: dict[str, str]
    is_host: bool


class Whereabouts(Struct):
    """A tab keeps this through a reload, and gives it back in its next `Hello`."""

    table: str
    watch: bool
    last_bet: int
    side_bets: dict[str, int]
    muted: list[str]


class State(Struct):
    me: Me
    whereabouts: Whereabouts
    bookmark: str
    last_chat: dict[str, int]
    #: What waits for the player if the connection goes.
    held: str
    lobby: list[Listing] | None
    may_open: bool
    table: Table | None
    felt: Felt | None
    prompt: Prompt
    preview: Preview | None
    asides: list[Aside]
    lesson: Lesson | None
    #: Each an emoji and its word. There are none while the player has a move to make.
    reactions: list[tuple[str, str]]
    form: Form | None
    edge: str | None
    menu: list[MenuEntry | MenuGroup]
    keys: Keys
    trouble: str
    clock: Clock | None


class Message(Struct, tag_field="type", kw_only=True):
    #: When it was sent, by the gateway's clock.
    at: float = 0.0


class Greeting(Message, tag="greeting"):
    version: str
    needs_password: bool


class Welcome(Message, tag="welcome"):
    name: str


class Refused(Message, tag="refused"):
    """The login may be tried again, with another value in this field."""

    field: str
    text: str
    #: The host could let the player in; and they have been asked.
    can_knock: bool
    is_knocking: bool
    #: The key in the host's link could let the player in.
    can_claim: bool = False


class Trouble(Message, tag="trouble"):
    text: str


class Ended(Message, tag="ended"):
    code: str
    text: str


class Changed(Message, tag="state"):
    changes: Annotated[dict[str, object], Meta(title="Partial<State>")]
    #: For a screen reader.
    spoken: str


class News(Message, tag="news"):
    text: str
    tone: str
    speaker: str
    seconds: float
    unplaced: int
    #: Each a label, and its slash command.
    buttons: list[tuple[str, str]]
    #: The speaker's.
    colour: int


class CallOut(Message, tag="moment"):
    """A moment, or with an emoji as its `words` and `reaction` as its `kind`, somebody's reaction."""

    kind: str
    names: list[str]
    colour: int
    words: str


class Arrived(Message, tag="arrived"):
    table: str


class Happened(Message, tag="happened"):
    """Play has `moved on` from a refusal; a bet is `placed`; a turn has `lapsed`; the ticker is `stale`."""

    what: Literal["moved on", "placed", "lapsed", "stale"]


class ShowHint(Message, tag="hint"):
    hint: Hint


class ShowPage(Message, tag="page"):
    title: str
    blocks: list[Block]
    opens: bool


class ShowReplay(Message, tag="replay"):
    replay: Replay
    opens: bool


class ShowForm(Message, tag="form"):
    form: Form


class Download(Message, tag="download"):
    """A file comes in pieces: a `text` of None first, and its `name` last."""

    text: str | None
    name: str = ""
    progress: str = ""


class AskSecret(Message, tag="secret"):
    question: str


class Unsaid(Message, tag="unsaid"):
    text: str


class SetTheme(Message, tag="theme"):
    theme: str | None


class Pong(Message, tag="pong"):
    pass
