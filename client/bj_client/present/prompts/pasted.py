"""A table or the host's key, out of whatever was pasted along with it."""

import re
from urllib.parse import unquote

from bj_protocol.errors import Refusal


def table_in(text: str) -> str:
    """The table in a name, a code or an invitation. No name holds `/` or `#`, so those mark a link."""
    if found := re.search(r"#([^\s#]+)|/join\s+(\S+)|:\d+/([^\s/#]+)(?!\S)", text):
        return unquote(next(filter(None, found.groups())))
    if "/" in text:
        raise Refusal("no_such_table", "That link names no table. Ask for the table's own link, or its code.")
    return text


def host_key_in(text: str) -> str:
    """The key by itself, though it came in the line or the link that the server prints."""
    return re.split(r"/host[ #]", text)[-1].strip(" .,;`'\"“”‘’<>")
