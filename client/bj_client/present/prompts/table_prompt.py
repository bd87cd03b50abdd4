"""Which prompt is due at a table, outside the player's own turn."""

from collections.abc import Mapping

from bj_client.present.answers import YES_WORDS, Choice
from bj_client.present.bets.amounts import Stakes, stakes_at
from bj_client.present.bets.side_words import stakes_text
from bj_client.present.formats import format_of
from bj_client.present.formats.open_play import GO_BACK
from bj_client.present.grammar import listed, ordinal, waiting_on
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.words.rule_words import bet_range
from bj_protocol.chips import CHIP, count_chips, format_chips
from bj_protocol.view import Phase, Seat, View

OUT_OF_CHIPS = "You are out of chips."
NEW_GAME = Choice("new_game", "new game", YES_WORDS)
TAKE_BACK = Choice("take_back", "take back", ("undo",))
_SIT = Choice("sit", "take a seat")


def held_for(view: View | None, me: str) -> str:
    """What waits for a player whose connection is down."""
    if view and view.held_seat(me):
        return "Your seat is held."
    return "Your place in line is held." if view and me in view.waiting else ""


def watching(view: View, me: str, *, game_over: str) -> Prompt:
    """`game_over` is that prompt's title, if it applies."""
    may_sit = me in view.seats or (format_of(view).takes_newcomers(view) and me not in view.waiting)
    choices = [_SIT] if may_sit else []
    if view.is_full and me not in view.seats:
        choices = [choice._replace(label="ask for a seat") for choice in choices]
    if view.settings.called and not game_over:
        choices.append(GO_BACK)
    if game_over:
        return Prompt(Topic.WATCHING, 0, game_over, OUT_OF_CHIPS, choices=(NEW_GAME, *choices))
    if me in view.waiting:
        return Prompt(Topic.WATCHING, 0, "IN LINE", place_in_line(view, me), choices=tuple(choices))
    return Prompt(Topic.WATCHING, 0, "WATCHING", waiting_for(view, me), choices=tuple(choices))


def place_in_line(view: View, me: str) -> str:
    ahead = [name for name, waiter in view.waiting.items() if waiter.watching or name == me].index(me)
    return f"You are {ordinal(ahead + 1)} in line for a seat." if ahead else "You get the next free seat."


def new_game(seat: Seat, chips: int, title: str) -> Prompt:
    question = f"Start a new game with {count_chips(chips)}? (yes/no)"
    text = OUT_OF_CHIPS if seat.balance < CHIP else "You cannot cover the smallest bet here."
    return Prompt(Topic.NEW_GAME, 0, title, text, question, (NEW_GAME,))


def waiting(view: View, seat: Seat, sealed_bet: int = 0) -> Prompt:
    """Until the deal, a bet can be taken back, and a new amount replaces it."""
    if view.phase == Phase.CUTTING:
        return Prompt(Topic.PENDING, text="Shuffling…")
    stakes = _stakes(view, seat) if view.phase == Phase.BETTING else None
    choices = (TAKE_BACK,) if stakes and seat.has_bet and not seat.absent else ()
    text = waiting_for(view, seat.name)
    if seat.sealed and sealed_bet:
        text = f"You bet {format_chips(sealed_bet)}, in secret. {text}"
    offers = tuple(format_of(view).offers(view, seat)) if stakes else ()
    return Prompt(Topic.WAITING, text=text, choices=choices, stakes=stakes, offers=offers)


def bet(view: View, seat: Seat, last_bet: int, side_bets: Mapping[str, int]) -> Prompt:
    settings, stakes = view.settings, _stakes(view, seat)
    if stakes.least <= last_bet <= stakes.largest:
        stakes = stakes._replace(repeat=last_bet)
    offers = tuple(format_of(view).offers(view, seat))
    have = f"You have {count_chips(seat.balance)}."
    if seat.sitting_out:
        question = f"{have} A bet, or /sit, brings you back in:"
        return Prompt(Topic.SITTING_OUT, 0, "SITTING OUT", question=question, stakes=stakes, offers=offers)
    notes = [bet_range(settings)] if stakes.limited else []
    if stakes.repeat:
        notes.append(f"Enter for {format_chips(stakes.repeat)}")
    notes += [f"{format_chips(amount)}: {words}" for amount, words in offers if words]
    if side_bets:
        notes.append(f"with {stakes_text(side_bets)}")
    question = f"{have} How many do you bet?" + (f" ({'; '.join(notes)})" if notes else "")
    if (format_ := format_of(view)).is_under_way(view):
        question = f"\n{format_.round_name(view)}. {question}"
    return Prompt(Topic.BET, view.round, "YOUR BET", question=question, stakes=stakes, offers=offers)


def _stakes(view: View, seat: Seat) -> Stakes:
    return stakes_at(view, seat.balance + seat.staked)


def for_the_room(view: View) -> str:
    """What the table waits for, as the television tells everyone."""
    if view.paused:
        return "Paused"
    if view.last_hands == 0 and not view.cards_are_out:
        return ""
    if view.phase == Phase.BETTING and view.awaited and not view.has_bets:
        return "Place your bets"
    if view.phase == Phase.INSURANCE and view.turns:
        return "She shows an ace. Insurance, anyone?"
    if view.phase == Phase.TRICKS:
        return "Time for tricks"
    if view.call and (start := format_of(view).start(view, "", is_host=False)):
        return start.text
    if 0 < len(view.turns) <= 3:
        return f"{listed(list(view.turns))} to play"
    return waiting_for(view, "")


def waiting_for(view: View, me: str) -> str:
    names, what = [name for name in view.turns if name != me], ""
    if view.call:
        names, what = view.call.awaited or ["a second player"], " to join"
    if view.phase == Phase.BETTING:
        names, what = [seat.name for seat in view.awaited], " to bet"
    return waiting_on(names, what)
