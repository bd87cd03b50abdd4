"""What sharing needs of a way through to the internet."""

from typing import Protocol


class Route(Protocol):
    #: What taking it means for the host.
    meaning: str
    #: A proxy in front says who each visitor is.
    behind_proxy: bool

    def command(self, port: int) -> list[str]:
        """Begin afresh: the program that will carry friends to this loopback port."""

    def hear(self, line: str) -> None:
        """Each line that the program prints."""

    async def address(self) -> str | None:
        """The URL where it begins, while it is up. Raises `CannotRun` if this run can never be."""

    def trouble(self) -> str:
        """A sentence on why the program ended, and what to do."""
