"""The coach's figures as what a player reads at a table: a hint, a review, and their record."""

from bj_client.coach.lessons import phrases
from bj_client.coach.lessons.advice import Advice
from bj_client.coach.lessons.counting import count_text
from bj_client.coach.lessons.habits import assess, drill_command
from bj_client.coach.solver import mistakes
from bj_client.coach.solver.count import counts_at
from bj_client.present.pages.blocks import Block, Copyable, Hint, Prose, Terms
from bj_client.present.words.cards import is_even_money, move_name_for
from bj_client.present.words.grammar import counted
from bj_protocol.chips import CHIP, format_chips
from bj_protocol.events import Acted, Record
from bj_protocol.record import replay, side_results
from bj_protocol.view import View

HABITS_SHOWN = 6


def hint(view: View, name: str, advice: Advice, gives_count: bool) -> Hint:
    decision = view.turns[name]
    hand, odds, sentences = view.seats[name].hands[decision.hand], advice.odds, [advice.reason]
    if advice.fresh_best:
        count = count_text(counts_at(view)[1], 1) if gives_count else ""
        usual = phrases.to_do(advice.fresh_best, even_money=is_even_money(hand, view.rules))
        sentences.append(phrases.changed_play(usual, count, by_count=advice.by_count))
    # Insurance is valued apart from the hand; even money is a choice between two ends of the whole hand.
    is_whole = "insure" not in odds.ev or is_even_money(hand, view.rules)
    rest = 1 - odds.ev["insure"] if "insure" in odds.ev and is_whole else 0
    chips = {move: f"{(value + rest) * hand.stake / CHIP:+z.2f}" for move, value in odds.ev.items()}
    values = [
        (move, move_name_for(move, hand, view.rules), chips[move], move == odds.best)
        for move in decision.options
        if move in chips
    ]
    bust = f"{odds.bust:.0%}" if odds.bust else ""
    risk = f"A card busts you {bust} of the time." if bust and bust not in advice.reason else ""
    unit = "Average chips won" if is_whole else "Average chips won, apart from the hand"
    return Hint(decision.turn, sentences, values, unit, risk)


def review(record: Record, name: str) -> list[str]:
    if not any(isinstance(e, Acted) and e.name == name and not e.auto for e in replay(record)):
        return []
    return [
        phrases.mistake(slip.cards, slip.up, slip.played, slip.best, slip.cost, record.rules)
        for slip in mistakes.review(record, name)
    ] or ["Well played: every move was the best one."]


def assessment(records: list[Record], name: str) -> list[Block]:
    skill = assess(records, name)
    own = [(record, bettor) for record in records for bettor in record.bettors if bettor.name == name]
    net = sum(bettor.net for _, bettor in own)
    cost = sum(mistake.cost for mistake in skill.mistakes)
    rounds = f"{len(records)} rounds" if records[1:] else "round"
    right = f"You played {skill.right} of {counted(skill.decisions, 'decision')} right"
    lines = [
        f"Your last {rounds} came to {format_chips(net, signed=True)}.",
        *([f"{right} ({skill.right / skill.decisions:.0%})."] if skill.decisions else []),
        f"Skill: {format_chips(-cost, signed=True)}, against the best move every time.",
        f"Luck: {format_chips(net + cost, signed=True)}, the fall of the cards and the house's edge.",
    ]
    if sides := [side.net for record, bettor in own for side in side_results(record, bettor)]:
        total = format_chips(sum(sides), signed=True)
        lines.append(f"Of that luck, {counted(len(sides), 'side bet')} came to {total}.")
    if not (habits := skill.habits[:HABITS_SHOWN]):
        return [Prose("", lines)]
    entries = []
    for habit in habits:
        missed = f"You missed that {habit.times} times, which cost {format_chips(habit.cost)}."
        entries.append((habit.name, f"{phrases.to_do(habit.best).capitalize()}. {missed}"))
    drill = Copyable("Practise just those, in a terminal", drill_command(habits))
    return [Prose("", lines), Terms("Mistakes that recur, dearest first", entries), drill]
