"""The words for the end of a night: its last hands, and who won it."""

from bj_client.present.grammar import counted, listed, ordinal
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.events import Recap, Standing
from bj_protocol.view import View


def last_hands(view: View) -> str:
    """The countdown, while there is one at this table."""
    left = view.last_hands
    if left is None or not (left or view.cards_are_out):
        return ""
    if left + view.cards_are_out == 1:
        return "The last hand"
    return f"This hand and {left} more" if view.cards_are_out else f"The last {left} hands"


def score_of(row: Standing) -> str:
    return format_chips(row.tally.net, signed=True) if row.points is None else counted(row.points, "pt")


def verdict(recap: Recap) -> tuple[str, str]:
    """Who won a night or leads it, as a headline and a sentence."""
    if recap.ranking and (points := recap.ranking[0].points) is not None:
        first, score = [row.name for row in recap.ranking if row.place == 1], counted(points, "point")
        if first[1:]:
            return f"{listed(first)} share the lead", f"{score} each." + " Nobody wins the night." * (
                not recap.tonight
            )
        how = f"{score}: one for each person placed below them."
        return f"{first[0]} {'leads' if recap.tonight else 'wins the night!'}", how
    played = [row for row in recap.ranking if row.tally.rounds]
    rivals = [row for row in played if row.name not in recap.alone] or played
    if not (leaders := [row for row in rivals if row.place == rivals[0].place]):
        champions = [podium.places[0].name for podium in reversed(recap.podiums) if podium.places]
        cups = "the tournaments" if champions[1:] else "the tournament"
        return f"{listed(list(dict.fromkeys(champions))) or 'Nobody'} won {cups}", ""
    names, net = listed([row.name for row in leaders]), leaders[0].tally.net
    lead = f"{count_chips(abs(net))} {'up' if net > 0 else 'down'}" if net else "Even"
    above = listed([row.name for row in played if row.place < leaders[0].place])
    aside = f" {above} played with nobody else, and so cannot win." if above else ""
    if leaders[1:]:
        return f"{names} share the lead", (f"{lead} each." if net else "They broke even.") + (
            "" if recap.tonight else " Nobody wins the night."
        ) + aside
    lead += f" in {counted(leaders[0].tally.rounds, 'round')}.{aside}"
    if recap.winner:
        nth = f" That is a {ordinal(recap.winner.amount)} night won." if recap.winner.amount > 1 else ""
        return f"{names} wins the night!", lead + nth
    if recap.tonight:
        return f"{names} leads", lead
    return (
        f"{names} finished ahead",
        f"{lead} It takes five rounds, and company at the table, to win a night.",
    )
