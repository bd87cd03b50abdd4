"""From a config file's bytes to its keys and values, as people really save and type them."""

import codecs
import re
import tomllib

from bj_protocol.errors import Refusal
from bj_protocol.numbers import in_plain_digits


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:4]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8-sig":
            raise Refusal("bad_config", "It is not text that can be read. Save it as UTF-8.") from None
        # What Windows calls ANSI.
        return data.decode("cp1252", errors="replace")


def read_toml(text: str) -> dict[str, object]:
    lines = re.split(r"\r\n|\r|\n", text.replace("\u00a0", " "))
    # A config copied from a chat or a page may bring its code fence along.
    lines = ["" if re.fullmatch(r"\s*```\w*\s*", line) else line for line in lines]
    # TOML wants its true and false in lower case; people write True and FALSE.
    flag = re.compile(r"(=\s*)(true|false)\b", re.IGNORECASE)
    try:
        return tomllib.loads(
            "\n".join(flag.sub(lambda found: found[0].lower(), line) for line in lines) + "\n"
        )
    except (ValueError, RecursionError) as error:
        message = f"This is not valid TOML: {error}."
        if (at := re.search(r"line (\d+)", str(error))) and int(at[1]) <= len(lines):
            line = lines[int(at[1]) - 1].strip()
            message += f" The line reads: {line[:80]}"
            if re.match(r"[\w-]+\s*=\s*[^\s\"'\[]", line) and "overwrite" not in str(error):
                message += _advice(line)
        raise Refusal("bad_config", message) from None


def doubtful_numbers(text: str) -> list[tuple[str, str]]:
    """Each key whose value, such as `1.000`, is a small number to TOML and a thousand to half the world."""
    uncommented = re.sub(r"#.*", "", text)
    return re.findall(r"""([\w-]+)["']?\s*=\s*["']?\+?([1-9]\d{0,2}\.000)(?![\w.])""", uncommented)


def _advice(line: str) -> str:
    _, _, value = line.partition("#")[0].partition("=")
    if digits := in_plain_digits(value):
        return f" (write {digits})"
    return ' (text goes in straight quotes, as in "3:2")'
