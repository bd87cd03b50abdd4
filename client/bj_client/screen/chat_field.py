"""The field for chat and commands. A chat line that was put aside or refused comes back."""

from dataclasses import dataclass

from bj_client.screen.application import Field, ScreenApp
from bj_client.screen.key_guard import KeyGuard
from bj_client.session.session import Session
from bj_protocol.errors import Refusal


@dataclass
class ChatField:
    _app: ScreenApp
    _guard: KeyGuard
    _session: Session
    _draft: str = ""

    def open(self, text: str = "") -> None:
        field = Field("Say", self._typed, complete=self._session.commands.completions)
        self._app.open_field(field, text or self._draft)

    def _typed(self, text: str | None) -> None:
        self._guard.note("escape" if text is None else "enter")
        if not self._app.typed.startswith("/"):
            self._draft = self._app.typed
        if text and text.strip("/ "):
            session = self._session
            session.commands.run(text) if text.startswith("/") else session.tasks.do(self._say(text))

    async def _say(self, text: str) -> None:
        self._draft = ""
        try:
            await self._session.client.say(text)
        except Refusal:
            self._draft = text
            raise
