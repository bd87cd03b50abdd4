"""The show, as its players are told of it."""

from copy import deepcopy

from bj_client.happenings import Cue, Happening
from bj_client.present.answers import Choice
from bj_client.present.cues import Aim, Countdown, Scoreboard
from bj_client.present.felt import are_bets_shown, is_crowded
from bj_client.present.formats import tricks
from bj_client.present.formats.awards import award_of
from bj_client.present.formats.open_play import AIM, GO_BACK, THE_GAME, Board, Example, Offer, Row, Start
from bj_client.present.formats.tournament import Tournament
from bj_client.present.grammar import counted, listed, who_wins
from bj_client.present.news import News, Tone
from bj_protocol import events as ev
from bj_protocol import pace, show
from bj_protocol.chips import CHIP, count_chips, format_chips
from bj_protocol.fold import fold
from bj_protocol.rules import TableSettings
from bj_protocol.view import Call, Phase, Place, Seat, Trick, View
from bj_protocol.view import Tournament as Story

_IN_A_BREATH = "Twelve hands of blackjack, secret bets, and tricks that you play on each other’s cards."
_DEAL, _AGAIN = Choice("start", "deal"), Choice("start", "play again")
_PRACTISE, _TRY = Choice("practice", "practise"), "/practice deals a practice hand."
#: In a crowd, only this many of the bets are told.
_LARGEST = 3
#: In cards' time: each of the final's top places, each other place, and all the others together at most.
_TOP_PLACE_CARDS, _PLACE_CARDS, _MOST_PLACES_CARDS = 5, 4, 32


class Show(Tournament):
    noun = "show"
    tells_of_shoes = shuts_doors = False
    has_own_game = teaches = seals_bets = asks_again = True
    start_label = "Deal"
    beats = (ev.BetPlaced, ev.LevelBegan)

    def headline(self, settings: TableSettings) -> str:
        return "the show"

    def in_plain_words(self, settings: TableSettings) -> str:
        return "The show, with secret bets and tricks."

    def terms(self, settings: TableSettings) -> str:
        return f"{_IN_A_BREATH} Everyone gets {count_chips(settings.tournament_chips)}, and the most wins."

    def round_name(self, view: View) -> str:
        if not (running := view.tournament):
            return super().round_name(view)
        return (
            "The final" if running.level == show.FINAL else f"Hand {running.played + 1} of {running.rounds}"
        )

    def rounds_left(self, view: View) -> str:
        if not (running := view.tournament):
            return ""
        return "The final" if running.level == show.FINAL else f"Level {running.level}"

    def podium(self, view: View) -> list[Place]:
        """One player's wish to play again does not take it from the others' screens."""
        return view.podium if view.call and view.call.friendly else super().podium(view)

    def before_leaving(self, view: View, seat: Seat) -> str:
        is_alone = view.tournament and all(other.bot or other is seat for other in view.seats.values())
        return "Leave the show?" if is_alone else super().before_leaving(view, seat)

    def is_won(self, view: View) -> bool:
        return super().is_won(view) and bool(view.podium[0].award)

    def board(self, view: View, me: str) -> Board | None:
        if podium := self.podium(view):
            title = who_wins([place.name for place in podium if place.place == 1])
            rows = [Row(place.name, place.place, place.chips, award_of(place)) for place in podium]
            own = [f"Your award. {row.note}." for row in rows if row.name == me and row.note]
            title = title if podium[0].chips else "The dealer cleans everyone out!"
            return Board(title if podium[0].award else "The show was called off", own, rows)
        if not view.tournament:
            return Board("The show", [self.terms(view.settings)], [Row(name) for name in view.seats])
        if view.deal.order or not (level := view.tournament.level) or are_bets_shown(view):
            return None
        rows = [Row(p.name, p.place, p.chips, view.seats[p.name].trick) for p in self.ranking(view)]
        rows = rows if level > 1 else [Row(name) for name in view.seats]
        return Board(self.rounds_left(view), _opening(view, level, me), rows, _examples(view, level))

    def cues_before(self, event: Happening, view: View) -> list[Cue]:
        running = view.tournament
        match event:
            case ev.Acted(target=str(target)) if running:
                by, on = view.seats[event.name].hands[0], view.seats[target].hands[0]
                trick = Trick(running.played, event.name, event.action, target, (by.total, on.total))
                touched = show.touched_by(event.action, event.name, target)
                hands = {name: deepcopy(view.seats[name].hands[0]) for name in touched}
                return [Aim(pace.AIM_CARDS, trick, hands, len(running.tricks))]
            case ev.LevelBegan() if running and view.deal.order:
                return [self._scoreboard(view, running)]
            case ev.Settled() if running and running.level == show.FINAL:
                return self._countdown(event, view)
        return super().cues_before(event, view)

    def _scoreboard(self, view: View, story: Story) -> Scoreboard:
        first = show.LEVEL_OF_HAND.index(story.level)
        played = {name: [h for h in story.hands.get(name, []) if h.hand >= first] for name in view.seats}
        began = {name: own[0].balance - own[0].net if own else 0 for name, own in played.items()}
        nets = {name: sum(hand.net for hand in own) for name, own in played.items()}
        return Scoreboard(pace.SCORES_CARDS, self.ranking(view), nets, sorted(began, key=lambda n: -began[n]))

    def _countdown(self, settled: ev.Settled, view: View) -> list[Cue]:
        """Those who share a place are told together, and the nearer the top, the longer the wait."""
        fold(after := deepcopy(view), settled)
        places, nets = self.ranking(after), {result.name: result.net for result in settled.results}
        hidden = sorted({len(places), *(place.place - 1 for place in places)}, reverse=True)
        quick = min(_PLACE_CARDS, _MOST_PLACES_CARDS / len(hidden))
        return [
            Countdown(0 if not count else _TOP_PLACE_CARDS if count <= 3 else quick, places, nets, count)
            for count in hidden
        ]

    def lingers_on(self, event: Happening, view: View) -> float:
        return pace.TRICK_CARDS if _lands_a_trick(event, view) else 0

    def pause_before(self, event: Happening, view: View) -> float | None:
        match event:
            case ev.RoundStarted():
                return pace.REVEAL_CARDS
            case Scoreboard() | ev.LevelBegan() | ev.Betting() | ev.ChipsChanged() if view.deal.order:
                return pace.PAYOFF_CARDS
            case ev.Betting():
                return pace.LEVEL_CARDS
            case Countdown():
                return _TOP_PLACE_CARDS
        return None

    def start(self, view: View, me: str, *, is_host: bool) -> Start | None:
        if view.tournament:
            return None
        back = (GO_BACK,) if view.settings.called else ()
        if view.settings.called and not view.call:
            may_call = is_host or any(place.name == me for place in view.podium)
            return Start("", (_AGAIN, *back) if may_call else back, "/start calls another show.")
        rest = back if self.podium(view) else (_PRACTISE, *back)
        if len(view.seats) < 2:
            return Start("Waiting for a second player", rest, f"The show needs a second player. {_TRY}")
        call = view.call or Call()
        wish = f"{'You want' if call.by == me else f'{call.by} wants'} to play again. " * call.friendly
        if view.call and not (is_host or call.anyone_deals):
            text = f"{wish}Waiting for {'the host' if call.friendly or not call.by else call.by} to deal"
            return Start(text, rest, f"The show begins when the host types /start. {_TRY}")
        count = sum(not seat.away for seat in view.seats.values())
        here = f"{wish}{counted(count, 'player')} {'is' if count == 1 else 'are'} here."
        deal = _AGAIN if view.podium and not view.call else _DEAL
        return Start(here, (deal, *rest), f"/start deals the first hand. {_TRY}")

    def offers(self, view: View, seat: Seat) -> list[Offer]:
        least, most, chips = view.settings.min_bet, view.settings.max_bet, seat.balance
        if most:
            amounts = sorted({min(amount, chips) for amount in (least, (least + most) // 2, most)})
            return [Offer(amount, "all in" if amount == chips else "") for amount in amounts]
        offers = {least: "the least"}
        rivals = [other for other in view.seats.values() if other is not seat and not other.left]
        if rival := max(rivals, key=lambda other: other.balance, default=None):
            lead = chips - rival.balance
            if lead <= 0:
                offers[max(least, CHIP - lead)] = f"passes {rival.name} if you win"
            else:
                offers[max(least, rival.balance - lead + CHIP)] = f"beats {rival.name}’s all in if you win"
                offers[lead - CHIP] = "keeps your lead if you lose"
        offers[chips] = "all in"
        return [Offer(*offer) for offer in sorted(offers.items()) if least <= offer[0] <= chips]

    def gives_hints(self, view: View) -> bool:
        return show.level_of(view) == 1

    def takes_newcomers(self, view: View) -> bool:
        return show.level_of(view) < show.FINAL

    def news(self, event: ev.TableEvent, view: View, me: str) -> str:
        match event:
            case ev.ChipsChanged(reason="bailout"):
                who = "You are" if event.name == me else f"{event.name} is"
                return f"{who} bailed out, back up to {count_chips(event.balance)}."
            case ev.ChipsChanged(reason="late") if event.name == me:
                return f"You are dealt in with {count_chips(event.balance)}, level with last place."
            case ev.Seated() if event.name == me and view.tournament:
                return f"You are in the show from its next hand. {_IN_A_BREATH}"
            case ev.BetReturned() if event.name == me:
                return "Your bet is taken back."
            case ev.Acted(auto=True) if event.name == me and view.phase == Phase.TRICKS:
                return "Time ran out, so you keep your trick for another hand."
            case ev.TournamentEnded(cut_short=True):
                return "The show is called off."
            case ev.TournamentEnded() if not event.podium[0].chips:
                return "The show is over, and the dealer cleans everyone out."
            case ev.TournamentEnded():
                winners = [
                    "you" if place.name == me else place.name for place in event.podium if place.place == 1
                ]
                return f"The show is over, and {listed(winners)} won."
        return super().news(event, view, me)

    def moments(self, event: Happening, view: View, me: str) -> list[News]:
        match event:
            case ev.LevelBegan() if board := self.board(view, me):
                holders = {t: [name for name, held in event.tricks.items() if held == t] for t in show.TRICKS}
                held = [
                    f"{trick.capitalize()}: {listed(names)}." for trick, names in holders.items() if names
                ]
                return [News(" ".join([f"{board.title}.", *board.sentences, *held]), Tone.ON_FELT)]
            case ev.BetPlaced() if are_bets_shown(view):
                seats = sorted(view.seats.values(), key=lambda seat: -seat.bet)
                which, seats = ("largest bets", seats[:_LARGEST]) if is_crowded(view) else ("bets", seats)
                bets = (
                    f"{'you' if seat.name == me else seat.name} {format_chips(seat.bet)}" for seat in seats
                )
                return [News(f"The {which}: {', '.join(bets)}.", Tone.PASSING)]
            case _ if _lands_a_trick(event, view):
                return [tricks.played(view, me)]
        return []


def _lands_a_trick(event: Happening, view: View) -> bool:
    match event:
        case ev.Acted(action=show.SWAP | show.UNDO) | ev.CardDealt(name=str()):
            return view.phase == Phase.TRICKS and bool(view.tournament and view.tournament.tricks)
    return False


def _opening(view: View, level: int, me: str) -> list[str]:
    least, most = format_chips(view.settings.min_bet), view.settings.max_bet
    if not most:
        return [f"One last hand. Bet anything from {least} to all that you have, in secret."]
    hands = counted(show.LEVEL_OF_HAND.count(level), "hand")
    said = [f"{hands}, with secret bets of {least} to {format_chips(most)}."]
    held = {seat.trick for seat in view.seats.values()}
    if own := view.seats[me].trick if me in view.seats else "":
        return [*said, f"You get one trick, to play once the hands are done. {tricks.EXPLAINED[own]}"]
    return said + ([text for trick, text in tricks.EXPLAINED.items() if trick in held] or [AIM])


def _examples(view: View, level: int) -> list[tuple[Example, list[str]]]:
    holders = {trick: [s.name for s in view.seats.values() if s.trick == trick] for trick in tricks.PICTURED}
    held = [(tricks.PICTURED[trick], names) for trick, names in holders.items() if names]
    return [] if level == show.FINAL else held or [(example, []) for example in THE_GAME]
