"""A PIN: who it lets in, and how few guesses it allows."""

import asyncio
import hashlib
import threading

import pytest

from bj_client import ClientError
from bj_protocol.commands import ResetLogin
from bj_protocol.errors import Refusal
from bj_protocol.text import clean, clean_so_far, even_pin
from bj_server.accounts import bank, pins
from bj_server.store.database import FILE_NAME


@pytest.fixture
async def fox(casino, clock):
    await casino.start(clock=clock)
    fox = await casino.client("fox")
    await fox.set_pin("café 42")
    await fox.close()


async def outcome(casino, token="a-new-device", **options):
    try:
        await (await casino.client("fox", token=token, **options)).close()
    except ClientError as error:
        return error.code + " with a PIN" * error.has_pin
    return "in"


async def test_the_right_pin_adds_a_token_for_good_and_is_not_stored(casino, clock, fox):
    assert await outcome(casino) == "name_taken with a PIN"
    assert await outcome(casino, pin="cafe 42") == "wrong_pin"
    assert await outcome(casino, pin=" cafe\u0301 ４２\n") == "in"
    await casino.crash()
    assert "café 42".encode() not in (casino.data / FILE_NAME).read_bytes()
    await casino.start(clock=clock)
    assert [await outcome(casino, token) for token in ("a-new-device", "token-of-fox")] == ["in", "in"]


async def test_a_name_with_no_pin_is_just_taken(casino):
    await casino.start()
    fox = await casino.client("fox")
    for pin in ("123", "  12  ", "x" * 65):
        with pytest.raises(Refusal, match="4 to 64"):
            await fox.set_pin(pin)
    assert await outcome(casino, pin="1234") == "name_taken"


async def test_five_wrong_guesses_lock_it_for_longer_each_time_across_restarts(casino, clock, fox):
    for minutes in (15, 30, 60):
        for guess in range(5):
            assert await outcome(casino, pin=f"000{guess}") == "wrong_pin"
            if guess in (2, 4):
                await casino.crash()
                await casino.start(clock=clock)
        clock.stand_still(60 * minutes - 5)
        assert await outcome(casino, pin="café 42") == "pin_locked"
        assert await outcome(casino, "token-of-fox") == "in"
        clock.stand_still(10)
    assert await outcome(casino, pin="café 42") == "in"
    assert casino.parts.bank.named("fox").pin.guesses == 0


async def test_guesses_made_at_once_are_counted_before_any_is_hashed_off_the_loop(casino, fox, monkeypatch):
    threads, scrypt = [], hashlib.scrypt

    def noting(*args, **options):
        threads.append(threading.current_thread())
        return scrypt(*args, **options)

    monkeypatch.setattr(hashlib, "scrypt", noting)
    codes = await asyncio.gather(*(outcome(casino, pin=f"{guess:04}") for guess in range(20)))
    assert (codes.count("wrong_pin"), codes.count("pin_locked"), len(threads)) == (5, 15, 5)
    assert threading.main_thread() not in threads


async def test_a_reset_ends_the_old_tokens_and_the_pin(casino, fox):
    assert await outcome(casino, pin="café 42") == "in"
    host = await casino.client("ann")
    await host.unlock_host(casino.host_key)
    await host.request(ResetLogin("fox"))
    for token in ("token-of-fox", "a-new-device", "a-stranger"):
        assert await outcome(casino, token, pin="café 42") == "name_taken"


async def test_a_pin_makes_a_guest_a_regular(casino):
    await casino.start()
    guest = await casino.client("fox", token=None)
    await guest.set_pin("1234")
    await guest.close()
    await casino.start()
    assert [await outcome(casino, None), await outcome(casino, None, pin="1234")] == [
        "name_taken with a PIN",
        "in",
    ]


async def test_the_token_that_was_used_longest_ago_makes_room(casino, fox, monkeypatch):
    monkeypatch.setattr(bank, "MOST_TOKENS", 2)
    for token in ("phone", "tablet", "phone", "laptop"):
        await outcome(casino, token, pin="café 42")
    assert [await outcome(casino, token) == "in" for token in ("phone", "tablet", "laptop")] == [
        True,
        False,
        True,
    ]


@pytest.mark.parametrize("typed", ["12\t\t34", "12\u200b34", "it’s me"])
@pytest.mark.parametrize("set_as", [str, clean])
async def test_a_pin_logs_in_as_it_was_set_whichever_front_end_cleans_it(casino, typed, set_as):
    await casino.start()
    await (await casino.client("fox")).set_pin(set_as(typed))
    for number, given in enumerate([typed, clean(typed), clean_so_far(typed), typed.replace("’", "'")]):
        assert await outcome(casino, f"device-{number}", pin=given) == "in"
    assert await outcome(casino, pin=f"{typed}5") == "wrong_pin"


@pytest.mark.parametrize("typed", ["12\t34", "12\u200b34", "it’s  me"])
async def test_a_pin_that_was_stored_as_it_was_typed_still_works(casino, monkeypatch, typed):
    await casino.start()
    monkeypatch.setattr(pins, "check_pin", even_pin)
    await (await casino.client("fox")).set_pin(typed)
    assert await outcome(casino, pin=typed) == "in"
