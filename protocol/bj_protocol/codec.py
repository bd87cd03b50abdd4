"""Messages to bytes and back. A client frame is one msgpack map; a server frame is an array of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from operator import or_
from types import GenericAlias
from typing import Any, TypeVar

import msgpack
import msgspec

from bj_protocol.commands import Command
from bj_protocol.errors import ProtocolError
from bj_protocol.events import Event
from bj_protocol.text import clean

SUBPROTOCOL = "bj.v1"
DEFAULT_PORT = 7021
COMMAND_BYTES = 4096

#: The 404 for when the key in a shared link is not the server's.
WRONG_LINK = "This link is cut short, or no longer in use. Ask the host for tonight's."

#: The WebSocket close code after an `error` that trying again will not mend.
CLOSE_FOR_GOOD = 4000

# No message of ours nests half as deep, and the limit keeps a hostile one off the call stack.
_DEEPEST = 16

_M = TypeVar("_M", Command, Event)


def _by_tag(base: type[_M]) -> Iterator[tuple[str, type[_M]]]:
    for kind in base.__subclasses__():
        if kind.__subclasses__():
            yield from _by_tag(kind)
        else:
            yield str(kind.__struct_config__.tag), kind


COMMANDS = dict(_by_tag(Command))
EVENTS = dict(_by_tag(Event))

_encode = msgspec.msgpack.Encoder().encode
_decode_command: Callable[[bytes], Command] = msgspec.msgpack.Decoder(reduce(or_, COMMANDS.values())).decode


def encode_command(command: Command) -> bytes:
    return _encode(command)


def encode_events(events: Sequence[Event]) -> bytes:
    return _encode(events)


def decode_command(frame: bytes | str) -> Command:
    """Read a client's frame, or raise `ProtocolError` with a reason that is safe to send back."""
    try:
        return _decode_command(frame)  # type: ignore[arg-type]
    except (ValueError, TypeError, RecursionError):
        return _decode_slowly(frame)


def _decode_slowly(frame: bytes | str) -> Command:
    """The slow way finds the `ref`, and tells an unknown command from a malformed one."""
    fields = _unpack(frame)
    if type(fields) is not dict:
        raise ProtocolError("A command is one msgpack map.")
    tag = fields.get("type")
    kind = COMMANDS.get(tag) if type(tag) is str else None
    if kind is None:
        problem = f"There is no command {tag[:32]!r}." if type(tag) is str else "A command needs a type."
    else:
        try:
            given = _without_nil(fields)
            given |= {key: _without_nil(value) for key, value in given.items() if type(value) is dict}
            return msgspec.convert(given, kind, builtin_types=(bytes,))
        except msgspec.ValidationError as error:
            problem = f"That {tag} is malformed: {str(error)[:200]}."
    ref = fields.get("ref")
    raise ProtocolError(clean(problem), ref if type(ref) in (int, str) else None)


def _without_nil(fields: dict[Any, Any]) -> dict[Any, Any]:
    """Many languages write a field that is left out as nil."""
    return {key: value for key, value in fields.items() if value is not None}


def decode_events(frame: bytes | str) -> list[Event]:
    """Read a server's frame, skipping unknown events. Every text in it comes back safe to print."""
    items = _unpack(frame)
    if type(items) is not list:
        raise ProtocolError("A server's frame is an array of maps.")
    events = []
    for fields in items:
        if type(fields) is not dict or type(tag := fields.get("type")) is not str:
            raise ProtocolError("An event is a map with a type.")
        if kind := EVENTS.get(tag):
            try:
                events.append(msgspec.convert(_cleaned(fields, _DEEPEST), kind, builtin_types=(bytes,)))
            except msgspec.ValidationError as error:
                raise ProtocolError(clean(f"Its {tag} is malformed: {str(error)[:200]}.")) from None
    return events


def decode_own_events(frame: bytes) -> list[Event]:
    """Read a frame that this server stored, quickly and strictly. Raises `ValueError`."""
    return _own_decoder().decode(frame)


@cache
def _own_decoder() -> msgspec.msgpack.Decoder[list[Event]]:
    return msgspec.msgpack.Decoder(GenericAlias(list, reduce(or_, EVENTS.values())))


def _unpack(frame: bytes | str) -> Any:
    if isinstance(frame, str):
        raise ProtocolError("Frames are binary msgpack, not text.")
    try:
        return msgpack.unpackb(frame)
    except (ValueError, TypeError):
        raise ProtocolError("That frame is not valid msgpack.") from None


def _cleaned(value: Any, depth: int) -> Any:
    kind = type(value)
    if kind is str:
        return clean(value)
    if kind is not list and kind is not dict:
        return value
    if not depth:
        return None
    if kind is list:
        return [_cleaned(item, depth - 1) for item in value]
    return {_cleaned(key, 0): _cleaned(item, depth - 1) for key, item in value.items()}
