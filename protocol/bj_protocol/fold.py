"""How each event changes the view. The server's own tables change through this code too."""

from collections.abc import Callable
from typing import Any, TypeVar

from bj_protocol import events as ev
from bj_protocol import show
from bj_protocol.cards import VALUE, Card
from bj_protocol.hand import STOOD, Hand, Outcome
from bj_protocol.view import Deal, Decision, Phase, Played, Seat, Shoe, Tournament, Trick, View, Waiter

#: In a round's steps: the dealer's seat, her face-down card, her peek, and the start of a coin toss.
DEALER, FACE_DOWN, PEEK, COIN = 0, "down", "peek", "coin_"

_E = TypeVar("_E", bound=ev.TableEvent)
_Fold = Callable[[View, _E], None]
_FOLDS: dict[type, _Fold[Any]] = {}


def fold(view: View, event: ev.Event) -> None:
    """Change `view` as `event` says. An event that says nothing about the table changes nothing."""
    if change := _FOLDS.get(type(event)):
        change(view, event)


def _folds(kind: type[_E]) -> Callable[[_Fold[_E]], _Fold[_E]]:
    return lambda change: _FOLDS.setdefault(kind, change)


def _stake(seat: Seat, amount: int) -> None:
    seat.balance -= amount
    seat.staked += amount


def _end_stakes(seat: Seat, balance: int) -> None:
    seat.balance = balance
    seat.bet = seat.staked = 0
    seat.pledge, seat.side_bets = None, {}
    seat.absent = seat.sealed = False


def _clear_cards(view: View) -> None:
    view.deal = Deal()
    for seat in view.seats.values():
        seat.hands = []
        seat.insurance = 0
        seat.result = None


@_folds(ev.Seated)
def _seated(view: View, event: ev.Seated) -> None:
    view.seats[event.name] = Seat(event.seat, event.name, event.balance, event.bot, colour=event.colour)
    view.waiting.pop(event.name, None)
    view.seats = dict(sorted(view.seats.items(), key=lambda item: item[1].number))


@_folds(ev.Unseated)
def _unseated(view: View, event: ev.Unseated) -> None:
    seat = view.seats.pop(event.name)
    if not any(name in view.seats for name in view.deal.order):
        view.deal = Deal()
    if view.tournament:
        view.tournament.out.append((seat.name, view.tournament.played, seat.balance))
        if seat.left:
            view.tournament.gone.append(seat.name)


@_folds(ev.Status)
def _status(view: View, event: ev.Status) -> None:
    seat = view.seats[event.name]
    seat.away, seat.left, seat.sitting_out = event.away, event.left, event.sitting_out
    if event.left and view.cards_are_out and seat.bet:
        seat.absent = True


@_folds(ev.Waiting)
def _waiting(view: View, event: ev.Waiting) -> None:
    view.waiting[event.name] = Waiter(event.name, event.watching, event.away)


@_folds(ev.StoppedWaiting)
def _stopped_waiting(view: View, event: ev.StoppedWaiting) -> None:
    del view.waiting[event.name]


@_folds(ev.ChipsChanged)
def _chips_changed(view: View, event: ev.ChipsChanged) -> None:
    view.seats[event.name].balance = event.balance
    if event.reason == "bailout" and view.tournament:
        view.tournament.bailouts[event.name] = view.tournament.bailouts.get(event.name, 0) + 1


@_folds(ev.Watchers)
def _watchers(view: View, event: ev.Watchers) -> None:
    view.watchers = event.count


@_folds(ev.Betting)
def _betting(view: View, event: ev.Betting) -> None:
    view.phase = Phase.BETTING
    view.round = event.round


@_folds(ev.BetPlaced)
def _bet_placed(view: View, event: ev.BetPlaced) -> None:
    seat = view.seats[event.name]
    _stake(seat, event.amount + sum(event.side_bets.values()) - seat.staked)
    seat.side_bets = event.side_bets
    seat.bet, seat.pledge, seat.absent = event.amount, event.pledge, event.absent
    seat.sealed = False


@_folds(ev.BetSealed)
def _bet_sealed(view: View, event: ev.BetSealed) -> None:
    view.seats[event.name].sealed = True


@_folds(ev.BetReturned)
def _bet_returned(view: View, event: ev.BetReturned) -> None:
    seat = view.seats[event.name]
    _end_stakes(seat, seat.balance + seat.staked)


@_folds(ev.RoundStarted)
def _round_started(view: View, event: ev.RoundStarted) -> None:
    _clear_cards(view)
    view.phase = Phase.PLAYING
    view.deal.round, view.deal.order = event.round, event.order
    if view.last_hands:
        view.last_hands -= 1
    if view.shoe:
        view.deal.seen_before = view.shoe.seen.copy()
    bettors = view.tournament.bettors if view.tournament else None
    for name in event.order:
        seat = view.seats[name]
        seat.hands.append(Hand(seat.bet))
        if bettors is not None and not (seat.absent or seat.bot or name in bettors):
            bettors.append(name)


@_folds(ev.CardDealt)
def _card(view: View, event: ev.CardDealt) -> None:
    card, deal, shoe = event.card, view.deal, view.shoe
    if event.stacked or shoe is None:
        position = view.stack_dealt
        view.stack_dealt += 1
    else:
        position = len(shoe.cards)
        shoe.cards.append(card)
        if card is not None:
            shoe.seen[VALUE[card] - 1] += 1
    if card is None:
        deal.hole_down, deal.hole_position, deal.hole_stacked = True, position, event.stacked
        deal.steps.append((DEALER, 0, FACE_DOWN))
    elif event.name is None:
        _dealer_shows(view, card)
    else:
        seat = view.seats[event.name]
        hand = seat.hands[event.hand]
        hand.cards.append(card)
        hand.judge(view.settings.rules)
        deal.steps.append((seat.number, event.hand, card))


@_folds(ev.HoleRevealed)
def _hole_revealed(view: View, event: ev.HoleRevealed) -> None:
    view.deal.hole_down = False
    if view.shoe and not view.deal.hole_stacked:
        view.shoe.cards[view.deal.hole_position] = event.card
        view.shoe.seen[VALUE[event.card] - 1] += 1
    _dealer_shows(view, event.card)


def _dealer_shows(view: View, card: Card) -> None:
    dealer, rules = view.deal.dealer, view.settings.rules
    dealer.cards.append(card)
    if rules.aces == "chosen":
        if len(dealer.cards) == 2:
            # Any other two cards with an ace wait for the coin.
            values = tuple(sorted(VALUE[held] for held in dealer.cards))
            dealer.aces = [11, 1] if values == (1, 1) else [11] if values == (1, 10) else []
        elif len(dealer.cards) > 2 and VALUE[card] == 1:
            dealer.aces.append(11)
    dealer.count(rules)
    view.deal.steps.append((DEALER, 0, card))


@_folds(ev.CoinTossed)
def _coin(view: View, event: ev.CoinTossed) -> None:
    deal = view.deal
    deal.dealer.aces.append(event.value)
    deal.dealer.count(view.rules)
    deal.steps.append((DEALER, 0, f"{COIN}{event.value}"))
    if view.shoe and not deal.hole_stacked:
        view.shoe.coins.append((deal.hole_position, event.value))


@_folds(ev.Peeked)
def _peeked(view: View, event: ev.Peeked) -> None:
    view.deal.peeked = True
    view.deal.steps.append((DEALER, 0, PEEK))


@_folds(ev.Turn)
def _turn(view: View, event: ev.Turn) -> None:
    if event.hand >= len(view.seats[event.name].hands):
        raise IndexError("a turn for a hand that was never dealt")
    view.turns[event.name] = Decision(event.turn, event.hand, event.options, event.targets)
    if event.targets:
        view.phase = Phase.TRICKS
    else:
        view.phase = Phase.INSURANCE if "insure" in event.options else Phase.PLAYING
    if event.turn > view.last_turn:
        view.last_turn = event.turn


@_folds(ev.Acted)
def _acted(view: View, event: ev.Acted) -> None:
    seat, action = view.seats[event.name], event.action
    hand = seat.hands[event.hand]
    view.turns.pop(event.name, None)
    if event.target is not None:
        _trick(view, seat, action, view.seats[event.target])
        return
    if view.phase == Phase.TRICKS:
        view.deal.lapsed += [event.name] if event.auto else []
        return
    if event.auto:
        view.deal.auto_steps.append(len(view.deal.steps))
    view.deal.steps.append((seat.number, event.hand, action))
    if action == "stand":
        hand.state = STOOD
    elif action == "double":
        _stake(seat, hand.stake)
        hand.stake *= 2
        hand.doubled = True
    elif action == "split":
        _stake(seat, hand.stake)
        hand.split = True
        second = Hand(hand.stake, [hand.cards.pop()], split=True)
        seat.hands.insert(event.hand + 1, second)
        hand.count(view.rules)
        second.count(view.rules)
    elif action == "surrender":
        hand.state = Outcome.SURRENDER.value
    elif action == "insure":
        seat.insurance = seat.bet // 2
        _stake(seat, seat.insurance)
    elif action in ("ace_1", "ace_11"):
        hand.aces.append(1 if action == "ace_1" else 11)
        hand.judge(view.rules)


def _trick(view: View, holder: Seat, trick: str, target: Seat) -> None:
    """Every open turn ends, since the hands are no longer those that were seen. No stake moves."""
    deal, own, hand = view.deal, holder.hands[0], target.hands[0]
    touched = show.touched_by(trick, holder.name, target.name)
    if running := view.tournament:
        running.tricks.append(Trick(running.played, holder.name, trick, target.name, (own.total, hand.total)))
    view.turns, holder.trick = {}, ""
    deal.steps.append((holder.number, 0, show.as_step(trick, target)))
    deal.lapsed = [name for name in deal.lapsed if name not in touched]
    if trick == show.SWAP:
        own.cards, hand.cards = hand.cards, own.cards
    elif trick == show.UNDO:
        deal.aside.append(hand.cards.pop())
    for changed in (view.seats[name].hands[0] for name in touched):
        changed.state = STOOD
        if trick != show.EXTRA:
            changed.judge(view.rules)


@_folds(ev.Settled)
def _settled(view: View, event: ev.Settled) -> None:
    view.phase = Phase.IDLE
    for result in event.results:
        seat = view.seats[result.name]
        if (running := view.tournament) and running.level:
            hand, figures = seat.hands[0], (running.played, seat.bet, result.net, result.balance)
            cards = result.hands[0].outcome, hand.total, len(hand.cards)
            running.hands.setdefault(seat.name, []).append(
                Played(*figures, *cards, hand.doubled, seat.absent)
            )
        _end_stakes(seat, result.balance)
        seat.result = result
    if view.tournament:
        view.tournament.played += 1


@_folds(ev.RoundVoided)
def _round_voided(view: View, event: ev.RoundVoided) -> None:
    if view.last_hands is not None and view.cards_are_out:
        view.last_hands += 1
    view.phase = Phase.IDLE
    view.turns = {}
    _clear_cards(view)
    for seat in view.seats.values():
        _end_stakes(seat, seat.balance + seat.staked)


@_folds(ev.BehindPlaced)
def _behind_placed(view: View, event: ev.BehindPlaced) -> None:
    view.behind = [*(bet for bet in view.behind if bet.backer != event.bet.backer), event.bet]


@_folds(ev.BehindReturned)
def _behind_returned(view: View, event: ev.BehindReturned) -> None:
    view.behind = [bet for bet in view.behind if bet.backer != event.backer]


@_folds(ev.BehindSettled)
def _behind_settled(view: View, event: ev.BehindSettled) -> None:
    view.behind, view.deal.behind_results = [], event.results


@_folds(ev.ShoeCommitted)
def _shoe_committed(view: View, event: ev.ShoeCommitted) -> None:
    if view.shoe is None or view.shoe.number != event.shoe:
        view.shoe = Shoe(event.shoe, event.commitment)
        view.last_shoe = event.shoe


@_folds(ev.CutRequested)
def _cut_requested(view: View, event: ev.CutRequested) -> None:
    view.phase = Phase.CUTTING
    if view.shoe:
        view.shoe.pledges = event.pledges


@_folds(ev.ShoeShuffled)
def _shoe_shuffled(view: View, event: ev.ShoeShuffled) -> None:
    if view.shoe:
        view.shoe.cuts = event.cuts


@_folds(ev.ShoeRevealed)
def _shoe_revealed(view: View, event: ev.ShoeRevealed) -> None:
    if view.shoe and view.shoe.number == event.shoe:
        view.shoe = None


@_folds(ev.Paused)
def _paused(view: View, event: ev.Paused) -> None:
    view.paused = event.paused


@_folds(ev.LastHandsSet)
def _last_hands_set(view: View, event: ev.LastHandsSet) -> None:
    view.last_hands = event.rounds


@_folds(ev.CallChanged)
def _call_changed(view: View, event: ev.CallChanged) -> None:
    view.call = event.call


@_folds(ev.TableChanged)
def _table_changed(view: View, event: ev.TableChanged) -> None:
    view.settings, view.stack_dealt = event.settings, event.stack_dealt
    if event.settings.has_stacks:
        view.last_hands = None
    view.phase = Phase.IDLE
    _clear_cards(view)


@_folds(ev.TournamentStarted)
def _tournament_started(view: View, event: ev.TournamentStarted) -> None:
    is_friendly = bool(view.call and view.call.friendly)
    view.tournament = Tournament(event.tournament, event.rounds, bettors=[], friendly=is_friendly)
    view.podium, view.call = [], None
    _clear_cards(view)
    for seat in view.seats.values():
        seat.balance, seat.sitting_out = event.chips, False


@_folds(ev.LevelBegan)
def _level_began(view: View, event: ev.LevelBegan) -> None:
    view.settings = show.with_bets_of(view.settings, show.Level(event.hands, event.min_bet, event.max_bet))
    if view.tournament:
        view.tournament.level = event.level
    _clear_cards(view)
    for seat in view.seats.values():
        seat.trick = event.tricks.get(seat.name, "")


@_folds(ev.TournamentEnded)
def _tournament_ended(view: View, event: ev.TournamentEnded) -> None:
    view.phase = Phase.IDLE
    view.tournament = None
    view.podium = event.podium
    if view.settings.show:
        view.settings = show.with_bets_of(view.settings, show.LEVELS[0])
        for seat in view.seats.values():
            seat.trick = ""
