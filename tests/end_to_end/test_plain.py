"""Plain mode over loopback, and as a real process where its signals or its exit status matter."""

import signal
import sys

import pytest

from bj_client.errors import ClientError
from bj_client.plain import dialogue, front
from bj_client.session.session import SentAway
from bj_protocol import CHIP
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from tests.client.plain.typist import CLIENT, assert_in_order, run, transcript, typist
from tests.client.relay import Relay
from tests.proxies import free_port
from tests.servers import ServerProcess, next_of, stacked, until

BET, CARD, AGAIN = "do you bet?", "Take another card?", "Play another round?"

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty or signals")


def fox(casino, *more):
    return casino.address, "--name", "fox", *more


async def bet(client, chips=10):
    await until(lambda: client.can_bet)
    await client.bet(chips * CHIP)


async def act(client, move):
    await until(lambda: client.decision)
    await client.act(move)


async def test_a_piped_round_is_told_in_order_and_ends_on_the_chips(tmp_path):
    with ServerProcess(tmp_path / "data", stacked("7C QH 8H 8D KS")) as server:
        out = await transcript(server.address, typed="30\nno\nno\n", program=CLIENT)
    assert_in_order(
        out,
        *("Welcome", "closer to 21", f"100 chips. How many {BET} 30\n"),
        *("|   8 Hearts  | |### hidden ##|", "Your hand: 17", "|   7 Clubs   | |   Q Hearts  |"),
        *(f"{CARD} (yes/no) no\n", "Dealer's hand: 16", "Dealer's hand: 26", "K Spades  |"),
        *("you won 30", f"{AGAIN} (yes/no) no\n"),
    )
    assert "8 Diamonds" not in out[: out.index(CARD)]
    assert out.splitlines()[-1] == "You leave with 130 chips."
    assert out.isascii()


async def test_wrong_answers_are_asked_again_and_the_end_of_input_stands_the_hand(casino):
    await casino.start(stacked("7C QH 8H 8D KS TS 9H TD 7C"))
    typed = "\ufeff\r\n0\n2.5\n101\nlots\n 30 \r\nwhat\nd\n/nope\n STAND \nmaybe\nY\n\n"
    out = await transcript(*fox(casino, "--brief"), typed=typed)
    assert_in_order(
        out,
        *("no earlier bet", BET, "more than 0", BET, "whole chips", BET, "only 100", BET, "a number", BET),
        *("Your hand is 7 Clubs and Q Hearts: 17.", "Please answer", CARD, "no doubling", CARD, "no /nope"),
        *(CARD, AGAIN, "yes or no", AGAIN, "(Enter for 30)", CARD, "19 beats 17", "leave with 160 chips."),
    )
    assert "+--" not in out
    assert "Time ran out" not in out


async def test_insurance_a_resplit_and_a_double_are_told_hand_by_hand_and_again_in_the_history(casino):
    await casino.start(stacked("8S AD 8H 7C 8D 3C KH TS AH", "casino"))
    typed = "/review on\n5\ny\np\nsplit\n/odds\nd\nn\ns\n/history\n/history 2\n/me\n/standings\n/help\nn\n"
    out = await transcript(*fox(casino), typed=typed)
    play = (
        "insure for 2.5",
        "into 2 hands",
        "into 3 hands",
        "stake of 10",
        "Hand 3 of 3: soft 19",
        "soft 18",
    )
    assert_in_order(
        out,
        *(
            "Insure for 2.5 chips?",
            *play,
            "won 12.5",
            "it was better to refuse insurance.",
            "112.5 chips",
            *play,
        ),
        *("only 1 round", "Luck:", AGAIN, "Standings", AGAIN, "/sitout", AGAIN, "leave with 112.5 chips."),
    )
    assert_in_order(out, "/odds", " of the time", "(best)", "Hand 1 of 3 has 11", CARD)
    assert out.isascii()


async def test_an_ace_that_busts_is_warned_of_and_game_over_offers_a_new_game(casino):
    await casino.start(stacked("AS AH 9D 9C", "five-card"))
    out = await transcript(*fox(casino), typed="100\nyes\n11\n11\nyes\n")
    assert_in_order(
        out,
        *("A Spades as 1 or 11?", "Please answer 1 or 11", "11 would bust you", "A Hearts as 1 or 11?"),
        *("lost 100", "Game over", "new game with 100 chips?", BET, "leave with 100 chips."),
    )
    assert out.count("would bust") == 1
    assert AGAIN not in out


async def test_a_real_shoe_gets_its_mark_and_commands_move_between_tables(casino):
    await casino.start("[tables.one]\ntwenty_one_wins = true\n[tables.two]\nrules = 'casino'")
    async with typist(*fox(casino)) as player:
        await player.answers(BET, "1")
        await until(lambda: CARD in player.output or AGAIN in player.output)
        if CARD in player.output:
            player.type("no")
        await player.sees("(Shoe 1 checks out")
        await player.answers(AGAIN, "/tables")
        await player.sees("2. two")
        await player.answers(AGAIN, "/join 2")
        await player.sees("This is table two")
        await player.answers(BET, "/sitout")
        await player.answers("brings you back in:", "/sit")
        await player.answers(BET, "/open private")
        await player.answers("/invite gives its link", f"/host {casino.host_key}")
        await player.answers("You are a host", "/close")
        await player.sees("has closed")
        await player.sees("1. one")
        await player.answers("Which table?", "ONE")
        await player.answers(BET, "q")
        await player.ended()
        assert casino.host_key not in player.output


async def test_a_late_answer_is_never_played_on_the_next_hand(casino, clock):
    await casino.start(stacked("8S TD 8H 9C 2D 3H", "casino"), clock=clock)
    await (await casino.client("owl", "t")).sit_out()
    async with typist(*fox(casino)) as player:
        await player.answers(BET, "10")
        await player.answers(CARD, "split")
        await player.sees("Hand 1 of 2 has 10")
        clock.advance(35)
        await player.sees("Time ran out")
        await player.answers("lapsed. Press Enter", "double")
        await player.sees("not played")
        await player.answers("Hand 2 of 2 has 11", "no")
        await player.sees("You have 80 chips")


async def test_a_missed_bet_is_told_while_chat_and_the_others_play_go_on(casino):
    await casino.start(stacked("5C 6H TD 7S 9H", bet_seconds=0.1))
    owl = await casino.client("owl", "t")
    async with typist(*fox(casino)) as player:
        await player.sees(BET)
        await owl.say("<3 ♥ привет")
        await player.sees("owl says: <3 ♥ привет")
        await player.answers(BET, "/mute OWL")
        await player.sees(BET)
        await owl.say("unheard")
        await bet(owl)
        await player.sees("Bets closed without you")
        await act(owl, "hit")
        await act(owl, "stand")
        await player.sees("owl draws 9 Hearts: 20.")
        await player.sees("owl won 10.")
        player.type("50")
        await player.sees("not played")
        await player.sees(f"You have 100 chips. How many {BET}")
        assert "unheard" not in player.output


async def test_a_lost_link_is_told_and_a_line_typed_meanwhile_is_dropped(casino):
    config = stacked("7C QH 8H 8D KS")
    await casino.start(config)
    async with typist(*fox(casino)) as player:
        await player.answers(BET, "30")
        await player.sees(CARD)
        await casino.stop()
        await player.answers("connection is lost", "hit")
        await player.sees("not played")
        await casino.start(config)
        await player.sees("connection is back")
        await player.answers(CARD, "no")
        await player.sees("130 chips")
        await casino.stop()
        await player.sees("connection is lost")
        await casino.start(config)
        await player.answers(AGAIN, "no")
        await player.ended()
        assert "lapsed" not in player.output


async def test_a_pipe_keeps_its_bet_until_the_tournament_starts_and_sees_the_podium(casino):
    await casino.start(stacked("TS 6H TH QH 9D 9C", tournament_rounds=3))
    async with typist(*fox(casino)) as player:
        player.type("/say ready\n100\nno")
        await player.sees("fox says: ready")
        owl = await casino.client("owl", "t")
        await owl.start_tournament()
        await bet(owl)
        await act(owl, "stand")
        for text in ("Round 1 of 3", "you are out of the tournament", "1st: owl, with 110", "2nd: fox"):
            await player.sees(text)
        player.end_input()
        await player.ended()
        assert player.output.endswith("You leave with 100 chips.\n")


async def test_a_full_table_is_watched_until_the_input_ends(casino):
    await casino.start("[tables.t]\nseats = 1")
    await casino.client("owl", "t")
    out = await transcript(*fox(casino), typed="10\n")
    assert_in_order(
        out, "That table is full, so you are watching.", "You get a seat as soon", "leave with 100 chips."
    )
    assert BET not in out


@unix
async def test_a_person_is_asked_for_a_password_unseen_a_table_and_before_giving_up_a_stake(casino):
    await casino.start("[tables.other]\n" + stacked("TS TD 6H 9C", "casino"), password="sesame")
    async with typist(casino.address, "--plain", terminal=True, program=CLIENT) as player:
        await player.answers("your name?", "fox")
        await player.answers("password?", "sesame")
        await player.answers("Which table?", "2")
        await player.answers(BET, "5")
        await player.answers(CARD, "q")
        await player.answers("stake of 5 stands", "no")
        await player.answers(CARD, "r")
        await player.answers("lose 2.5 chips?", "n")
        await player.answers(CARD, "r")
        await player.answers("lose 2.5 chips?", "y")
        await player.sees(AGAIN)
        assert player.echoed().split() == ["fox", "2", "5", "q", "no", "r", "n", "r", "y"]
        player.process.send_signal(signal.SIGINT)
        assert await player.ended() == 0
        assert player.output.endswith("You leave with 97.5 chips.\n")


@unix
async def test_a_person_can_chat_while_watching_or_waiting_and_is_told_of_a_kick_once(casino):
    await casino.start(stacked("5C 6H"))
    owl = await casino.client("owl", "t")
    async with typist(*fox(casino, "--watch"), terminal=True, program=CLIENT) as player:
        await player.answers("You are watching", "/say hello")
        assert (await next_of(owl, ev.Chat)).text == "hello"
        assert "fox" not in owl.view.seats
        player.type("/sit")
        await player.answers(BET, "10")
        await player.answers("Waiting for owl", "yes")
        await player.answers("your question will come", "/say hurry")
        assert (await next_of(owl, ev.Chat)).text == "hurry"
        await owl.unlock_host(casino.host_key)
        await owl.request(cmd.Kick("fox"))
        assert await player.ended() == 1
        assert player.output.count("removed you") == 1
        assert player.output.endswith("You leave with 100 chips.\n")


@pytest.mark.parametrize(
    ("args", "sentence"),
    [
        (["127.0.0.1:port"], "is not an address"),
        (["{closed}"], "Nothing answers at"),
        (["{open}", "--name", "OWL"], "is taken here"),
        (["{open}/nowhere"], "There is no table 'nowhere'"),
    ],
)
async def test_what_stops_a_visit_gets_one_line(casino, args, sentence):
    await casino.start()
    await casino.client("owl")
    places = {"open": casino.address, "closed": f"127.0.0.1:{free_port()}"}
    status, out, errors = await run(*(arg.format(**places) for arg in args))
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert sentence in errors


async def test_a_login_goes_to_a_new_address_only_after_a_yes(casino):
    await casino.start(stacked(""))
    await transcript(*fox(casino))
    async with Relay(casino.port) as moved:
        for attempts, typed in enumerate(("", "no\n", "10\n"), 1):
            with pytest.raises(ClientError, match="login"):
                await transcript(moved.address, "--name", "fox", typed=typed)
            assert moved.attempts == attempts
        out = await transcript(moved.address, "--name", "fox", typed="what\nyes\n")
        assert "this new address? (yes/no)" in out and moved.attempts == 5


@unix
async def test_a_person_can_replace_a_bet_until_the_deal(casino):
    await casino.start(stacked(""))
    owl = await casino.client("owl", "t")
    async with typist(*fox(casino), terminal=True) as player:
        await player.answers(BET, "10")
        await player.answers("You bet 10 chips. Waiting for owl", "25")
        await until(lambda: owl.view.seats["fox"].bet == 25 * CHIP)


@unix
async def test_a_doubled_line_stands_one_split_hand_and_not_both(casino, monkeypatch):
    monkeypatch.setattr(dialogue, "DOUBLED_SECONDS", 1000)
    await casino.start(stacked("8S TD 8H 9C 2D 3H", "casino"))
    async with typist(*fox(casino), terminal=True) as player:
        await player.answers(BET, "10")
        await player.answers(CARD, "p")
        await player.answers("Hand 1 of 2 has 10", "s\ns")
        await player.sees("taken only once")
        await player.sees("Hand 2 of 2 has 11")
    assert player.output.count("You stand") == 1


async def test_a_pipe_gives_up_on_a_server_that_stays_away(casino, monkeypatch):
    monkeypatch.setattr(front, "PIPE_PATIENCE", 0.1)
    await casino.start(stacked(""))
    async with typist(*fox(casino)) as player:
        await player.sees(BET)
        await casino.stop()
        with pytest.raises(SentAway, match="out of reach") as sent_away:
            await player.ended()
    assert sent_away.value.farewell == "You leave with 100 chips."


async def test_declining_a_new_game_keeps_a_player_who_can_play_elsewhere(casino):
    await casino.start(stacked("TS 6H 9D 9C KH", min_bet=50) + "[tables.low]")
    out = await transcript(*fox(casino), typed="80\nyes\nno\n/join low\n")
    assert_in_order(out, "a bet here.", "new game with 100 chips?", "table low", BET, "leave with 20 chips.")


@unix
async def test_six_others_moves_neither_repeat_the_question_nor_spoil_half_an_answer(casino):
    cards = "5S " * 7 + "9D " + "9H " * 7 + "TC " + "2C " * 5 + "KC"
    await casino.start(stacked(cards, "casino", turns="together", turn_seconds=10))
    friends = [await casino.client(name, "t") for name in ("ann", "bob", "cy", "di", "ed", "flo")]
    async with typist(*fox(casino), "--brief", terminal=True) as player:
        await player.answers("How many do you bet?", "10")
        for friend in friends:
            await bet(friend, 100 if friend.name == "flo" else 10)
        await player.sees("Take another card?")
        player.type("sta", end="")
        for friend in friends:
            await act(friend, "hit")
        await friends[0].react("😂")
        await player.sees("ann laughs.")
        assert player.output.partition("Take another card?")[2].splitlines()[1:] == ["ann laughs."]
        player.type("nd")
        await player.sees("Waiting for 5 players.")
    assert_in_order(player.output, "Round 1", "flo is all in!", "The dealer shows", "ann laughs.")
    assert_in_order(player.output, "flo draws K Clubs: 24, bust.\nflo busts, all in!\nYou stand on 14.")


@unix
async def test_a_watcher_is_told_the_bets_behind_and_can_back_and_react(casino):
    await casino.start(stacked("TS 9D TH 9C AS 9D KH 9C", "casino"))
    ann, bob = await casino.client("ann", "t"), await casino.client("bob")
    await bob.join("t", watch=True)
    await bob.back("ann", 5 * CHIP)
    await bet(ann)
    async with typist(*fox(casino), "--brief", "--watch", terminal=True) as player:
        await player.sees("/back NAME CHIPS")
        await player.answers("bob bets 5 chips behind ann.", "/back ann 20")
        await player.answers("will go on the next deal", "/react fire")
        assert (await next_of(ann, ev.Reaction)).name == "fox"
        await act(ann, "stand")
        await player.sees("You bet 20 chips behind ann.")
        await bet(ann)
        await player.sees("You have 130 chips.")
    assert_in_order(player.output, ": blackjack.\nBlackjack for ann!", "Bets behind: you won 30 on ann.")


@unix
async def test_a_watchers_bet_behind_does_not_ask_again_over_half_an_amount(casino):
    await casino.start(stacked("TS 9D TH 9C", "casino"))
    ann = await casino.client("ann")
    await ann.join("t", watch=True)
    async with typist(*fox(casino), terminal=True) as player:
        await player.sees(BET)
        player.type("1", end="")
        await ann.back("fox", 5 * CHIP)
        await player.answers("ann bets 5 chips behind you.", "2")
        await player.answers(CARD, "no")
        await player.sees("you won 12")
    assert player.output.count(BET) == 1
