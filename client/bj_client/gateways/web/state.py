"""What the page draws, as data. `page/types.js` gives each of these shapes a name."""

from collections.abc import Iterable
from typing import Any

import msgspec

from bj_client.coach.counter import MODES
from bj_client.present.answers import Choice
from bj_client.present.bets import amounts, side_stakes
from bj_client.present.bets.amounts import Stakes
from bj_client.present.bets.chips import chips_to_tap, stack_of
from bj_client.present.felt import ranking, swept
from bj_client.present.pages.blocks import Page
from bj_client.present.pages.replay import Replay, caption
from bj_client.present.prompts.prompt import Prompt
from bj_client.present.prompts.side_questions import Call
from bj_client.present.prompts.table_form import FIELDS, TableForm, label_of
from bj_client.present.prompts.turn_prompt import TOO_FEW_CHIPS
from bj_client.present.words.bidi import isolate_names
from bj_client.present.words import card_names, labels, rule_words, total_text
from bj_client.present.words.grammar import ordinal
from bj_client.present.words.labels import rounds_left
from bj_client.present.words.results import banner
from bj_client.session.session import Session
from bj_client.session.slash import COMMANDS
from bj_protocol.chips import CHIP, count_chips, format_chips
from bj_protocol.options import RULE_KEYS, Option, Value, show_value
from bj_protocol.view import Seat, View

Json = dict[str, Any]

# They must fit in one frame.
_MUTES_KEPT = 12


def felt(view: View, me: str, *, newcomer: bool = False) -> Json:
    view = swept(view, me)
    deal, result = view.deal, banner(view, me)
    total, coin = labels.dealer_label(view)
    explains = labels.explains_rules(view, me, newcomer=newcomer)
    podium = [] if view.tournament else view.podium
    return {
        "deal": f"{view.id}:{deal.round}",
        "dealer": {
            "cards": labels.dealer_cards(view),
            "said": card_names(deal.dealer.cards) + (", with one card hidden" if deal.hole_down else ""),
            "total": total,
            "stake": "",
            "doubled": False,
            "note": coin,
            "tone": "",
            "live": False,
        },
        "seats": [_seat(view, seat, me) for seat in view.seats.values()],
        "motto": rule_words.motto(view.rules),
        "rules": rule_words.sentences(view.settings) if explains and not (deal.order or podium) else [],
        "podium": [
            {"place": ordinal(p.place), "name": p.name, "chips": count_chips(p.chips)} for p in podium
        ],
        "shoe": view.cards_left if view.rules.penetration and view.id else None,
        "shoeNote": labels.shoe_note(view),
        "result": result and result._replace(headline=isolate_names(result.headline))._asdict(),
        "roundsLeft": rounds_left(view),
        "ranking": [
            {"place": ordinal(p.place), "name": p.name, "chips": format_chips(p.chips)} for p in ranking(view)
        ],
    }


def _seat(view: View, seat: Seat, me: str) -> Json:
    decision, hands = view.turns.get(seat.name), []
    for index, hand in enumerate(seat.hands):
        tone, note = labels.hand_label(view, seat, index)
        hands.append(
            {
                "cards": hand.cards.copy(),
                "said": card_names(hand.cards),
                "total": total_text(hand, view.rules) if hand.cards else "",
                "stake": format_chips(hand.stake) if len(seat.hands) > 1 else "",
                "doubled": hand.doubled,
                "note": note,
                "tone": tone,
                "live": decision is not None and decision.hand == index,
            }
        )
    tone, note = labels.result_label(seat)
    if absence := labels.absence(view, seat):
        tone, note = "dim", absence
    return {
        "name": seat.name,
        "me": seat.name == me,
        "bot": seat.bot,
        "chips": format_chips(seat.balance),
        "stake": labels.stake_text(seat),
        "stack": stack_of(seat.staked),
        "hands": hands,
        "turn": decision is not None,
        "note": note,
        "tone": tone,
    }


def whereabouts(session: Session) -> Json:
    """What the page gives back in its next `Hello`."""
    shown = session.shown
    return {
        "table": shown.view.table if shown.view else "",
        "watch": bool(shown.view and not (shown.seat or session.client.waits_for_seat)),
        "last_bet": shown.last_bet,
        "side_bets": shown.side_bets,
        "muted": sorted(session.muted)[:_MUTES_KEPT],
    }


def table(view: View, count: str) -> Json:
    return {
        "name": view.table,
        "title": labels.table_title(view),
        "facts": [
            *([count] if count else []),
            *(["paused"] if view.paused else []),
            *(["private"] if view.settings.private else []),
            *labels.table_facts(view),
        ],
    }


def lobby(session: Session) -> list[Json]:
    return [
        {
            "name": listing.table,
            "title": labels.table_title(listing),
            "canClose": labels.can_close(listing, session.client.name),
            "facts": labels.listing_facts(listing),
            "players": isolate_names(labels.listing_players(listing)),
            "taken": len(listing.players),
            "seats": listing.settings.seats,
            "playing": listing.tournament_running,
        }
        for listing in session.tables.listings
    ]


def prompt(prompt: Prompt, view: View | None) -> Json:
    return {
        "topic": prompt.topic,
        "number": prompt.number,
        "title": prompt.title,
        "text": isolate_names(prompt.text),
        "asks": bool(prompt.question),
        "spelt": prompt.spelt,
        "choices": [_choice(choice) for choice in prompt.choices],
        "barred": [_choice(move) for move in prompt.barred],
        "unaffordable": [_choice(move._replace(note=TOO_FEW_CHIPS)) for move in prompt.unaffordable],
        "sides": [_choice(side) | {"on": side.note != side_stakes.OFF} for side in prompt.sides],
        "stakes": _stakes(prompt.stakes, view) if prompt.stakes and view else None,
    }


def preview(draft: str, stakes: Stakes, side_bets: dict[str, int]) -> Json:
    amount, problem = amounts.preview(draft, stakes)
    sides = side_stakes.on_top(side_bets, amount, stakes)
    return {"text": draft, "chips": amount // CHIP, "sides": sides, "problem": problem}


def call(call: Call) -> Json:
    return {
        "text": isolate_names(call.text),
        "brief": call.brief,
        "asks": not call.accepted,
        "choices": [_choice(choice) for choice in call.choices],
    }


def _choice(choice: Choice) -> Json:
    return {"id": choice.id, "label": choice.label, "key": choice.key, "note": choice.note}


def _stakes(stakes: Stakes, view: View) -> Json:
    return {
        "round": stakes.round,
        "largest": stakes.largest // CHIP,
        "repeat": stakes.repeat // CHIP,
        "chips": chips_to_tap(stakes),
        "rungs": [rung // CHIP for rung in amounts.rungs(stakes)],
        "text": f"of {count_chips(stakes.chips)}{labels.limits_text(view, stakes)}",
    }


def menu(session: Session) -> list[Json]:
    """Each entry stands for a slash command."""
    view, seat = session.shown.view, session.shown.seat
    coached, counting = view and view.settings.coach, session.counter.mode
    entries = [
        (True, "Invite friends", "/invite"),
        (True, "Change PIN" if session.client.has_pin else "Set a PIN", "/pin"),
        (view, "Rules", "/rules"),
        (view and view.rules.side_bets, "Side bets", "/side"),
        (True, "Who is here", "/who"),
        (True, "Standings", "/standings"),
        (True, "Recap", "/recap"),
        (True, "Your page", "/me"),
        (True, "History", "/history"),
        (seat and not seat.sitting_out, "Sit out", "/sitout"),
        (seat and seat.sitting_out, "Come back in", "/sit"),
        (view and not view.is_full, "Add a bot", "/bot add"),
        (view and session.tables.company, "Remove a bot", "/bot remove"),
        (seat, "Just watch", "/watch"),
        (coached, "Strategy chart", "/chart"),
        (coached, f"Count: {counting}", f"/count {MODES[(MODES.index(counting) + 1) % len(MODES)]}"),
        (session.coach.allowed, f"Reviews: {'on' if session.coach.reviews else 'off'}", "/review"),
        (True, "Help", "/help"),
        (True, "Leave the game", "/quit"),
    ]
    return [{"label": label, "line": line} for applies, label, line in entries if applies]


def host_commands(session: Session) -> list[Json]:
    """Until the key is given, only the command that takes it."""
    commands = [c for c in COMMANDS.values() if c.host_only] if session.client.is_host else [COMMANDS["host"]]
    return [{"name": command.name, "usage": command.usage, "help": command.help} for command in commands]


def replay(replay: Replay, me: str) -> Json:
    return {
        "facts": [isolate_names(fact) for fact in replay.facts],
        "back": replay.back,
        "known": replay.known,
        "hasOlder": replay.has_older,
        "frames": [
            {"felt": felt(view, me), "caption": isolate_names(caption(view, me)[0])}
            for view in replay.views()
        ],
    }


def blocks(page: Page) -> object:
    def isolated(value: object) -> object:
        if isinstance(value, dict):
            return {key: isolated(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [isolated(each) for each in value]
        return isolate_names(value) if isinstance(value, str) else value

    return isolated(msgspec.to_builtins(page.blocks))


def form(form: TableForm, taken: Iterable[str]) -> Json:
    values, problem = form.values, form.problem(taken)
    return {
        "fields": [_field(option, values[option.key]) for option in FIELDS],
        "remark": form.remark(),
        "problem": problem and problem._asdict(),
    }


def _field(option: Option, value: Value) -> Json:
    is_flag = isinstance(value, bool)
    return {
        "key": option.key,
        "label": label_of(option.key),
        "help": option.help,
        "value": value if is_flag else show_value(value),
        "choices": [] if is_flag or option.span else [show_value(choice) for choice in option.choices],
        "rule": option.key in RULE_KEYS,
    }
