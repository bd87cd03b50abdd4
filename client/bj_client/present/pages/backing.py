"""The page on which a player sees a friend's cards, and picks whom to bet behind and how much."""

from collections.abc import Container

from bj_client.present.bets.amounts import Stakes, rungs
from bj_client.present.bets.behind import Wish, may_back, obstacle
from bj_client.present.pages.blocks import Button, Commands, Page, Prose
from bj_client.present.pages.people import hands_of, mute_button
from bj_protocol.chips import CHIP, count_chips, format_chips
from bj_protocol.view import View

_OFFERS, _MOST_OFFERS = (1, 5, 10, 25, 50, 100, 500, 1000), 5


def backing(
    view: View, me: str, name: str | None, stakes: Stakes, own: Wish | None, muted: Container[str]
) -> Page:
    """What to stake behind `name`; with none, whom to back. `own` is the bet that can be taken back."""
    blocks = hands_of(view, name or "")
    mute = [mute_button(name, muted)] if name and not view.seats[name].bot else []
    if name and obstacle(view, me):
        return Page(name, [*blocks, Commands(mute)] if mute else blocks)
    when = "the next deal" if view.cards_are_out else "this deal"
    about = f"Your chips win or lose with {f'{name}’s' if name else 'a friend’s'} hand in {when}."
    blocks.append(Prose("", [f"{about} You have {count_chips(stakes.chips)}."]))
    if name is None:
        buttons = [Button(other, f'/back "{other}"') for other in may_back(view, me)]
    else:
        buttons = [
            Button(count_chips(amount), f"/back {name} {count_chips(amount)}", closes=True)
            for amount in _offers(stakes)
        ]
        asks = f"How many chips behind {name}?"
        buttons.append(Button("Another amount", f"/back {name} ", asks=asks, field="CHIPS", closes=True))
    if own:
        note = f"{format_chips(own.amount)} behind {own.name}"
        buttons.append(Button("Take back", "/back off", note, closes=True))
    return Page(f"Bet behind {name or ''}".strip(), [*blocks, Commands([*buttons, *mute])])


def _offers(stakes: Stakes) -> list[int]:
    """The smallest bet, and some round amounts above it."""
    allowed = rungs(stakes)
    round_ones = [amount for amount in allowed[1:] if amount // CHIP in _OFFERS] or allowed[1:]
    return [*allowed[:1], *round_ones][:_MOST_OFFERS]
