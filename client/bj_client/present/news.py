"""What is said about a table apart from its cards: the welcome, the company and the tournament."""

from bj_client.present import rule_words
from bj_client.present.words import counted, listed, ordinal
from bj_protocol import events as ev
from bj_protocol.chips import count_chips, format_chips
from bj_protocol.view import View


def welcome(view: View, me: str) -> list[str]:
    others = [seat.name + " (a bot)" * seat.bot for seat in view.seats.values() if seat.name != me]
    company = [f"At the table: {listed(others)}."] if others else []
    return [f"Welcome to blackjack, {me}!", *rules(view), *company, "Type /help for more, or q to leave."]


def rules(view: View) -> list[str]:
    facts = ", ".join(rule_words.headline(view.settings))
    return [f"This is table {view.table}: {facts}.", "", *rule_words.sentences(view.settings), ""]


def place(view: View, me: str) -> list[str]:
    """What the player can do from where they are, if no question will tell them."""
    if me not in view.seats or view.seats[me].left:
        return ["You are watching. /sit takes a free seat, and /say TEXT chats."]
    if view.settings.tournament_rounds and not view.tournament:
        return ["Once everyone is seated, any player begins the tournament with /start."]
    return []


def round_name(view: View) -> str:
    if not (tournament := view.tournament):
        return f"Round {view.round}"
    if tournament.played >= tournament.rounds:
        return "Tie-break round"
    return f"Round {tournament.played + 1} of {tournament.rounds}"


def heading(view: View) -> list[str]:
    left = ""
    if view.shoe and view.rules.penetration and not view.settings.stacked:
        cards = view.cards_left
        left = f", with {counted(cards, 'card')} in the shoe" if view.shoe.cards else ", from a fresh shoe"
    return ["", f"{round_name(view)}{left}."]


def stacks(view: View) -> str:
    seats = sorted(view.seats.values(), key=lambda seat: -seat.balance)
    return f"Stacks: {', '.join(f'{seat.name} {format_chips(seat.balance)}' for seat in seats)}."


def own_news(event: ev.Event, view: View, me: str) -> list[str]:
    """Where plain mode has more to say than the shared news. `view` is from before the event."""
    match event:
        case ev.Unseated(reason="out") if event.name == me:
            return ["You cannot cover the smallest bet, so you are out of the tournament, and now watch."]
        case ev.Unseated(reason="idle") if event.name == me:
            return ["You sat out too long at a full table, and now watch. /sit takes a free seat."]
        case ev.BetPlaced(absent=True) if event.name == me:
            return [f"Bets closed, so the table bets {count_chips(event.amount)} for you, and stands."]
        case ev.BetReturned() if event.name == me:
            return [f"Your bet of {count_chips(view.seats[me].bet)} comes back."]
        case ev.ChipsChanged(reason="new_game") if event.name == me:
            return ["", "A new game begins."]
        case ev.ChipsChanged(reason="new_night" | "other_table") if event.name == me:
            return [f"You now have {count_chips(event.balance)}."]
        case ev.Turn(seconds=float(seconds)) if event.name == me and me in view.turns and not view.paused:
            return [f"You have {seconds:.0f} seconds for this move."]
        case ev.TournamentEnded():
            places = [f"  {ordinal(p.place)}: {p.name}, with {count_chips(p.chips)}" for p in event.podium]
            return ["", "The tournament is over. The podium:", *places]
    return []
