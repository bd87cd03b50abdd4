"""The pages that explain the game: how to play, a table's rules, and its side bets."""

from collections.abc import Mapping, Sequence

from bj_client.present.bets import side_words
from bj_client.present.bets.side_words import WORDS
from bj_client.present.keys import KEYS
from bj_client.present.pages.blocks import Block, Button, Commands, Page, Prose, Terms
from bj_client.present.words import rule_words
from bj_protocol.rules import TableSettings
from bj_protocol.view import View

_HOW_TO_PLAY = [
    "Bet some chips, and you get two cards.",
    "Get closer to 21 than the dealer without going over. Picture cards count 10, and an ace 1 or 11.",
    "Hit takes another card, and Stand keeps what you have. The dealer plays last.",
    "A win pays as much as you bet, and a tie gives your bet back.",
    "The chips are only for play. Whoever has won the most at the end wins the night.",
]


def help_page(settings: TableSettings | None, lists: Mapping[str, Sequence[tuple[str, str]]]) -> Page:
    """`lists` has the keys and the commands, under their titles."""
    blocks: list[Block] = [Prose("How to play", _HOW_TO_PLAY, bulleted=True)]
    if settings:
        own = [*rule_words.sentences(settings)[1:], *rule_words.fine_print(settings)]
        blocks.append(Prose("This table's rules", own, bulleted=True, folded=True))
    return Page(
        "Help", [*blocks, *(Terms(title, rows, folded=True) for title, rows in lists.items() if rows)]
    )


def rules(settings: TableSettings, edge: str = "") -> Page:
    first = Prose("", list(filter(None, [" ".join(rule_words.sentences(settings)), edge])))
    more = [Commands([Button("Side bets", "/side")])] if settings.rules.side_bets else []
    return Page("Rules", [first, *more, Prose("", rule_words.fine_print(settings), bulleted=True)])


def side_bets(view: View, standing: Mapping[str, int]) -> Page:
    names = side_words.offered(view.rules)
    now = [side_words.standing_text(standing), *([side_words.worth_now(view)] if view.settings.coach else [])]
    ways = [(f"/side {WORDS[n].label} 5", f"5 chips on it. {KEYS[n].upper()} steps it too") for n in names]
    ways += [("/side 5", "5 chips on each"), ("/side off", "None")]
    tables = Prose("", [side_words.pay_table(name, view.rules.decks) for name in names], bulleted=True)
    now.append(
        "Once you have one, its button by your bet steps the stake up. A side bet is at most your bet."
    )
    first = [
        Button(f"Bet 1 on {side_words.title(name)}", f"/side {WORDS[name].label} 1", closes=True)
        for name in names
        if name not in standing
    ]
    return Page(
        "Side bets",
        [Prose("", now), *([Commands(first)] if first else []), tables, Terms("To set an exact stake", ways)],
    )
