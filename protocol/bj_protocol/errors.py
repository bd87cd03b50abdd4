"""The two ways a peer can be wrong: a command that is refused, and bytes that make no sense."""


class Refusal(Exception):
    """A command was turned down and changed nothing. `code` is for programs, `message` for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class ProtocolError(Exception):
    """A frame could not be read, or an event does not fit the table it was sent for."""

    def __init__(self, message: str, ref: int | str | None = None) -> None:
        super().__init__(message)
        self.ref = ref
