"""What a page sends. This exchange is private to one version; `to_page.py` has the other direction."""

from functools import reduce
from operator import or_
from typing import Annotated

from msgspec import Meta, Struct, json

Token = Annotated[str, Meta(min_length=16, max_length=128)]


#: The choices that a page keeps for the gateway, which has no files.
KEPT = ("review", "count", "taught", "night-seen", "side-bets")


class Message(Struct, tag_field="type", tag=str.lower, kw_only=True):
    #: The `at` of the last thing that the page had heard when it sent this.
    heard: float = 0.0


class Ping(Message):
    pass


class Hello(Message):
    name: str
    token: Token
    #: One for each time that the page is loaded.
    session: Token
    reconnecting: bool = False
    #: It was sent away, and its player has asked for the seat back.
    returning: bool = False
    password: str = ""
    pin: str = ""
    #: The key in the host's link that was just opened, and whether it is to claim a name that is taken.
    link_key: str = ""
    claims: bool = False
    #: The player has asked that the host let them in. The page repeats this until it is answered.
    knock: bool = False
    #: The page's own address.
    page: str = ""
    table: str = ""
    watch: bool = False
    last_bet: int = 0
    side_bets: dict[str, Annotated[int, Meta(ge=1, le=2**53)]] = {}
    muted: list[str] = []
    last_chat: dict[str, int] = {}
    #: The last that the browser was sent, as it came. One from another version or name is passed over.
    bookmark: str = ""
    #: A bet that was sent and never answered; 0 if the page did not yet know what it came to.
    sent_bet: int | None = None
    kept: dict[str, str] = {}
    #: Minutes east of UTC.
    zone: Annotated[int, Meta(gt=-1440, lt=1440)] = 0


class Watch(Message):
    """In place of `Hello`, from the television."""

    table: str
    password: str
    page: str


class Answer(Message):
    """An answer to the prompt with this topic and number: a choice's id, or an amount as typed."""

    topic: str
    number: int
    choice: str = ""
    amount: str = ""


class Draft(Message):
    """An amount that is being typed."""

    amount: str


class Line(Message):
    """Chat, or a slash command."""

    text: str


class Secret(Message):
    """The answer to `ask_secret`."""

    text: str


class Aside(Message):
    """A choice in the aside that is about this."""

    about: str
    choice: str


class Received(Message):
    """The page has a piece of its download, and is ready for the next."""


class Skip(Message):
    pass


class Friend(Message):
    """A tap on somebody's seat."""

    name: str


class Replay(Message):
    """Show another round of the history that is open."""

    back: Annotated[int, Meta(ge=1, le=10_000)]


class Field(Message):
    key: str
    value: str | bool


class Open(Message):
    """Open the table that the form describes."""


decode = json.Decoder(reduce(or_, Message.__subclasses__())).decode
