"""What the television's page is sent. `page/types.js` is written from these types too."""

from typing import Annotated

from msgspec import Meta, Struct

from bj_client.gateways.web.to_page import Clock, Felt, Message, Place
from bj_client.present.pages.blocks import Code, Graph, Headline


class Invitation(Struct):
    link: str
    code: Code


class Show(Struct):
    """The end of a night."""

    headline: Headline
    places: list[Place]
    moments: list[tuple[str, str]]
    graph: Graph | None


class Picture(Struct):
    title: str
    #: Whose move it is, or what else the table waits for.
    status: str
    clock: Clock | None
    felt: Felt | None
    #: There is nobody to show, so the way in takes the table's place.
    is_empty: bool
    invitation: Invitation | None
    ranking_title: str
    ranking: list[Place]
    #: The latest chat and announcements: each who spoke, or nobody for an announcement, and the words.
    talk: list[tuple[str, str]]
    show: Show | None


class Broadcast(Message, tag="picture"):
    changes: Annotated[dict[str, object], Meta(title="Partial<Picture>")]
