"""Numbers as people write them: in any script, with separators, a currency sign or a `k`."""

import re
import unicodedata
from decimal import Decimal

from bj_protocol.errors import Refusal

_MARKS = str.maketrans({"−": "-", "٫": ".", "،": ","} | dict.fromkeys("’ʼ_٬", "'"))
_ZEROS = {"": 0, "k": 3, "к": 3, "m": 6}

_NUMBER = re.compile(r"([-+]?) ?([0-9.,' ]*[0-9]) ?([kкm]?)")
# Digits go in threes, or as in India in twos before the last three.
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])(?:(?:\d{3}\1)*|(?:\d\d\1)*)\d{3}")


def read_number(text: str) -> Decimal | None:
    """The number in `text`, or None. Raises `Refusal` if it could be either of two."""
    found = _NUMBER.fullmatch(_in_ascii(text))
    if found is None:
        return None
    sign, digits, suffix = found.groups()
    grouped = _GROUPED.fullmatch(digits)
    if grouped and digits.count(grouped[1]) == 1 and grouped[1] in (".," if suffix else "."):
        small = Decimal(digits.replace(",", ".")).scaleb(_ZEROS[suffix])
        both = f"{small.normalize():f} or {(small * 1000).normalize():f}"
        raise Refusal("bad_amount", f"{digits}{suffix} could be {both}. Write it in plain digits.")
    whole, fraction = digits, ""
    if not grouped and (parts := re.fullmatch(r"(.*)([.,])(\d+)", digits)) and parts[2] not in parts[1]:
        whole, fraction = parts[1] or "0", parts[3]
    if not (whole.isdigit() or _GROUPED.fullmatch(whole)):
        return None
    return Decimal(f"{sign}{re.sub(r'[^0-9]', '', whole)}.{fraction}e{_ZEROS[suffix]}")


def in_plain_digits(text: str) -> str | None:
    """`1500` for `1,500`, and `0.75` for `0,75`."""
    try:
        number = read_number(text) if len(text) < 25 else None
    except Refusal:
        return None
    return None if number is None else f"{number.normalize():f}"


def _in_ascii(text: str) -> str:
    """Folding would make 10² into 102, so what is like a digit but is none becomes a `?` first."""
    text = "".join("?" if unicodedata.category(char) == "No" else char for char in text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().translate(_MARKS).split())
    for end in (text[:1], text[-1:]):
        if end and unicodedata.category(end) == "Sc":
            text = text.strip(f"{end} ")
    return "".join(str(unicodedata.decimal(char, char)) for char in text)
