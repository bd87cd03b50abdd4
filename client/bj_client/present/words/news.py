"""What is worth telling a player, apart from the cards, as sentences."""

from enum import StrEnum, auto
from typing import NamedTuple

from bj_client.happenings import Happening, LinkRestored, ShoeChecked, Verdict
from bj_client.present.felt import shown_colour
from bj_client.present.words import behind
from bj_client.present.words.bidi import isolate_whole
from bj_client.present.words.buttons import JOIN_BY_KEY
from bj_client.present.words.cards import move_name_for
from bj_client.present.words.evening import last_hands
from bj_client.present.words.grammar import counted, introduced, listed
from bj_protocol import events as ev
from bj_protocol.chips import count_chips
from bj_protocol.reactions import REACTIONS
from bj_protocol.view import View

#: A message that no event outdates goes after this long.
MESSAGE_SECONDS = 12.0
_LETTERS_A_SECOND = 10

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
    "out": "{name} is out of the tournament.",
    "changed": "The table has changed, and {name} now watches.",
}


class Tone(StrEnum):
    #: It goes by in the log.
    PASSING = auto()
    #: It is for this player, and must be seen.
    NOTICE = auto()
    HOST = auto()
    #: A side bet has won.
    HIT = auto()
    #: The table calls it out, briefly.
    MOMENT = auto()
    #: The felt shows it too, so only the log and those who do not see the felt need the words.
    ON_FELT = auto()
    REACTION = auto()
    CHAT = auto()
    #: Why what the player asked for was not done.
    REFUSAL = auto()
    WARNING = auto()
    ALARM = auto()


class Moment(NamedTuple):
    #: `all_in`, `bust` (of an all-in), `blackjack`, `side_bet` or `leader`.
    kind: str
    #: Whose it is, and their colour if they are one.
    names: tuple[str, ...]
    colour: int
    #: The few words to call out.
    words: str


class Reaction(NamedTuple):
    emoji: str
    colour: int


class News(NamedTuple):
    text: str
    tone: Tone = Tone.NOTICE
    #: Who said it, for chat; who sent it, for a reaction, whose text names them too.
    speaker: str = ""
    #: A bet that was not placed, to go back where it was typed.
    unplaced: int = 0
    #: A table that it invites the player to.
    table: str = ""
    moment: Moment | None = None
    reaction: Reaction | None = None

    @property
    def seconds(self) -> float:
        """How long it stays over the game. A notice is in the log too, so it goes once it has been read."""
        return max(5.0, len(self.text) / _LETTERS_A_SECOND) if self.tone == Tone.NOTICE else MESSAGE_SECONDS


def news_of(event: Happening, view: View | None, me: str) -> News | None:
    """What to tell the player of an event, if anything. `view` is from before it."""
    match event:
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
            mine = getattr(event, "name", None) == me
            text = (mine and _own_news(event, view, me)) or _table_news(event, view, me)
            must_be_seen = isinstance(event, ev.RoundStarted | ev.ShoeRevealed) or (
                mine and isinstance(event, ev.Acted | ev.ChipsChanged)
            )
            return News(text, Tone.NOTICE if must_be_seen else Tone.PASSING) if text else None
        case ev.Chat():
            return News(event.text, Tone.CHAT, event.name)
        case ev.Error() if event.code not in _LAST_WORDS:
            return News(event.message, Tone.REFUSAL)
        case ev.Notice(kind="announcement"):
            return News(announced(event), Tone.HOST)
        case ev.Notice(kind="host") if event.by:
            return News(f"From your fellow host {event.by}: {event.text}", Tone.PASSING)
        case ev.Notice(kind="host"):
            return News(f"{event.text} /host lists the hosts.")
        case ev.Unhosted():
            return News(f"You are no longer a host, says {event.by}.")
        case ev.Welcome(last_winner=str(name)):
            return News(f"Last time, {'you' if name == me else name} won the night.")
        case ev.Notice(kind="gather", accepted=True):
            return None
        case ev.Notice(kind="gather", table=str(table)):
            how = f"{JOIN_BY_KEY} goes there, after any hand."
            return News(f"{called_to(table, event.rounds, event.by)} {how}", Tone.PASSING)
        case ev.Notice(kind="gather"):
            return News(event.text, Tone.PASSING)
        case ev.Notice(kind="tournament"):
            how = f"/join {event.table} takes you there." if event.table else ""
            return News(f"{event.text} {how}".strip(), Tone.HOST, table=event.table or "")
        case ev.Notice(kind="below_minimum"):
            return News(f"{event.text} /tables lists them.")
        case ev.Notice():
            return News(event.text, Tone.PASSING if event.kind.startswith("storage_") else Tone.NOTICE)
        case ev.Left(reason="closed"):
            return News(f"Table {event.table} has closed.")
        case LinkRestored():
            return News("The connection is back.", Tone.PASSING)
        case ShoeChecked(verdict=Verdict.CUT_LEFT_OUT):
            return News(event.text, Tone.WARNING)
        case ShoeChecked(verdict=Verdict.FAILED):
            return News(event.text, Tone.ALARM)
    return None


def announced(notice: ev.Notice) -> str:
    """Its opening is longer than any name, so that no player's line can pass for it."""
    return f"Announcement from {notice.by}: {isolate_whole(notice.text)}" if notice.by else notice.text


def called_to(table: str, rounds: int, by: str) -> str:
    """`rounds` is the length of the night's tournament, if the call is to that."""
    place = f"a tournament of {counted(rounds, 'round')}" if rounds else table
    return f"{by or 'The host'} calls you to {place}."


def knocked(knock: ev.Knock, asking: list[ev.Knock]) -> str:
    """`asking` are all the requests for that name."""
    rivals = listed([other.code for other in asking if other != knock])
    text = f"Someone with the code {knock.code} asks to be {knock.name}"
    text += f", and so does {rivals}." if rivals else "."
    return f"{text} Careful: {knock.name} is playing right now." if knock.playing else text


def is_a_summons(event: Happening) -> bool:
    """Whether somebody now waits for this player, away from the cards."""
    return isinstance(event, ev.Knock) or (
        isinstance(event, ev.Notice) and event.kind == "gather" and bool(event.table)
    )


def _own_news(event: ev.TableEvent, view: View, me: str) -> str | None:
    match event:
        case ev.Seated():
            return "You have a seat."
        case ev.Unseated(reason="out"):
            return "You cannot cover the smallest bet, so you are out of the tournament, and now watch."
        case ev.Unseated(reason="idle"):
            return "You had not bet for a while, so your seat went to someone else. /sit asks for another."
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
            text = _UNSEATED.get(event.reason, "{name} left.").format(name=name)
            frees_a_seat = event.reason == "left" and view.is_full and not (me in view.seats or view.waiting)
            return f"{text} A seat is free. /sit takes it." if frees_a_seat else text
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
        case ev.ShoeShuffled(left_out=names) if set(names) - {me}:
            return f"Shuffled without the cut of {', '.join(names)}, which came late or wrong."
        case ev.ShoeRevealed() if view.rules.penetration and view.shoe and view.shoe.cards:
            is_last = view.tournament and view.tournament.played >= view.tournament.rounds
            return None if is_last else "New shoe: the cards are shuffled, and the count starts again."
        case ev.RoundVoided():
            return "The round was called off, and every stake went back."
        case ev.Paused():
            text = "The clocks are paused" if event.paused else "The clocks run again"
            return f"{text}, says {event.by}." if event.by else f"{text}."
        case ev.TableChanged():
            return "The host has changed this table's rules."
        case ev.TournamentStarted():
            return f"The tournament begins, with {count_chips(event.chips)} each."
        case ev.TournamentEnded():
            winners = [place.name for place in event.podium if place.place == 1]
            text = f"The tournament is over{f', and {winners[0]} wins' if len(winners) == 1 else ''}."
            return f"{text} It does not count: fewer than two people bet." if event.uncontested else text
    return None
