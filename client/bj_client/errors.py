"""The fault that ends a client's visit, with one sentence on what to do."""


class ClientError(Exception):
    """The server cannot be reached, will not have us, or makes no sense. `code` is for programs."""

    def __init__(self, code: str, message: str, *, has_pin: bool = False, reason: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        #: The message, without the address that was dialled where the server gave a reason of its own.
        self.reason = reason or message
        #: With `name_taken`: the name's PIN would let this login in.
        self.has_pin = has_pin
        #: The host could let this login in; and once they have been asked, the code that they see.
        self.can_knock = False
        self.knock_code: str | None = None
