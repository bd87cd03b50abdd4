"""The recap: the page that tells the story of a night."""

from bj_client.present.felt import shown_colour
from bj_client.present.grammar import counted, listed, when
from bj_client.present.pages import scores
from bj_client.present.pages.blocks import (
    Block,
    Button,
    Commands,
    Copyable,
    Graph,
    Headline,
    Page,
    Prose,
    Terms,
)
from bj_client.present.words.evening import score_of, verdict
from bj_protocol import events as ev
from bj_protocol.cards import rank_name
from bj_protocol.chips import format_chips
from bj_protocol.hand import Outcome

PIN_OFFER = "A PIN keeps your name and chips for next time, on any device."


def recap(page: ev.Recap, nth: int, me: str, *, offers_pin: bool = False) -> Page:
    """`nth` is 1 for the latest night."""
    feats, title = moments(page), "Tonight" if page.tonight else when(page.began)
    # A night of players' own tournaments has nothing to rank by.
    ranking = page.ranking if any(row.tally.rounds or row.points is not None for row in page.ranking) else []
    blocks: list[Block] = [Headline(*verdict(page))]
    blocks.append(scores.ranking(title, ranking, me) if ranking else Prose("", [title]))
    if offers_pin:
        blocks += [Prose("", [PIN_OFFER]), Commands([Button("Set a PIN", "/pin")])]
    if graph := graph_of(page):
        blocks.append(graph)
    if feats:
        blocks.append(Terms("Moments", feats))
    if page.podiums:
        blocks.append(scores.podiums(page.podiums))
    blocks.append(Copyable("For the group chat", _to_paste(page, ranking, feats)))
    others = [Button("The night before", f"/recap {nth + 1}")] if page.has_older else []
    others += [Button("The night after", f"/recap {nth - 1}")] if nth > 1 else []
    return Page("Recap", [*blocks, Commands(others)] if others else blocks)


def graph_of(page: ev.Recap) -> Graph | None:
    lines = {name: chips for name, chips in page.chips.items() if len(chips) > 1}
    if len({amount for chips in lines.values() for amount in chips}) < 2:
        return None
    low, high = min(map(min, lines.values())), max(map(max, lines.values()))
    stories = (
        f"{name} came to {_signed(chips[-1])}, "
        f"with a low of {_signed(min(chips))} and a high of {_signed(max(chips))}."
        for name, chips in lines.items()
    )
    span = f"Winnings, round by round, {when(page.began)} to {when(page.ended)}"
    known = {row.name: shown_colour(row.colour) for row in page.ranking}
    # A night from before players had colours goes by their places.
    colours = [known.get(name) or shown_colour(place) for place, name in enumerate(lines, 1)]
    return Graph(list(lines.items()), _signed(low), _signed(high), span, " ".join(stories), colours)


def _signed(amount: int) -> str:
    return format_chips(amount, signed=True)


def _holders(feat: ev.Feat | ev.Beat) -> str:
    return listed([feat.name, *feat.also])


def moments(page: ev.Recap) -> list[tuple[str, str]]:
    feats = []
    if win := page.biggest_win:
        feats.append(("Biggest win", f"{_holders(win)}, {_signed(win.amount)} in one round"))
    if beat := page.worst_beat:
        hers = {
            Outcome.DEALER_BLACKJACK.value: "blackjack",
            Outcome.DEALER_CHARLIE.value: counted(len(beat.dealer_cards), "card"),
        }.get(beat.outcome, str(beat.dealer_total))
        cards = " ".join(map(rank_name, beat.cards))
        lost = f"{beat.name} lost {format_chips(beat.lost)}"
        also = f", and {listed(beat.also)} as much with the same" if beat.also else ""
        feats.append(("Worst beat", f"{lost} with {beat.total} ({cards}) to the dealer's {hers}{also}"))
    if streak := page.longest_streak:
        feats.append(("Longest streak", f"{_holders(streak)}, {streak.amount} wins in a row"))
    return feats


def _to_paste(page: ev.Recap, ranking: list[ev.Standing], feats: list[tuple[str, str]]) -> str:
    places = [f"{row.place}. {row.name} {score_of(row)}" for row in ranking]
    day = " ".join(when(page.began).split()[:2])
    lines = [f"Blackjack night, {day}", verdict(page)[0] if page.winner else "", ", ".join(places)]
    lines += [f"{what}: {text}" for what, text in feats]
    for finish in (podium.places for podium in reversed(page.podiums) if podium.places):
        won, behind = ([p.name for p in finish if (p.place == 1) == is_first] for is_first in (True, False))
        ahead = f", ahead of {listed(behind)}" if behind and not page.podiums[1:] else ""
        lines.append(f"{'Show' if finish[0].award else 'Tournament'} won by {listed(won)}{ahead}")
    return "\n".join(filter(None, lines))
