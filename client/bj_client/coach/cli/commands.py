"""The `bj-coach` command, and the rules and cards that it takes as people type them."""

import json
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from itertools import takewhile
from random import Random
from typing import Any

import click
import msgspec

from bj_client.coach.cli.count_drill import run_count_drill
from bj_client.coach.cli.drill import run_drill
from bj_client.coach.cli.printing import (
    bold,
    dim,
    hand_name,
    index_lines,
    lay_out_chart,
    odds_lines,
    progress,
    say,
    say_heading,
    wrapped,
)
from bj_client.coach.lessons import counting, phrases
from bj_client.coach.lessons.advice import reason
from bj_client.coach.lessons.counting import count_text
from bj_client.coach.lessons.questions import Questions
from bj_client.coach.lessons.sheet import work_out_sheet
from bj_client.coach.solver.chart import chart_move
from bj_client.coach.solver.count import decks_unseen, running_count, true_count
from bj_client.coach.solver.indices import REACH, work_out_indices
from bj_client.coach.solver.odds import dealt_hand, insurance_odds, odds_of_hand
from bj_client.coach.solver.openings import best_return
from bj_client.coach.solver.situations import read_situations
from bj_client.coach.solver.unseen import check_in_shoe, count_cards, off_the_top
from bj_client.portable import Group
from bj_client.present.grammar import counted
from bj_protocol import PRESETS, VERSION, Card, Refusal, TableSettings, parse_cards
from bj_protocol.hand import PLAYING, STOOD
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


@click.group(cls=Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="bj-coach")
def main() -> None:
    """Exact blackjack odds, worked out for the rules that you play."""


@main.command(cls=SeenWithSpaces)
@click.argument("cards", nargs=-1, metavar="CARD CARD...")
@click.option("--up", default="", metavar="CARD", help="The dealer's up card.")
@takes_rules
@click.option("--seen", multiple=True, metavar="CARDS", help="Other cards gone from the shoe, as in 5,5,K.")
@click.option(
    "--ace",
    "aces",
    multiple=True,
    type=click.Choice(["1", "11"]),
    help="With chosen aces, the value already given to one. May be repeated.",
)
@takes_json
def odds(
    cards: tuple[str, ...],
    up: str,
    settings: TableSettings,
    seen: tuple[str, ...],
    aces: tuple[str, ...],
    as_json: bool,
) -> None:
    """Show the best move, why, and what each move is worth.

    For example: bj-coach odds 8 8 --up T --rules casino
    """
    rules, held, shown, gone = settings.rules, read_cards(cards), read_cards([up]), read_cards(seen)
    if len(shown) != 1:
        raise click.ClickException("Give the dealer's one up card, as in: bj-coach odds 8 8 --up T")
    with checking():
        hand = dealt_hand(rules, held, shown[0], [int(ace) for ace in aces], gone)
    found, unseen = odds_of_hand(rules, hand, shown[0], gone), off_the_top(rules, held + gone, shown[0])
    why = reason(found, hand, rules)
    by_chart = chart_move(rules, hand, shown[0], list(found.ev))
    insurance = None
    if rules.insurance and shown[0][0] == "A" and len(held) == 2:
        insurance = insurance_odds(unseen).ev["insure"]
    if as_json:
        keys = ("ev", "best", "bust", "wins", "losses", "dealer_bust")
        figures = {key: getattr(found, key) for key in keys}
        say(json.dumps(figures | {"insurance": insurance, "reason": why, "chart": by_chart}))
        return
    say_heading(hand_name(hand, shown[0], rules), settings)
    if hand.state != PLAYING:
        ending = "stands" if hand.state == STOOD else "ends"
        why = f"There is nothing to decide: this hand {ending} by itself."
    departs = map(wrapped, phrases.departure(by_chart, found.best))
    say("\n".join(["", bold(wrapped(why)), *departs, "", *odds_lines(found), ""]))
    if found.bust is not None:
        say(f"A hit busts {found.bust:.1%} of the time." if found.bust else "A hit cannot bust.")
    if insurance is not None:
        say(f"Insurance is worth {insurance:+.4f}, so {'take' if insurance > 0 else 'decline'} it.")
    shoe = f"with {counted(len(gone), 'more card')} gone" if gone else "off a fresh shoe"
    peeked = ", after the peek" if unseen.ruled_out else ""
    say(dim(wrapped(f"Values are average winnings for each chip bet, {shoe}{peeked}.")))


@main.command()
@takes_rules
@takes_json
def chart(settings: TableSettings, as_json: bool) -> None:
    """Work out the strategy chart, and draw it."""
    with progress("the chart") as on_progress:
        sheet = work_out_sheet(settings.rules, on_progress)
    if as_json:
        say(json.dumps(msgspec.to_builtins(sheet)))
        return
    say_heading("Your hand against the dealer's up card", settings)
    say("\n".join(lay_out_chart(sheet, shutil.get_terminal_size().columns)).rstrip())


@main.command()
@takes_rules
@takes_json
def edge(settings: TableSettings, as_json: bool) -> None:
    """Work out what these rules cost a player who plays perfectly."""
    with progress("the edge") as on_progress:
        worth = best_return(settings.rules, on_progress)
    if as_json:
        say(json.dumps({"return": worth}))
        return
    say_heading("The return of best play", settings)
    say("\n" + bold(phrases.edge(worth)))
    say(dim(f"The return is {worth:+.5f} of the first bet, off a fresh shoe, never insuring."))


@main.command()
@click.argument("cards", nargs=-1, metavar="CARD...")
@takes_rules
@takes_json
def count(cards: tuple[str, ...], settings: TableSettings, as_json: bool) -> None:
    """Give the Hi-Lo count of the cards seen since the shuffle.

    For example: bj-coach count 2 5 K 6 --rules casino
    """
    rules, shown = settings.rules, read_cards(cards)
    with checking():
        check_in_shoe(rules, shown)
    seen = count_cards(shown)
    running, true = running_count(seen), true_count(seen, rules)
    if as_json:
        say(json.dumps({"running": running, "true": true}))
        return
    say_heading(f"The Hi-Lo count of {counted(len(shown), 'card')}", settings)
    say("\n" + bold(f"Running count {count_text(running)}, true count {count_text(true, 1)}."))
    left = decks_unseen(seen, rules)
    say(dim(f"The true count is the running count over the {left:.2f} decks not yet seen."))
    say(dim(counting.TAGS_IN_WORDS))
    _warn_a_counter(settings)


@main.command()
@takes_rules
@takes_json
def indices(settings: TableSettings, as_json: bool) -> None:
    """Work out the true count at which each close play changes."""
    warning = counting.why_counting_fails(settings.rules)
    if warning and not as_json:
        say(bold(wrapped(warning)))
        say("For a table where it does help, try: bj-coach indices --rules casino\n")
    with progress("the indices") as on_progress:
        found = work_out_indices(settings.rules, on_progress)
    if as_json:
        rows = [
            {"situation": situation.token, "true_count": count, "above": above, "below": below}
            for situation, count, above, below, _ in found
        ]
        say(json.dumps({"indices": rows, "warning": warning}))
        return
    say_heading("Where the Hi-Lo true count changes a play", settings)
    say("\n".join(["", *index_lines(sorted(found, key=lambda index: -index.worth)), ""]))
    say(dim("The plays that are worth most to a counter come first."))
    say(dim(f"These are for your first two cards. Other plays hold from -{REACH} to +{REACH}."))


@main.command()
@takes_rules
@click.option(
    "--only", multiple=True, metavar="SITUATIONS", help="Practise just these, as in 16vT,s18v9,8-8vA."
)
@click.option("--count", "counts", is_flag=True, help="Practise counting cards instead.")
@click.option("--hands", type=click.IntRange(1), metavar="N", help="Stop after this many hands.")
@click.option("--seed", type=int, metavar="N", help="Deal the same hands each time.")
@click.argument("more", nargs=-1, metavar="")
def drill(
    settings: TableSettings,
    only: tuple[str, ...],
    counts: bool,
    hands: int | None,
    seed: int | None,
    more: tuple[str, ...],
) -> None:
    """Practise: hands you miss come back until you know them."""
    rules = settings.rules
    # `more` is the rest of an `--only` that was typed with spaces.
    if more and not only:
        raise click.ClickException("To practise certain hands, use --only, as in: bj-coach drill --only 16vT")
    if counts and only:
        raise click.ClickException("--only is for practising moves, so it cannot go with --count.")
    if counts:
        say_heading("Keep the count", settings)
        _warn_a_counter(settings)
        run_count_drill(rules, Random(seed), hands)
        return
    with checking():
        situations = read_situations(" ".join([",".join(only), *more]), rules) if only else []
        questions = Questions(rules, Random(seed), situations)
    say_heading("Pick the best move", settings)
    run_drill(questions, hands)


def _warn_a_counter(settings: TableSettings) -> None:
    if warning := counting.why_counting_fails(settings.rules):
        say(bold(wrapped(warning)))
