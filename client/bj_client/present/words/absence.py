"""What a player missed while their connection was down, in words."""

from collections.abc import Sequence

from msgspec import Struct

from bj_client.present.bets.behind import Wish
from bj_client.present.formats import format_played
from bj_client.present.grammar import counted, listed
from bj_client.present.news import News, Tone
from bj_client.present.words.cards import move_name_for
from bj_client.present.words.results import gain_text
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.events import Bettor, Record
from bj_protocol.record import views_of
from bj_protocol.view import Phase, View


class Bookmark(Struct, frozen=True):
    """How far a player has been told the story of their own chips."""

    #: Their own chips, with any that are at stake.
    chips: int
    #: The table at which they have a seat, if they do.
    table: str = ""
    #: The first round there whose result they have not seen, and the table's moves for them in it.
    round: int = 0
    moves: int = 0
    staked: bool = False
    #: A bet behind that they have chosen, and have not seen placed.
    wish: Wish | None = None


def bookmark(view: View | None, me: str, chips: int) -> Bookmark:
    """`chips` is for a player whose own chips no seat shows."""
    if view is None or (seat := view.held_seat(me)) is None:
        return Bookmark(chips)
    own = chips if view.settings.has_stacks else seat.balance + seat.staked + view.staked_behind(me)
    moves = len(_moves_made_for(view, me)) if view.cards_are_out else 0
    return Bookmark(own, view.table, view.round + (view.phase == Phase.IDLE), moves, seat.has_bet)


def missed(
    before: Bookmark, now: Bookmark, rounds: Sequence[Record], view: View | None, me: str
) -> list[str]:
    """A sentence for each thing that happened. `rounds` are the player's own that were settled."""
    said = [f"While you were away {_story(rounds, me)}."] if rounds else []
    if view and view.cards_are_out and view.table == before.table:
        seen = before.moves if view.round == before.round else 0
        if moves := _moves_made_for(view, me)[seen:]:
            said.append(f"{'In this round' if said else 'While you were away'} the table {listed(moves)}.")
    won = sum(_net(record, me) for record in rounds if record.tournament is None)
    if now.chips != before.chips + won:
        lead = "In all," if said else "While you were away"
        said.append(f"{lead} your chips went from {format_chips(before.chips)} to {format_chips(now.chips)}.")
    return said


def seat_news(*, kept: bool, seated: bool) -> str:
    if kept:
        return "Your seat was kept."
    return "Your seat was given up, and you have sat down again." if seated else "Your seat was given up."


def unplaced(
    bet: int, round_number: int, rounds: Sequence[Record], view: View | None, me: str
) -> News | None:
    """The news of a bet that was lost with the connection. `bet` is 0 if the page did not know it."""
    placed = [_own(record, me).bet for record in rounds if record.round == round_number]
    if view and view.round == round_number and (seat := view.seats.get(me)) and seat.has_bet:
        placed.append(seat.bet or bet)
    if placed and bet in (0, *placed):
        return None
    which = f" of {count_chips(bet)}" if bet else ""
    return News(f"Your bet{which} was not placed: the connection was down.", Tone.REFUSAL, unplaced=bet)


def _story(rounds: Sequence[Record], me: str) -> str:
    outcome = f"you {gain_text(sum(_net(record, me) for record in rounds), 'broke even')}"
    if noun := format_played(rounds[-1]).noun:
        outcome += f" in the {noun}"
    if len(rounds) > 1:
        return f"{counted(len(rounds), 'round')} were played for you, and {outcome}"
    *_, view = views_of(rounds[0])
    moves = _moves_made_for(view, me)
    return f"the table {listed(moves)}, and {outcome}" if moves else f"your hand was settled, and {outcome}"


def _net(record: Record, me: str) -> int:
    return _own(record, me).net + sum(bet.net for bet in record.behind if bet.backer == me)


def _own(record: Record, me: str) -> Bettor:
    return next(bettor for bettor in record.bettors if bettor.name == me)


def _moves_made_for(view: View, me: str) -> list[str]:
    """The moves that the table made for the player, each as a phrase such as `stood on 11`."""
    said, seat = [], view.seats.get(me)
    for number, index, move in (view.deal.steps[at] for at in view.deal.auto_steps):
        if seat and number == seat.number and index < len(seat.hands):
            hand = seat.hands[index]
            name = move_name_for(move, hand, view.rules)
            said.append(f"stood on {hand.total}" if move == "stand" else f"chose {name}")
    return said
