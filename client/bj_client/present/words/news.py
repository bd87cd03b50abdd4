"""What is worth telling a player, apart from the cards, as sentences."""

from bj_client.happenings import Called, Happening, LinkRestored, ShoeChecked, Verdict
from bj_client.present.felt import shown_colour
from bj_client.present.formats import format_of
from bj_client.present.grammar import counted, introduced, listed
from bj_client.present.keys import KEYS
from bj_client.present.news import Lasts, News, Reaction, Step, Tone
from bj_client.present.words import behind
from bj_client.present.words.bidi import isolate_whole
from bj_client.present.words.cards import move_name_for
from bj_client.present.words.evening import last_hands
from bj_protocol import events as ev
from bj_protocol.chips import count_chips
from bj_protocol.reactions import REACTIONS
from bj_protocol.view import View

# These end the session, and the `ClientError` that follows carries the same sentence.
_LAST_WORDS = ("taken_over", "kicked", "banned", "logged_out")

_REACTING = {
    "cheer": "cheers",
    "laugh": "laughs",
    "gasp": "gasps",
    "fire": "is impressed",
    "cry": "cries",
    "luck": "crosses their fingers",
}
_UNSEATED = {
    "idle": "{name} has not bet for a while, so that seat went to someone who was waiting.",
    "gave_way": "{name} gives up its seat to a person.",
    "changed": "The table has changed, and {name} now watches.",
}


SET_PIN = Step("/pin sets one.", "Set a PIN", "/pin")
_STEPS = {
    "not_host": Step("If you are, type /host and the key.", "Host", "/host"),
    "too_many_tables": Step("/close TABLE closes an empty one."),
    "no_such_command": Step("Try /help.", "Help", "/help"),
    "below_minimum": Step("/tables lists them.", "Lobby", "/tables"),
    "link": Step("/invite gives the new one.", "Invite friends", "/invite"),
    "host": Step("/host lists the hosts.", "Host", "/host"),
}


def refused(code: str, why: str) -> News:
    return News(why, Tone.REFUSAL, step=_STEPS.get(code))


def news_of(event: Happening, view: View | None, me: str) -> News | None:
    """What to tell the player of an event, if anything. `view` is from before it."""
    match event:
        case ev.BehindPlaced() if view and view.behind[behind.MOST_TOLD :] and me not in _parties(event):
            return None
        case ev.BehindPlaced():
            return News(behind.placed_text(event.bet, me), Tone.ON_FELT)
        case ev.BehindReturned() if view and (bet := view.behind_of(event.backer)):
            is_unasked = event.backer == me and event.reason != "taken_back"
            return News(
                behind.returned_text(bet, event.reason, me), Tone.NOTICE if is_unasked else Tone.ON_FELT
            )
        case ev.BehindSettled():
            return News(behind.settled_text(event.results, me), Tone.ON_FELT)
        case ev.Reaction() if event.emoji in REACTIONS:
            line = f"{event.name} {_REACTING[REACTIONS[event.emoji]]}."
            return News(
                line, Tone.REACTION, event.name, reaction=Reaction(event.emoji, shown_colour(event.colour))
            )
        case ev.TableEvent() if view:
            return _news_at_table(event, view, me)
        case ev.Chat():
            return News(event.text, Tone.CHAT, event.name)
        case ev.Error(code="stale_turn") if view and format_of(view).asks_again:
            return None
        case ev.Error() if event.code not in _LAST_WORDS:
            return refused(event.code, event.message)
        case ev.Notice(kind="announcement"):
            return News(announced(event), Tone.HOST, lasts=None if event.by else Lasts.ROUND)
        case ev.Notice(kind="host") if event.by:
            return News(f"From your fellow host {event.by}: {event.text}", Tone.PASSING)
        case ev.Unhosted():
            return News(f"You are no longer a host, says {event.by}.")
        case ev.Welcome(last_winner=str(name)):
            return News(f"Last time, {'you' if name == me else name} won the night.")
        case Called(table=""):
            return News(event.text, Tone.PASSING)
        case Called(accepted=False):
            how = Step(f"Join ({KEYS['join'].upper()}) goes there, after any hand.")
            return News(called_to(event), Tone.PASSING, step=how)
        case ev.Notice(kind="tournament", table=table):
            join = Step(f"/join {table} takes you there.", "Join", f"/join {table}") if table else None
            return News(event.text, Tone.HOST, step=join, lasts=Lasts.ROUND)
        case ev.Notice():
            tone = Tone.PASSING if event.kind.startswith("storage_") else Tone.NOTICE
            return News(event.text, tone, step=_STEPS.get(event.kind))
        case ev.Left(reason="closed"):
            return News(f"Table {event.table} has closed.")
        case LinkRestored():
            return News("The connection is back.", Tone.PASSING)
        case ShoeChecked(verdict=Verdict.CUT_LEFT_OUT):
            return News(event.text, Tone.WARNING)
        case ShoeChecked(verdict=Verdict.FAILED):
            return News(event.text, Tone.ALARM)
    return None


def _parties(event: ev.BehindPlaced) -> tuple[str, str]:
    return event.bet.backer, event.bet.name


def announced(notice: ev.Notice) -> str:
    """Its opening is longer than any name, so that no player's line can pass for it."""
    return f"Announcement from {notice.by}: {isolate_whole(notice.text)}" if notice.by else notice.text


def called_to(call: Called) -> str:
    place = f"a tournament of {counted(call.rounds, 'round')}" if call.rounds else call.table
    place = "the show" if call.show else place
    return f"{call.by or 'The host'} calls you to {place}."


def knocked(knock: ev.Knock, asking: list[ev.Knock]) -> str:
    """`asking` are all the requests for that name."""
    rivals = listed([other.code for other in asking if other != knock])
    text = f"Someone with the code {knock.code} asks to be {knock.name}"
    text += f", and so does {rivals}." if rivals else "."
    return f"{text} Careful: {knock.name} is playing right now." if knock.playing else text


def is_a_summons(event: Happening) -> bool:
    """Whether somebody now waits for this player, away from the cards."""
    return isinstance(event, ev.Knock) or (isinstance(event, Called) and bool(event.table))


def _news_at_table(event: ev.TableEvent, view: View, me: str) -> News | None:
    mine, step = getattr(event, "name", None) == me, None
    text = format_of(view).news(event, view, me) or (mine and _own_news(event, view, me))
    if not (text := text or _table_news(event, view, me)):
        return None
    match event:
        case ev.Unseated(reason="idle") if mine:
            step = Step("/sit asks for another.")
        case ev.Unseated(reason="left") if view.is_full and not (me in view.seats or view.waiting):
            text, step = f"{text} A seat is free.", Step("/sit takes it.")
    must_be_seen = isinstance(event, ev.RoundStarted | ev.ShoeRevealed) or (
        mine and isinstance(event, ev.Acted | ev.ChipsChanged)
    )
    return News(text, Tone.NOTICE if must_be_seen else Tone.PASSING, step=step)


def _own_news(event: ev.TableEvent, view: View, me: str) -> str | None:
    match event:
        case ev.Seated():
            return "You have a seat."
        case ev.Unseated(reason="idle"):
            return "You had not bet for a while, so your seat went to someone else."
        case ev.Unseated(reason="changed"):
            return "The table has changed, and you now watch."
        case ev.Status(sitting_out=True) if not view.seats[me].sitting_out:
            return "You are sitting out. Your next bet brings you back."
        case ev.BetPlaced(absent=True):
            bet = count_chips(event.amount)
            return f"Your time to bet is up, so the table bets {bet} for you, and stands."
        case ev.BetReturned():
            return f"Your stake of {count_chips(view.seats[me].staked)} comes back."
        case ev.Acted(auto=True) if me in view.turns and not view.seats[me].left:
            move = move_name_for(event.action, view.seats[me].hands[event.hand], view.rules)
            return f"Time ran out, so the table played for you: {move}."
        case ev.ChipsChanged(reason="new_game"):
            return "A new game begins."
        case ev.ChipsChanged(reason="new_night"):
            return f"You now have {count_chips(event.balance)}."
        case ev.ChipsChanged(reason="other_table"):
            return left_hand_settled(event.balance)
    return None


def left_hand_settled(balance: int) -> str:
    return f"A hand that you left has been settled. You now have {count_chips(balance)}."


def _table_news(event: ev.TableEvent, view: View, me: str) -> str | None:
    match event:
        case ev.Seated(name=name) if name != me:
            return f"{introduced(name, event.bot)} sat down."
        case ev.Unseated(name=name) if name != me or event.reason != "left":
            return _UNSEATED.get(event.reason, "{name} left.").format(name=name)
        case ev.Status(name=name) if name != me and name in view.seats and not event.left:
            if event.away != view.seats[name].away:
                return f"{name} lost the connection; the seat is held." if event.away else f"{name} is back."
        case ev.ChipsChanged(reason="grant"):
            return f"The host, {event.by}, gave {event.name} {count_chips(event.amount)}."
        case ev.ChipsChanged(reason="taken"):
            return f"The host, {event.by}, took {count_chips(-event.amount)} back from {event.name}."
        case ev.Betting() if countdown := last_hands(view):
            return f"{countdown} of the night."
        case ev.ChipsChanged(reason="new_game"):
            return f"{event.name} starts a new game with {count_chips(event.balance)}."
        case ev.RoundStarted() if view.seats.get(me) in view.awaited:
            return "Bets closed without you, so you skip this round."
        case ev.ShoeShuffled(left_out=names) if set(names) - {me} and format_of(view).tells_of_shoes:
            return f"Shuffled without the cut of {', '.join(names)}, which came late or wrong."
        case ev.ShoeRevealed() if view.rules.penetration and view.shoe and view.shoe.cards:
            is_last = format_of(view).is_played_out(view) or not format_of(view).tells_of_shoes
            return None if is_last else "New shoe: the cards are shuffled, and the count starts again."
        case ev.RoundVoided():
            return "The round was called off, and every stake went back."
        case ev.Paused():
            text = "The clocks are paused" if event.paused else "The clocks run again"
            return f"{text}, says {event.by}." if event.by else f"{text}."
        case ev.TableChanged():
            return "The host has changed this table's rules."
    return None
