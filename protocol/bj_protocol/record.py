"""A settled round as a compact record, and the way back from a record to its events."""

from collections.abc import Iterator

from bj_protocol import events as ev
from bj_protocol.cards import VALUE
from bj_protocol.errors import ProtocolError
from bj_protocol.fold import COIN, DEALER, FACE_DOWN, PEEK, fold
from bj_protocol.rules import TableSettings
from bj_protocol.show import trick_in
from bj_protocol.side_bets import SideResult, decide, stakes_of
from bj_protocol.view import Behind, HandResult, Result, Seat, Shoe, View


def record_of(view: View) -> ev.Record:
    """The record of the round that `view` has just seen settled."""
    bettors, after_backing = [], {bet.backer: bet.balance for bet in view.deal.behind_results}
    for name in view.deal.order:
        seat = view.seats[name]
        if result := seat.result:
            first = seat.hands[0]
            bet = first.stake // 2 if first.doubled else first.stake
            hands = [(hand.outcome, hand.net) for hand in result.hands]
            bettors.append(
                ev.Bettor(
                    seat.number,
                    name,
                    bet,
                    result.net,
                    result.insurance,
                    after_backing.get(name, result.balance),
                    hands,
                    stakes_of(result.side_bets),
                    seat.colour,
                )
            )
    settings, deal = view.settings, view.deal
    tournament = view.tournament.number if view.tournament else None
    return ev.Record(
        view.table,
        deal.round,
        settings.rules,
        deal.seen_before,
        bettors,
        deal.steps,
        settings.stacked,
        tournament,
        settings.coach,
        deal.auto_steps,
        deal.behind_results,
        settings.ranked,
        settings.show,
    )


def opening_view(record: ev.Record) -> View:
    """The table as it stood before the recorded round's first card, with its bets down."""
    settings = TableSettings(
        preset="", rules=record.rules, stacked=record.stacked, coach=record.coach, ranked=record.ranked
    )
    view = View(record.table, settings, round=record.round, shoe=Shoe(0, b"", seen=record.seen.copy()))
    for bettor in sorted(record.bettors, key=lambda bettor: bettor.seat):
        balance = _after_own_hand(record, bettor) - bettor.net
        view.seats[bettor.name] = Seat(bettor.seat, bettor.name, balance, colour=bettor.colour)
        fold(view, ev.BetPlaced(bettor.name, bettor.bet, side_bets=bettor.side_bets))
    view.behind = [Behind(bet.backer, bet.name, bet.amount, bet.colour) for bet in record.behind]
    fold(view, ev.RoundStarted(record.round, [bettor.name for bettor in record.bettors]))
    return view


def replay(record: ev.Record) -> Iterator[ev.TableEvent]:
    """The events that take `opening_view(record)` through the round to its settlement."""
    names = {bettor.seat: bettor.name for bettor in record.bettors}
    hole_down = False
    for index, (seat, hand, what) in enumerate(record.steps):
        if seat != DEALER and what in VALUE:
            yield ev.CardDealt(names[seat], hand, what)
        elif trick := trick_in(what):
            yield ev.Acted(names[seat], hand, trick[0], target=names[trick[1]])
        elif seat != DEALER:
            yield ev.Acted(names[seat], hand, what, auto=index in record.auto_steps)
        elif what == FACE_DOWN:
            hole_down = True
            yield ev.CardDealt(None, 0, None)
        elif what == PEEK:
            yield ev.Peeked()
        elif what.startswith(COIN):
            yield ev.CoinTossed(11 if what.endswith("11") else 1)
        elif what in VALUE:
            yield ev.HoleRevealed(what) if hole_down else ev.CardDealt(None, 0, what)
            hole_down = False
    results = [
        Result(
            b.name,
            b.net,
            _after_own_hand(record, b),
            [HandResult(*hand) for hand in b.hands],
            b.insurance,
            side_results(record, b),
        )
        for b in record.bettors
    ]
    yield ev.Settled(record.round, results)
    if record.behind:
        yield ev.BehindSettled(record.behind)
        for bet in record.behind:
            if (paid := bet.amount + bet.net) and bet.backer in names.values():
                yield ev.ChipsChanged(bet.backer, paid, bet.balance, "behind")


def _after_own_hand(record: ev.Record, bettor: ev.Bettor) -> int:
    """Their balance before their bet behind was paid, if they had one."""
    return bettor.balance - sum(bet.amount + bet.net for bet in record.behind if bet.backer == bettor.name)


def side_results(record: ev.Record, bettor: ev.Bettor) -> list[SideResult]:
    def cards_of(seat: int) -> list[str]:
        return [what for number, _, what in record.steps if number == seat and what in VALUE]

    return decide(bettor.side_bets, cards_of(bettor.seat), cards_of(DEALER)) if bettor.side_bets else []


def views_of(record: ev.Record) -> Iterator[View]:
    """One view, as it stands before the first card and again after each event of the round."""
    try:
        view = opening_view(record)
        yield view
        for event in replay(record):
            fold(view, event)
            yield view
    except LookupError:
        raise ProtocolError("A past round does not replay.") from None
