"""What server and client share: cards, chips, rules, messages, and the view that events fold into.

The names in `__all__` are public, and so are the classes in the `commands` and `events` modules.
"""

from bj_protocol import commands, events
from bj_protocol.cards import Card, parse_cards
from bj_protocol.chips import CHIP, format_chips
from bj_protocol.errors import Refusal
from bj_protocol.hand import Hand, Outcome
from bj_protocol.rules import PRESETS, Rules, TableSettings
from bj_protocol.view import Decision, Phase, Result, Seat, View

__all__ = [
    "CHIP",
    "PRESETS",
    "Card",
    "Decision",
    "Hand",
    "Outcome",
    "Phase",
    "Refusal",
    "Result",
    "Rules",
    "Seat",
    "TableSettings",
    "View",
    "commands",
    "events",
    "format_chips",
    "parse_cards",
]

#: The release, as `greeting` and `--version` give it.
VERSION = "1.3.0"
