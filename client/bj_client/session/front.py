"""What a session needs of a front end."""

from collections.abc import Sequence
from typing import Protocol

from bj_client.happenings import Happening
from bj_client.present.news import News
from bj_client.present.pages.blocks import Hint, Page
from bj_client.present.pages.replay import Replay
from bj_client.session.history import History

THEMES = ("felt", "paper")


class Front(Protocol):
    #: What can be pressed or typed there, besides commands, and what it does.
    key_help: Sequence[tuple[str, str]]

    def tell(self, news: News) -> None: ...

    def follow(self, event: Happening) -> None:
        """The event has just been folded into the shown view."""

    def refresh(self, *, can_wait: bool = False) -> None:
        """The prompt or the table may have changed. What only another player did `can_wait` a little."""

    def show(self, page: Page) -> None: ...

    def complete(self, pending: Page, page: Page) -> None:
        """Replace a pending page with its fuller form, if it is still on show."""

    async def ask_secret(self, question: str) -> str:
        """Read a line unseen. It is empty if the player thinks better of it."""

    def show_hint(self, hint: Hint) -> None: ...

    def show_history(self, history: History, replay: Replay) -> None: ...

    async def export(self, name: str) -> str:
        """Write the player's rounds to a file of this name, and return a sentence on where it is."""

    def show_lobby(self) -> None: ...

    def show_form(self) -> None:
        """Answer a bare `/open` with a form, or with a word on how to give options."""

    def set_theme(self, theme: str | None) -> None:
        """A `theme` of None switches to the other one."""
