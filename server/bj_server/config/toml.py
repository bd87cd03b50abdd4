"""From a config file's bytes to its keys and values, as people really save and type them."""

import math
import re
import tomllib

from bj_protocol.errors import Refusal
from bj_protocol.numbers import in_plain_digits

# PowerShell's `>` writes UTF-16, and what Windows calls ANSI is cp1252.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


class Fraction(float):
    """A number with a point, and how it was written."""

    def __init__(self, written: str) -> None:
        self.written = written


def decode(data: bytes) -> str:
    # Imported here, so that a server with no config does not pay for it.
    import charset_normalizer

    # It expects prose, so a short file with many symbols may seem no text to it, or one line of Chinese.
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    text = max(map(str, readings), key=lambda text: text.count("\n"), default=None)
    if text is None:
        raise Refusal("bad_config", "It is not text that can be read. Save it as UTF-8.")
    return text


def read_toml(text: str) -> dict[str, object]:
    lines = re.split(r"\r\n|\r|\n", text.replace("\u00a0", " "))
    # A config copied from a chat or a page may bring its code fence along.
    lines = ["" if re.fullmatch(r"\s*```\w*\s*", line) else line for line in lines]
    # TOML wants its true and false in lower case; people write True and FALSE.
    flag = re.compile(r"(=\s*)(true|false)\b", re.IGNORECASE)
    try:
        return tomllib.loads(
            "\n".join(flag.sub(lambda found: found[0].lower(), line) for line in lines) + "\n",
            parse_float=Fraction,
        )
    except (ValueError, RecursionError) as error:
        message = f"This is not valid TOML: {error}."
        if (at := re.search(r"line (\d+)", str(error))) and int(at[1]) <= len(lines):
            line = lines[int(at[1]) - 1].strip()
            message += f" The line reads: {line[:80]}"
            if re.match(r"[\w-]+\s*=\s*[^\s\"'\[]", line) and "overwrite" not in str(error):
                message += _advice(line)
        raise Refusal("bad_config", message) from None


def two_readings(value: object) -> tuple[str, float, int] | None:
    """`1.000` is a small number to TOML, and a thousand to half the world: how it is written, and both."""
    written = value.written if isinstance(value, Fraction) else value
    if isinstance(written, str) and (found := re.fullmatch(r"\s*\+?([1-9]\d{0,2}\.\d{3})\s*", written)):
        return found[1], float(found[1]), int(found[1].replace(".", ""))
    return None


def _advice(line: str) -> str:
    _, _, value = line.partition("#")[0].partition("=")
    if digits := in_plain_digits(value):
        return f" (write {digits})"
    return ' (text goes in straight quotes, as in "3:2")'
