"""What `bj-coach`'s commands take: rules, cards and `--json`, as people type them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from itertools import takewhile
from typing import Any

import click

from bj_protocol import PRESETS, Card, Refusal, TableSettings, parse_cards
from bj_protocol.options import build_settings

_RANK_WORDS = re.compile(r"\b(?:ace|ten|jack|queen|king)\b", re.IGNORECASE)

takes_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


class SeenWithSpaces(click.Command):
    """Behind a whole hand, `--seen 5 5` is `--seen 5,5`, and adds no card to that hand."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = list(takewhile(lambda word: not word.startswith("--seen"), args))
        before = click.Context(self, resilient_parsing=True)
        super().parse_args(before, words.copy())
        has_hand = len(read_cards(before.params.get("cards") or ())) >= 2
        for word in args[len(words) :]:
            goes_on = words[-2:-1] == ["--seen"] or "".join(words[-1:]).startswith("--seen=")
            words += ["--seen", word] if has_hand and goes_on and not word.startswith("-") else [word]
        return super().parse_args(ctx, words)


def takes_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--rules` and `--set`, and gives the command the `settings` that they come to."""

    @click.option(
        "--rules",
        "preset",
        default="classic",
        show_default=True,
        metavar="PRESET",
        help=f"One of {', '.join(PRESETS)}.",
    )
    @click.option(
        "--set",
        "changes",
        multiple=True,
        metavar="OPTION=VALUE",
        help="Change a table option, as in decks=2. May be repeated.",
    )
    @wraps(command)
    def with_settings(preset: str, changes: tuple[str, ...], **others: Any) -> None:
        command(settings=_settings(preset, changes), **others)

    return with_settings


def read_cards(texts: Iterable[str]) -> list[Card]:
    cards = []
    for word in re.split(r"[\s,;]+", " ".join(texts)):
        try:
            cards += parse_cards(_RANK_WORDS.sub(lambda name: name[0][0], word), default_suit="S")
        except ValueError:
            raise click.ClickException(f"{word[:20]!r} is not a card such as 8, 10, A, Kh or Q♥.") from None
    return cards


@contextmanager
def checking() -> Iterator[None]:
    """Ends the command with the sentence of a `ValueError`."""
    try:
        yield
    except ValueError as wrong:
        raise click.ClickException(str(wrong)) from None


def _settings(preset: str, changes: tuple[str, ...]) -> TableSettings:
    written = {"rules": preset}
    for change in changes:
        key, equals, value = change.partition("=")
        if not equals:
            raise click.ClickException(f"--set takes an option and a value, as in decks=2, not {change!r}.")
        written[key] = value
    try:
        return build_settings(written)
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None
