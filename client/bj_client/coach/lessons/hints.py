"""The coach's figures as what a player reads at a table: a hint, a review, and their record."""

from bj_client.coach.lessons import phrases
from bj_client.coach.lessons.advice import Advice, reason
from bj_client.coach.lessons.habits import Skill, assess
from bj_client.coach.solver import mistakes
from bj_client.coach.solver.odds import advise
from bj_client.present.grammar import counted, listed
from bj_client.present.pages.blocks import Block, Button, Commands, Hint, Prose, Terms
from bj_client.present.words.cards import is_even_money, move_name_for
from bj_protocol.chips import CHIP, format_chips
from bj_protocol.events import Acted, Record, Tally
from bj_protocol.record import replay, side_results
from bj_protocol.view import View

HABITS_SHOWN = 6


def hint(view: View, name: str, advice: Advice, gives_count: bool) -> Hint:
    decision = view.turns[name]
    hand, odds, sentences = view.seats[name].hands[decision.hand], advice.odds, [advice.reason]
    if advice.fresh_best and advice.chart in (advice.fresh_best, None):
        usual = phrases.to_do(advice.fresh_best, even_money=is_even_money(hand, view.rules))
        usual += ", as the chart says" if advice.chart else ""
        sentences.append(phrases.changed_play(usual, counts=gives_count, by_count=advice.by_count))
    else:
        sentences += phrases.departure(advice.chart, odds.best)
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
    return Hint(decision.turn, sentences, values, unit, risk, odds.best)


def review(record: Record, name: str) -> list[str]:
    if not any(isinstance(e, Acted) and e.name == name and not e.auto for e in replay(record)):
        return []
    sentences = []
    for _, _, slip, view in mistakes.judge_round(record, name):
        if slip:
            why = reason(advise(view, name), view.seats[name].hands[view.turns[name].hand], record.rules)
            said = phrases.mistake(slip.cards, slip.up, slip.played, slip.best, slip.cost, record.rules)
            sentences += [said, why, *phrases.departure(slip.chart, slip.best)]
    return sentences or ["Well played: every move was the best one."]


def assessment(records: list[Record], name: str, all_time: Tally | None = None) -> list[Block]:
    """`all_time` is what the standings have, where the records are all that the player has."""
    skill = assess([record for record in records if record.coach and record.tournament is None], name)
    lines = _winnings(records, name, skill, all_time)
    if not (habits := skill.habits[:HABITS_SHOWN]):
        return [Prose("", lines)]
    entries = []
    for habit in habits:
        missed = f"You missed that {habit.times} times, which cost {format_chips(habit.cost)}."
        entries.append((habit.name, f"{phrases.to_do(habit.best).capitalize()}. {missed}"))
    drill = Commands([Button("Practise", "/practice", "your mistakes come first")])
    return [Prose("", lines), Terms("Mistakes that recur, dearest first", entries), drill]


def _winnings(records: list[Record], name: str, skill: Skill, all_time: Tally | None) -> list[str]:
    """One total, as the standings count it, and its parts."""
    own = [
        (r, bettor) for r in records for bettor in r.bettors if bettor.name == name and r.tournament is None
    ]
    behind = [bet.net for record in records for bet in record.behind if bet.backer == name]
    unjudged = [bettor.net for record, bettor in own if not record.coach]
    net = sum(bettor.net for _, bettor in own) + sum(behind)
    cost = sum(mistake.cost for mistake in skill.mistakes)
    rounds = f"{len(records)} rounds" if records[1:] else "round"
    parts = [f"{_signed(net - sum(behind))} on your own hands"] if own else []
    parts.append(f"{_signed(sum(behind))} on {counted(len(behind), 'bet')} behind")
    lines = [f"Your last {rounds} came to {_signed(net)}{f': {listed(parts)}' if behind else ''}."]
    if all_time and (left_out := len(records) - all_time.rounds) > 0:
        worth = _signed(net - all_time.net)
        lines.append(f"Of that, {worth} is from {counted(left_out, 'round')} that the standings leave out.")
    if skill.decisions:
        right = f"You played {skill.right} of {counted(skill.decisions, 'decision')} right"
        lines.append(f"{right} ({skill.right / skill.decisions:.0%}).")
    lines.append(f"Skill: {_signed(-cost)}, against the best move every time.")
    if by_chart := [slip.cost for slip in skill.mistakes if slip.played == slip.chart]:
        moves = f"{counted(len(by_chart), 'move')} that followed the chart where the cards departed from it"
        lines.append(f"Of that skill, {moves} came to {_signed(-sum(by_chart))}.")
    lines.append(f"Luck: {_signed(net + cost - sum(unjudged))}, the fall of the cards and the house's edge.")
    if sides := [side.net for record, bettor in own if record.coach for side in side_results(record, bettor)]:
        lines.append(f"Of that luck, {counted(len(sides), 'side bet')} came to {_signed(sum(sides))}.")
    if unjudged:
        lines.append(f"Not judged: {_signed(sum(unjudged))}, at tables without the coach.")
    return lines


def _signed(amount: int) -> str:
    return format_chips(amount, signed=True)
