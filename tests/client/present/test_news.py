"""News goes when it stops being true, in the terminal and on the page."""

import pytest

from bj_client.present.news import Lasts, News, Step, Told, Tone
from bj_protocol import CHIP
from bj_protocol import events as ev
from tests.servers import stacked
from tests.terminals import ENTER, PAGE_UP, terminal

DEAL, RESULT = ev.RoundStarted(1, ["ann"]), ev.Settled(1, [])
GOING = ("New shoe: the cards are shuffled, and the count starts again.", "stale")


def shown_after(news, events, seconds, moves_on=False):
    told = Told(news, 0)
    for event in events:
        told.follow(event, moves_on=moves_on)
    return seconds < told.until


@pytest.mark.parametrize(
    ("news", "events", "seconds", "shown"),
    [
        (News("New shoe."), [], 3600, True),
        (News("New shoe."), [DEAL], 4, True),
        (News("New shoe."), [DEAL], 6, False),
        (News("New shoe."), [DEAL, RESULT], 0, False),
        (News("Bob sat down.", Tone.PASSING), [], 11, True),
        (News("Bob sat down.", Tone.PASSING), [], 13, False),
        (News("Hello", Tone.CHAT, "Bob"), [DEAL, RESULT, DEAL], 3600, True),
        (News("A guest.", lasts=Lasts.KEPT), [DEAL, RESULT], 3600, True),
        (News("word " * 40), [RESULT], 19, True),
        (News("A PIN.", step=Step("/pin sets one.", "Set a PIN", "/pin")), [DEAL], 11, True),
    ],
)
def test_how_long_news_is_shown(news, events, seconds, shown):
    assert shown_after(news, events, seconds) == shown


def test_a_refusal_goes_when_play_moves_on():
    refusal = News("Not now.", Tone.REFUSAL)
    assert shown_after(refusal, [ev.Paused(True)], 0)
    assert not shown_after(refusal, [DEAL], 0, moves_on=True)


async def test_a_missed_bet_and_a_time_out_leave_the_terminal_and_stay_in_its_scroll_back(casino, clock):
    await casino.start(stacked("TS 9H TC 9C " + "TS TH 9H TC TD 9C " * 3), clock=clock)
    async with terminal(casino.address, name="fox") as tty:
        await tty.shows("YOUR BET")
        bob = await casino.client("Bob", "t")
        await bob.bet(CHIP)
        await tty.shows("20 s")
        clock.advance(21)
        await tty.shows("Bets closed without you")
        await bob.act("stand")
        await tty.answer("YOUR BET", "5" + ENTER)
        assert "Bets closed without you" not in tty.text
        await bob.bet(CHIP)
        await tty.shows("YOUR TURN")
        clock.advance(60)
        await tty.shows("Time ran out")
        await bob.act("stand")
        await tty.answer("YOUR BET", "5" + ENTER)
        await bob.bet(CHIP)
        await tty.shows("YOUR TURN")
        assert "Time ran out" not in tty.text
        # Now and then the dealer's remarks lie between them.
        tty.type(PAGE_UP)
        await tty.shows("Time ran out")
        tty.type(PAGE_UP * 3)
        await tty.shows("Bets closed without you")


async def test_a_shuffle_leaves_the_page_before_the_next_one_is_told(casino):
    await casino.start("[tables.t]\npenetration = 0.01")
    page, said = await casino.page("fox"), []
    while len(said) < 3:
        message = await page.next("state", "news", "happened")
        if prompt := message.get("changes", {}).get("prompt"):
            await page.answer(prompt, **{"amount": "1"} if prompt["topic"] == "bet" else {"choice": "stand"})
        said += [what[:8] for what in (message.get("text", ""), message.get("what")) if what in GOING]
    assert said == ["New shoe", "stale", "New shoe"]


async def test_a_page_gets_a_button_where_a_terminal_is_told_what_to_type(casino):
    await casino.start(stacked(""))
    page = await casino.page("fox")
    await page.asked("bet")
    await page.send("line", text="/pause")
    news = await page.next("news")
    assert (news["text"], news["buttons"]) == ("Only the host can do that.", [["Host", "/host"]])
    await (await casino.client("Bob", "t")).say("Look. /pin sets one.")
    while (news := await page.next("news"))["tone"] != "chat":
        pass
    assert (news["text"], news["buttons"]) == ("Look. /pin sets one.", [])
