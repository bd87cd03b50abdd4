"""Finding an account or a table by its name, and making up codes for people to read out."""

import secrets
from typing import TypeVar

from bj_protocol.text import name_key, spelling_key

_T = TypeVar("_T")

# Each is worth five bits, and no two read alike.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def random_code(length: int) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


class ByName(dict[str, _T]):
    """Values by the key of their name's spelling. Change it only by `add` and `remove`.

    Stored data may hold one name in two spellings, and then each finds its own.
    """

    def __init__(self) -> None:
        self._spellings: dict[str, list[str]] = {}

    def find(self, name: str) -> _T | None:
        if (spelling := spelling_key(name)) in self:
            return self[spelling]
        alike = self._spellings.get(name_key(name))
        return self[alike[0]] if alike else None

    def add(self, name: str, value: _T) -> None:
        if (spelling := spelling_key(name)) not in self:
            self._spellings.setdefault(name_key(name), []).append(spelling)
        self[spelling] = value

    def remove(self, name: str) -> None:
        del self[spelling_key(name)]
        alike = self._spellings[name_key(name)]
        alike.remove(spelling_key(name))
        if not alike:
            del self._spellings[name_key(name)]
