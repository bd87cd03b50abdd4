"""The show's awards in words. The server's `awards.py` says what earns each."""

from bj_client.present.grammar import counted
from bj_protocol.chips import format_chips
from bj_protocol.view import Place

_AWARDS = {
    "comeback": "The comeback: climbed {n} places",
    "cruel": "Heartbreaker: tricked a good hand, which lost {chips}",
    "escape": "Escape artist: tricked a bust into winning {chips}",
    "picked_on": "Everyone’s target: was tricked {times}",
    "bailouts": "Too big to fail: was bailed out {times}",
    "all_in": "No regrets: went all in for {chips}",
    "led": "Front runner: led after {hands}",
    "hot_streak": "On fire: won {n} in a row",
    "cold_streak": "Rain cloud: lost {n} in a row",
    "blackjacks": "The natural: ended with {n} blackjacks",
    "never_bust": "Safe hands: never ended a hand bust",
    "busts": "Daredevil: ended {hands} bust",
    "bad_beat": "Robbed: lost with {n}",
    "long_hand": "The collector: held {n} cards",
    "doubles": "Double trouble: doubled {times}",
    "kind": "The saint: tricked nobody else",
    "top_bets": "High roller: bet the most {times}",
    "low_bets": "Penny pincher: bet the least {times}",
    "ties": "The diplomat: tied {times}",
    "twenty_ones": "Bullseye: ended on 21 {times}",
    "dealer_busts": "Dealer’s ruin: won on her bust {times}",
    "big_win": "Payday: won {chips} in one hand",
    "big_loss": "Good sport: lost {chips} in one hand",
    "wins": "On the board: won {hands}",
    "hands": "Good company: was dealt {hands}",
}


def award_of(place: Place) -> str:
    count = place.figure
    times, hands = {1: "once", 2: "twice"}.get(count, f"{count} times"), counted(count, "hand")
    return _AWARDS.get(place.award, "").format(n=count, times=times, hands=hands, chips=format_chips(count))
