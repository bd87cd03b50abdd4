"""The pages that explain a table: its rules, and its side bets."""

from collections.abc import Mapping

from bj_client.present.bets import side_words
from bj_client.present.bets.side_words import WORDS
from bj_client.present.keys import KEYS
from bj_client.present.pages.blocks import Page, Prose, Terms
from bj_client.present.words import rule_words
from bj_protocol.rules import TableSettings
from bj_protocol.view import View


def rules(settings: TableSettings, edge: str = "") -> Page:
    first = Prose("", list(filter(None, [" ".join(rule_words.sentences(settings)), edge])))
    return Page("Rules", [first, Prose("", rule_words.fine_print(settings), bulleted=True)])


def side_bets(view: View, standing: Mapping[str, int]) -> Page:
    names = side_words.offered(view.rules)
    now = [side_words.standing_text(standing), *([side_words.worth_now(view)] if view.settings.coach else [])]
    ways = [(f"/side {WORDS[n].label} 5", f"5 chips on it. {KEYS[n].upper()} steps it too") for n in names]
    ways += [("/side 5", "5 chips on each"), ("/side off", "None")]
    tables = Prose("", [side_words.pay_table(name, view.rules.decks) for name in names], bulleted=True)
    now.append("At the bet, each one's button steps its stake up. A side bet is at most your bet.")
    return Page("Side bets", [Prose("", now), tables, Terms("To set an exact stake", ways)])
