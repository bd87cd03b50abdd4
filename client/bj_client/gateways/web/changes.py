"""Sending a page only what has changed. Its `visit/socket.js` puts the whole together again."""

from msgspec import Struct, structs


class Changes:
    def __init__(self) -> None:
        self._sent: dict[str, object] = {}
        self._deadline: float | None = None

    def to(self, state: Struct, deadline: float | None) -> dict[str, object]:
        """The page runs the `clock` of a state down by itself, so that changes only with its `deadline`."""
        now, sent = structs.asdict(state), self._sent
        if sent and deadline == self._deadline:
            now["clock"] = sent["clock"]
        self._sent, self._deadline = now, deadline
        return {key: _change(sent.get(key), new) for key, new in now.items() if sent.get(key, ...) != new}


def _change(old: object, new: object) -> object:
    """The new value; or under the key "", a change for each of its fields or items that differs."""
    if isinstance(new, Struct) and type(old) is type(new):
        parts = [(field, getattr(old, field), getattr(new, field)) for field in new.__struct_fields__]
    elif isinstance(new, list) and isinstance(old, list) and len(old) == len(new):
        parts = list(zip(map(str, range(len(new))), old, new, strict=True))
    else:
        return new
    changed = [(key, was, now) for key, was, now in parts if was != now]
    return new if len(changed) == len(parts) else {"": {key: _change(was, now) for key, was, now in changed}}
