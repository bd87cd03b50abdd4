"""The field for chat and commands. A chat line that was put aside or refused comes back."""

from dataclasses import dataclass

from bj_client.client import Client
from bj_client.screen.application import Field, ScreenApp
from bj_client.screen.key_guard import KeyGuard
from bj_client.session.commands import Commands
from bj_client.session.tasks import Tasks
from bj_protocol.errors import Refusal


@dataclass
class ChatField:
    _app: ScreenApp
    _guard: KeyGuard
    _client: Client
    _tasks: Tasks
    _commands: Commands
    _muted: set[str]
    _draft: str = ""

    def open(self, text: str = "") -> None:
        field = Field(
            "Say", self._typed, complete=lambda typed: self._commands.completions(typed, self._muted)
        )
        self._app.open_field(field, text or self._draft)

    def _typed(self, text: str | None) -> None:
        self._guard.note("escape" if text is None else "enter")
        if not self._app.typed.startswith("/"):
            self._draft = self._app.typed
        if text and text.strip("/ "):
            self._commands.run(text) if text.startswith("/") else self._tasks.do(self._say(text))

    async def _say(self, text: str) -> None:
        self._draft = ""
        try:
            await self._client.say(text)
        except Refusal:
            self._draft = text
            raise
