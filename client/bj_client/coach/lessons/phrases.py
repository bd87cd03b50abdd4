"""What the coach says at a table, given its figures."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from bj_client.present.formats.open_play import AIM
from bj_client.present.pages.blocks import Block, Chart, Page, Prose
from bj_client.present.pages.chart import UP_CARDS, Cell, Line, Sheet, Situation
from bj_client.present.words.cards import is_even_money, move_name, total_text
from bj_protocol.cards import Card, rank_name
from bj_protocol.chips import format_chips
from bj_protocol.hand import INSURANCE_MOVES, Hand
from bj_protocol.rules import Rules
from bj_protocol.view import View

CHART = "Strategy chart"
WORKING = "Working out the house's edge…"

#: Each is said once: a move's when it is first a good idea, and insurance's when it is first offered.
_TIPS = {
    "hit": "Hit takes another card, which is a good idea now.",
    "stand": "Stand keeps your hand as it is, which is a good idea now.",
    "double": "Double bets twice as much and takes just one more card, which is a good idea now.",
    "split": "Split plays your pair as two hands, with a bet on each, which is a good idea now.",
    "surrender": "Surrender gives this hand up for half your bet back, which is a good idea now.",
    "insure": "Insurance is half a bet more, that pays 2 to 1 if the dealer has blackjack.",
    "even_money": "Even money wins your bet for sure, in place of a likely 3 to 2.",
    "soft": "Soft means that an ace counts 11, and will count 1 if you go over 21.",
    "hint": "Not sure? You can ask for a hint at any turn.",
}
#: For a first turn at which the coach may not say what is best.
WITHOUT_ADVICE = [AIM, "Hit takes another card, and Stand keeps your hand as it is."]
_MASTERED, _PARTLY = "✓", "•"

_TO_DO = {
    "insure": "take insurance",
    "decline": "refuse insurance",
    "ace_1": "count the ace as 1",
    "ace_11": "count the ace as 11",
}
_TO_DO_WITH_BLACKJACK = {"insure": "take even money", "decline": "refuse even money"}


def tip(hand: Hand, rules: Rules, best: str, taught: Collection[str]) -> dict[str, str]:
    """The one thing that the player has yet to be told of a decision, by its topic. The goal comes first."""
    if best in INSURANCE_MOVES:
        best = "even_money" if is_even_money(hand, rules) else "insure"
    topics = [best, *["soft"] * hand.soft, *["hint"] * ({"hit", "stand"} <= {*taught})]
    new = [topic for topic in topics if topic in _TIPS and topic not in taught]
    return ({} if taught else {"goal": AIM}) | {topic: _TIPS[topic] for topic in new[:1]}


def has_tips_for(hand: Hand, options: Sequence[str], taught: Collection[str]) -> bool:
    """Whether it is worth working out the best move, to see if there is a tip."""
    topics = {*options, "hint", *["soft"] * hand.soft, *["even_money"] * ("insure" in options)}
    return bool((topics & _TIPS.keys()) - {*taught})


def to_do(move: str, *, even_money: bool = False) -> str:
    """A move as the verb that follows "to" or "you would"."""
    return (_TO_DO_WITH_BLACKJACK if even_money else _TO_DO).get(move, move_name(move))


def changed_play(usual: str, *, counts: bool, by_count: bool) -> str:
    """`counts` is for a player who has the count on show. A card may change it, so no figure is given."""
    if by_count:
        cause = f"The count {'' if counts else 'of the cards already dealt '}changes"
    else:
        cause = f"The cards already dealt{', not their count,' if counts else ''} change"
    return f"{cause} this play: off a fresh shoe you would {usual}."


def departure(chart: str | None, best: str) -> list[str]:
    """A sentence, if the chart's move is not the best one for these cards."""
    return (
        [f"These cards depart from the chart, which says to {to_do(chart)}."]
        if chart and chart != best
        else []
    )


def mistake(cards: Sequence[Card], up: Card, played: str, best: str, cost: int, rules: Rules) -> str:
    hand = Hand(cards=list(cards))
    hand.count(rules)
    better, worse = (to_do(move, even_money=is_even_money(hand, rules)) for move in (best, played))
    choice = f"to {better}" if best in _TO_DO else f"to {better} than to {worse}"
    held = f"With {' '.join(map(rank_name, cards))} against {rank_name(up)}"
    chips = format_chips(cost) if cost else "under 0.01"
    return f"{held}, it was better {choice}. That cost {chips} on average."


def edge(best_return: float) -> str:
    whose, verb = ("house's", "loses") if best_return < 0 else ("player's", "wins")
    size = abs(100 * best_return)
    figure = f"{size:.1f}" if size >= 1 else f"{size:.2f}"
    return f"The {whose} edge is {figure}%: perfect play {verb} {figure} chips in every 100 bet."


def chart(sheet: Sheet, view: View | None, me: str, mastered: Mapping[str, str]) -> Page:
    """The chart's page, which marks the hand that the player must decide on, if there is one."""
    spot, lead = None, "Find your hand on the left, and the dealer's card along the top."
    if view and (decision := view.turns.get(me)):
        hand, up = view.seats[me].hands[decision.hand], view.deal.dealer.cards[0]
        if spot := sheet.spot_of(hand, up, decision.options):
            line = sheet.blocks[spot.block].lines[spot.line]
            held = line.label if line.rows[0].kind == "pair" else total_text(hand, view.rules)
            lead = f"Your {held} against {rank_name(up)}: {sheet.meaning_of(line.cells[spot.column])}."
    blocks: list[Block] = [Prose("", [lead]), Chart(marked := _marked(sheet, mastered), spot)]
    notes = [f"{note.mark} {note.text}" for note in sheet.footnotes]
    cells = [cell for block in marked.blocks for line in block.lines for cell in line.cells]
    whole, partly = (sum(cell.mark == mark for cell in cells) for mark in (_MASTERED, _PARTLY))
    if whole or partly:
        said = f"In practice you have mastered {whole} of these {len(cells)} ({_MASTERED})"
        blocks.insert(1, Prose("", [said + f", and part of {partly} more ({_PARTLY})" * bool(partly) + "."]))
    notes.append("The chart is for a fresh shoe. A hint also weighs your own cards, and those already seen.")
    return Page(CHART, [*blocks, Prose("", notes)])


def _marked(sheet: Sheet, mastered: Mapping[str, str]) -> Sheet:
    def mark(cell: Cell, line: Line, up: int) -> Cell:
        known = [mastered.get(Situation(row, up).token) == cell.move for row in line.rows]
        return replace(cell, mark=_MASTERED if all(known) else _PARTLY) if any(known) else cell

    def marked(line: Line) -> Line:
        return replace(
            line, cells=[mark(cell, line, up) for cell, up in zip(line.cells, UP_CARDS, strict=True)]
        )

    return replace(
        sheet, blocks=[replace(block, lines=[*map(marked, block.lines)]) for block in sheet.blocks]
    )
