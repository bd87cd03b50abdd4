"""What the table calls out: an all-in, a blackjack, a side bet's win, a new leader, and a remark."""

from bj_client.happenings import Happening
from bj_client.present.bets.side_words import hit_text, title
from bj_client.present.cues import Cliffhanger, Countdown, Scoreboard
from bj_client.present.felt import colour_of, shown_colour
from bj_client.present.formats import format_of
from bj_client.present.grammar import listed
from bj_client.present.news import Moment, News, Tone
from bj_client.present.words.cards import card_name
from bj_client.present.words.remarks import remark_on
from bj_client.present.words.suspense import cue_words
from bj_protocol import events as ev
from bj_protocol.cards import VALUE
from bj_protocol.chips import CHIP, count_chips
from bj_protocol.fold import DEALER
from bj_protocol.hand import Outcome
from bj_protocol.side_bets import SIDE_BETS
from bj_protocol.view import Seat, View

#: A side bet that pays this much to 1 is called out. A smaller win is only told.
BIG_ODDS = 10


def moments_of(event: Happening, view: View, me: str) -> list[News]:
    """`view` is from after the event. Each moment belongs to one event, so a snapshot repeats none."""
    news = _side_bets_won(event, view, me) if isinstance(event, ev.CardDealt) else []
    if list(view.seats) == [me] and not view.watchers:
        # Nobody is there to call it out to.
        return [each._replace(tone=Tone.HIT, moment=None) for each in news]
    news += format_of(view).moments(event, view, me)
    match event:
        case ev.RoundStarted():
            seats = [view.seats[name] for name in event.order]
            news += _all_in([seat for seat in seats if _is_all_in(seat)], me)
        case ev.Acted(action="double" | "split") if _is_all_in(view.seats[event.name]):
            news += _all_in([view.seats[event.name]], me)
        case ev.CardDealt(name=str(name)):
            seat = view.seats[name]
            if seat.hands[event.hand].state == Outcome.BLACKJACK:
                news.append(_called("blackjack", [seat], f"Blackjack for {'you' if name == me else name}!"))
            elif _is_all_in(seat) and all(hand.state == Outcome.BUST for hand in seat.hands):
                who = "You bust" if name == me else f"{name} busts"
                news.append(_called("bust", [seat], f"{who}, all in!"))
        case ev.Settled() if leader := format_of(view).new_leader(view, event):
            words = f"{_takes(leader.name, me)} the {format_of(view).noun}’s lead!"
            news.append(_called("leader", [leader], words))
        case ev.NewLeader():
            text = f"{_takes(event.name, me)} the night’s lead!"
            moment = Moment("leader", (event.name,), shown_colour(event.colour), text)
            news.append(News(text, Tone.MOMENT, moment=moment))
        case Cliffhanger() | Scoreboard() | Countdown():
            news.append(News(cue_words(event, view, me), Tone.ON_FELT))
    if remark := remark_on(event, view):
        news.append(News(f"The dealer says, “{remark.text}”", Tone.REMARK))
    return news


def _called(kind: str, seats: list[Seat], words: str, more: str = "") -> News:
    moment = Moment(kind, tuple(seat.name for seat in seats), 0 if seats[1:] else colour_of(seats[0]), words)
    return News(f"{words} {more}".strip(), Tone.MOMENT, moment=moment)


def _takes(name: str, me: str) -> str:
    return "You take" if name == me else f"{name} takes"


def _is_all_in(seat: Seat) -> bool:
    return seat.balance < CHIP and not seat.absent


def _all_in(seats: list[Seat], me: str) -> list[News]:
    if not seats:
        return []
    names = sorted((seat.name for seat in seats), key=lambda name: name != me)
    who = listed(["You" if name == me else name for name in names])
    return [_called("all_in", seats, f"{who} {'are' if names[1:] or names == [me] else 'is'} all in!")]


def _side_bets_won(event: ev.CardDealt, view: View, me: str) -> list[News]:
    """Those that this card has won."""
    news = []
    for seat in view.seats.values():
        if not (hits := [result for result in view.side_results(seat) if result.net > 0]):
            continue
        steps = [step for step in view.deal.steps if step[2] in VALUE]
        own = [index for index, step in enumerate(steps) if step[0] == seat.number][:2]
        hers = [index for index, step in enumerate(steps) if step[0] == DEALER][:1]
        for hit in hits:
            places = (own + hers)[: SIDE_BETS[hit.bet].cards]
            if event.card and max(places) == len(steps) - 1:
                who = "You win" if seat.name == me else f"{seat.name} wins"
                won = f"{who} {count_chips(hit.net)} on {title(hit.bet)}!"
                how = f"With {listed([card_name(steps[place][2]) for place in places])}, {hit_text(hit)}."
                is_big = SIDE_BETS[hit.bet].pays[hit.outcome] >= BIG_ODDS
                news.append(
                    _called("side_bet", [seat], won, how) if is_big else News(f"{won} {how}", Tone.HIT)
                )
    return news
