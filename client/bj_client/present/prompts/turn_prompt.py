"""The prompt for a player's own turn: insurance, the value of an ace, or a move."""

from bj_client.present.answers import NO_WORDS, YES_OR_NO, YES_WORDS, Choice
from bj_client.present.formats import format_of
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.words.cards import (
    card_name,
    card_names,
    card_text,
    is_even_money,
    move_name,
    move_name_for,
    total_text,
)
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.hand import Hand, obstacles
from bj_protocol.rules import Rules
from bj_protocol.view import Decision, Seat, View

ODDS = Choice("odds", "hint")
TOO_FEW_CHIPS = "too few chips"

_OTHER_WORDS = {
    "hit": YES_WORDS,
    "stand": (*NO_WORDS, "stay", "stick"),
    "double": ("double down",),
    "insure": (*YES_WORDS, "i", "insurance"),
    "decline": (*NO_WORDS, "no insurance"),
}


def turn_prompt(view: View, seat: Seat, decision: Decision, seconds: float | None) -> Prompt:
    hand, options = seat.hands[decision.hand], decision.options
    clock = "" if seconds is None or view.paused else f" {seconds:.0f} s left."
    which = f"Hand {decision.hand + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
    total = total_text(hand, view.rules)
    holding = f"{f'{which} has' if which else 'You have'} {total}"
    holding += f" against {card_names(view.deal.dealer.cards)}.{clock}"
    choices = tuple(move_choice(move, hand, view.rules) for move in options)
    prompt = Prompt(Topic.MOVE, decision.turn, "YOUR TURN", choices=choices)
    if "insure" in options:
        prompt = _insurance_prompt(prompt, seat.bet, clock, even_money=is_even_money(hand, view.rules))
    elif "ace_11" in options:
        prompt = _ace_prompt(prompt, hand, holding)
    else:
        reasons = obstacles(hand, view.rules, len(seat.hands), seat.balance)
        with_chips = obstacles(hand, view.rules, len(seat.hands), hand.stake)
        barred = [
            move_choice(move, hand, view.rules)._replace(note=why) for move, why in reasons.items() if why
        ]
        unaffordable = tuple(move for move in barred if not with_chips[move.id])
        said = {"hit": "yes to take a card", "stand": "no to stand"}
        *first, last = [said.get(move, move_name(move)) for move in options] or ["nothing"]
        prompt = prompt._replace(
            text=f"{which}: {total}" if which else total,
            question=" ".join([holding, *(move.note for move in unaffordable)])
            + f"\n{_move_question(choices)}",
            barred=tuple(barred),
            unaffordable=unaffordable,
            nudge=f"Please answer {', '.join([*first, f'or {last}' if first else last])}.",
        )
    return prompt._replace(choices=(*prompt.choices, ODDS)) if format_of(view).gives_hints(view) else prompt


def move_choice(move: str, hand: Hand, rules: Rules) -> Choice:
    confirm = f"Surrender, and lose {count_chips(hand.stake // 2)}?" if move == "surrender" else ""
    return Choice(move, move_name_for(move, hand, rules), _OTHER_WORDS.get(move, ()), confirm=confirm)


def _move_question(choices: tuple[Choice, ...]) -> str:
    keys = {choice.id: f"{choice.key} to {choice.label}" for choice in choices}
    if "hit" not in keys:
        return f"Your move? ({', '.join(keys.values())})"
    others = ", ".join(text for move, text in keys.items() if move not in ("hit", "stand"))
    return f"Take another card? (yes/no{f', or {others}' if others else ''})"


def _insurance_prompt(prompt: Prompt, bet: int, clock: str, *, even_money: bool) -> Prompt:
    name, text = "Insurance", f"Insure for {format_chips(bet // 2)} against her blackjack?"
    terms, offer = "Insurance pays 2:1 if the dealer has blackjack.", f"Insure for {count_chips(bet // 2)}?"
    if even_money:
        name, text = "Even money", f"Even money: a sure {count_chips(bet)}?"
        terms = f"Your blackjack wins {format_chips(bet * 3 // 2)}, or nothing if the dealer has one too."
        offer = f"Take even money, a sure {count_chips(bet)}?"
    nudge = f"{name} comes first. {YES_OR_NO}"
    return prompt._replace(text=text, question=f"{terms}{clock}\n{offer} (yes/no)", nudge=nudge)


def _ace_prompt(prompt: Prompt, hand: Hand, holding: str) -> Prompt:
    ace = [card for card in hand.cards if card[0] == "A"][len(hand.aces)]
    low, high = hand.total, hand.total + 10
    notes = ["busts" if total > 21 else f"makes {total}" for total in (low, high)]
    confirm = f"As 11 you bust with {high}. Do it anyway?" if low <= 21 < high else ""
    if high > 21:
        holding += f" Careful: {'either value' if low > 21 else '11'} would bust you."
    return prompt._replace(
        text=f"Your ace {card_text(ace)}: 1 or 11?",
        question=f"{holding}\nCount your {card_name(ace)} as 1 or 11?",
        choices=(
            Choice("ace_1", move_name("ace_1"), ("one", "ace 1"), notes[0]),
            Choice("ace_11", move_name("ace_11"), ("e", "eleven", "ace 11"), notes[1], confirm),
        ),
        spelt=True,
        nudge="Please answer 1 or 11.",
    )
