"""Sending a page only what has changed since it was last sent anything."""

from msgspec import Struct, structs


class Changes:
    def __init__(self) -> None:
        self._sent: dict[str, object] = {}
        self._deadline: float | None = None

    def to(self, state: Struct, deadline: float | None) -> dict[str, object]:
        """The page runs the `clock` of a state down by itself, so that changes only with its `deadline`."""
        now = structs.asdict(state)
        if self._sent and deadline == self._deadline:
            now["clock"] = self._sent["clock"]
        changed = {key: value for key, value in now.items() if self._sent.get(key, ...) != value}
        self._sent, self._deadline = now, deadline
        return changed
