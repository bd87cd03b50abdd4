"""The addresses under the link for friends, as the server prints them and the clients show them."""

import re

#: The last part of the path of the host's link, and of the television's.
HOST, TELEVISION = "host", "tv"


def to_table(link: str, table: str | None) -> str:
    """Nothing in the result is special to a shell, or would be dropped from the end of a sentence."""
    escaped = re.sub(r"[^\w.-]|\.$", lambda odd: f"%{odd[0].encode().hex('%').upper()}", table or "")
    return f"{link}#{escaped}" if table else link


def for_host(link: str, key: str) -> str:
    return f"{link.rstrip('/')}/{HOST}#{key}"


def for_television(link: str) -> str:
    return f"{link.rstrip('/')}/{TELEVISION}"
