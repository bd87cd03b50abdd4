"""The field for chat and commands. A chat line that was put aside or refused comes back."""

from bj_client.screen.application import Field, ScreenApp
from bj_client.screen.key_guard import KeyGuard
from bj_client.session.session import Session
from bj_client.session.slash import completions, run_slash
from bj_protocol.errors import Refusal


class ChatField:
    def __init__(self, app: ScreenApp, guard: KeyGuard, session: Session) -> None:
        self._app, self._guard, self._session = app, guard, session
        self._draft = ""

    def open(self, text: str = "") -> None:
        field = Field("Say", self._typed, complete=lambda typed: completions(self._session, typed))
        self._app.open_field(field, text or self._draft)

    def _typed(self, text: str | None) -> None:
        self._guard.note("escape" if text is None else "enter")
        if not self._app.typed.startswith("/"):
            self._draft = self._app.typed
        if text and text.strip("/ "):
            self._session.do(run_slash(self._session, text) if text.startswith("/") else self._say(text))

    async def _say(self, text: str) -> None:
        self._draft = ""
        try:
            await self._session.client.say(text)
        except Refusal:
            self._draft = text
            raise
