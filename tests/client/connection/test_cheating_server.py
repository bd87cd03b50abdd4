"""Each way of cheating at the shuffle raises the alarm, and none earns the mark."""

import pytest
from msgspec.structs import replace

from bj_client import LinkLost, ShoeChecked, Verdict
from bj_protocol import events as ev
from bj_protocol.rules import TableSettings
from bj_protocol.shuffle import digest
from bj_protocol.view import Pledge, Shoe
from tests.client.impostor import Impostor, passive_move, retry_at_once


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    retry_at_once(monkeypatch)


def other_suit(card):
    return card[0] + ("H" if card[1] == "S" else "S")


def changing(kind, change):
    return lambda event: change(event) if isinstance(event, kind) else [event]


def swap(event):
    return [replace(event, card=other_suit(event.card)) if event.card else event]


def is_alarm(event):
    return isinstance(event, ShoeChecked) and event.verdict == Verdict.FAILED


LIES = {
    "a swapped card": (ev.CardDealt, swap, "should have been"),
    "a swapped hole card": (ev.HoleRevealed, swap, "should have been"),
    "a hole card never shown": (ev.HoleRevealed, lambda e: [], "never shown"),
    "a card burnt": (ev.CardDealt, lambda e: [e] if e.card else [e, e], "put aside"),
    "a card from elsewhere": (ev.CardDealt, lambda e: [replace(e, stacked=True)], "not come from the shoe"),
    "a changed seed": (ev.ShoeRevealed, lambda e: [replace(e, seed=bytes(32))], "committed to"),
    "a seed never revealed": (ev.ShoeRevealed, lambda e: [], "never revealed"),
    "a changed pledge": (ev.BetPlaced, lambda e: [replace(e, pledge=bytes(32))], "pledge was changed"),
    "an added pledge": (
        ev.CutRequested,
        lambda e: [replace(e, pledges=[*e.pledges, Pledge("eve", bytes(32))])],
        "pledges was changed",
    ),
    "a removed pledge": (ev.CutRequested, lambda e: [replace(e, pledges=e.pledges[1:])], "pledges was"),
    "reordered cuts": (ev.ShoeShuffled, lambda e: [replace(e, cuts=e.cuts[::-1])], "in their order"),
    "a dropped cut": (ev.ShoeShuffled, lambda e: [replace(e, cuts=e.cuts[1:])], "dropped"),
    "no shuffle": (ev.ShoeShuffled, lambda e: [], "before the cut"),
    "two shuffles": (ev.ShoeShuffled, lambda e: [e, e], "twice"),
    "new rules in mid-shoe": (
        ev.ShoeShuffled,
        lambda e: [e, ev.TableChanged(TableSettings(), 0)],
        "never revealed",
    ),
    "a table closed on its shoe": (ev.ShoeRevealed, lambda e: [ev.Left("test", "closed")], "never revealed"),
}


@pytest.mark.parametrize("lie", LIES)
async def test_a_lie_raises_the_alarm(lie):
    kind, change, words = LIES[lie]
    async with Impostor(lie=changing(kind, change)) as server:
        await server.seat_client()
        verdict = await server.play_until(lambda event: isinstance(event, ShoeChecked))
    assert verdict.verdict == Verdict.FAILED
    assert words in verdict.text


@pytest.mark.parametrize("change", [lambda e: [ev.CoinTossed(12 - e.value)], lambda e: []])
async def test_a_wrong_or_missing_coin_raises_the_alarm(change):
    async with Impostor("five-card", lie=changing(ev.CoinTossed, change)) as server:
        await server.seat_client()
        assert "coin" in (await server.play_until(is_alarm)).text


async def test_a_shoe_replaced_once_the_cuts_are_known_raises_the_alarm():
    async with Impostor() as server:

        def reroll(event):
            return [ev.ShoeRevealed(1, server.game.table.seed), ev.ShoeCommitted(2, digest(b"better"))]

        server.lie = changing(ev.CutRequested, lambda event: [event, *reroll(event)])
        await server.seat_client()
        assert "after bets" in (await server.play_until(is_alarm)).text
        assert Verdict.FAIR not in server.verdicts


async def test_cards_dealt_after_the_seed_is_revealed_raise_the_alarm():
    async with Impostor() as server:
        await server.seat_client()
        await server.play_until(lambda event: server.client.decision)
        await server.say(ev.ShoeRevealed(server.game.view.last_shoe, server.game.table.seed))
        await server.say(ev.CardDealt("ann", 0, "KS"))
        assert "no commitment" in (await server.play_until(is_alarm, moves=False)).text


async def test_a_cut_left_out_openly_warns_and_gets_no_full_mark():
    async with Impostor() as server:
        table = server.game.table
        honest_cut = table.cut

        def late(name, shoe, entropy):
            if name == "bob":
                return honest_cut(name, shoe, entropy)
            server.game.time += 3
            return table.tick()

        table.cut = late
        await server.seat_client()
        await server.play_until(lambda event: len(server.verdicts) == 2)
    assert server.verdicts == [Verdict.CUT_LEFT_OUT, Verdict.CONSISTENT]


async def test_a_stacked_table_never_gets_the_mark():
    async with Impostor(cards="TS 9H TD 9C") as server:
        await server.seat_client()
        await server.play_until(lambda event: isinstance(event, ev.ShoeRevealed) and event.shoe == 3)
        await server.hear_all()
    assert server.verdicts == []


def swap_in_shoe(view):
    view.shoe.cards[0] = other_suit(view.shoe.cards[0])


def swap_in_hand(view):
    cards = view.seats["ann"].hands[0].cards
    cards[0] = other_suit(cards[0])


SNAPSHOT_LIES = {
    "a swapped card in the shoe": swap_in_shoe,
    "a swapped card in a hand": swap_in_hand,
    "a card burnt": lambda view: view.shoe.cards.append("2C"),
    "a card burnt unseen": lambda view: view.shoe.cards.append(None),
    "a moved hole card": lambda view: setattr(view.deal, "hole_position", 0),
    "a changed commitment": lambda view: setattr(view.shoe, "commitment", bytes(32)),
    "a changed pledge list": lambda view: view.shoe.pledges.pop(0),
    "reordered cuts": lambda view: view.shoe.cuts.reverse(),
    "a dropped cut": lambda view: view.shoe.cuts.pop(0),
    "a made-up coin": lambda view: view.shoe.coins.extend([(0, 1), (0, 11)]),
    "another shoe": lambda view: setattr(view, "shoe", Shoe(view.shoe.number + 1, bytes(32), cuts=[])),
    "no shoe": lambda view: setattr(view, "shoe", None),
}


@pytest.mark.parametrize("lie", SNAPSHOT_LIES)
async def test_a_lie_across_a_reconnect_raises_the_alarm(lie):
    async with Impostor() as server:
        await server.seat_client()
        await server.play_until(lambda event: server.client.decision)
        await server.hear_all()
        server.verdicts.clear()

        def falsify(snapshot):
            SNAPSHOT_LIES[lie](snapshot.view)
            return [snapshot]

        server.lie = changing(ev.Snapshot, falsify)
        server.link.transport.abort()
        await server.play_until(lambda event: isinstance(event, LinkLost), moves=False)
        await server.play_until(lambda event: isinstance(event, ShoeChecked))
    assert server.verdicts == [Verdict.FAILED]


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        (lambda event: [event], Verdict.FAIR),
        (lambda event: [replace(event, seed=bytes(32))], Verdict.FAILED),
        (lambda event: [], Verdict.FAILED),
    ],
)
async def test_a_shoe_retired_while_away_is_asked_for_and_checked(change, verdict):
    async with Impostor() as server:
        await server.seat_client()
        await server.play_until(lambda event: server.client.decision)
        await server.hear_all()
        server.lie = changing(ev.ShoeRevealed, change)
        server.link.transport.abort()
        decision = server.game.view.turns["ann"]
        server.game.play(passive_move(decision.options))
        checked = await server.play_until(lambda event: isinstance(event, ShoeChecked), moves=False)
    assert checked.verdict == verdict
