"""From the command line to a login, with as few questions as can be."""

import pytest

from bj_client import ClientError
from bj_client.connection.address import parse_address
from bj_client.saved.home import Home, home_folder
from bj_client.session.entry.login import log_in
from bj_client.session.launch import Launch
from bj_protocol.errors import Refusal
from tests.client.impostor import Impostor
from tests.client.relay import Relay


class Person:
    """Gives these answers in order, and fails on a question too many."""

    def __init__(self, *answers):
        self.answers, self.asked = list(answers), []

    async def ask_text(self, question, *, default="", secret=False, problem=""):
        self.asked.append(f"{problem} {question}")
        return self.answers.pop(0)

    async def ask_yes_no(self, question):
        return await self.ask_text(question)


async def visit(address, person=None, **launch):
    client = await log_in(Launch(parse_address(address), **launch), Home(home_folder()), person or Person())
    await client.close()
    return client.name


async def test_a_name_is_asked_for_once(casino):
    await casino.start()
    assert await visit(casino.address, Person("ann")) == await visit(casino.address) == "ann"


async def test_the_first_name_given_is_kept_and_a_second_does_not_replace_it(casino):
    await casino.start()
    await visit(casino.address, name="ann")
    await visit(casino.address, name="bob")
    assert await visit(casino.address, interactive=False) == "ann"


async def test_piped_input_takes_the_login_name(casino, monkeypatch):
    await casino.start()
    monkeypatch.setattr("getpass.getuser", lambda: "a-very-long-login-name")
    assert await visit(casino.address, interactive=False) == "a-very-long-logi"


async def test_a_bad_or_taken_name_and_a_wrong_password_are_asked_again_with_the_reason(casino):
    await casino.start(password="sesame")
    await casino.client("bob", password="sesame")
    person = Person("dealer", "wrong", "bob", "sesame", "ann")
    assert await visit(casino.address, person) == "ann"
    assert ["dealer's" in person.asked[2], "not the password" in person.asked[3]] == [True, True]
    assert "taken" in person.asked[4]


async def test_a_missing_password_names_its_flag_when_nobody_can_be_asked(casino):
    await casino.start(password="sesame")
    with pytest.raises(ClientError, match="--password"):
        await visit(casino.address, name="ann", interactive=False)


async def test_the_token_is_saved_before_it_is_sent():
    async with Impostor() as server:
        server.refuse_hello = Refusal("server_fault", "No.")
        with pytest.raises(ClientError):
            await visit(server.address, name="ann")
    assert Home(home_folder()).logins.find("impostor", "ann").token == server.commands[0].token


async def test_a_token_that_cannot_be_saved_is_not_sent():
    home_folder().write_text("a file is in the way")
    async with Impostor() as server:
        with pytest.raises(ClientError, match="Cannot save"):
            await visit(server.address, name="ann")
    assert server.commands == []


async def test_a_server_that_wants_a_password_it_did_not_ask_for_is_not_tried_for_ever():
    async with Impostor() as server:
        server.refuse_hello = Refusal("password_needed", "Again.")
        with pytest.raises(ClientError):
            await visit(server.address, name="ann", password="meant for another server")
    assert [hello.password for hello in server.commands] == [None]


async def test_a_known_token_goes_to_a_new_address_only_after_a_yes():
    async with Impostor() as server, Relay(parse_address(server.address).port) as moved:
        await visit(server.address, name="ann")
        with pytest.raises(ClientError, match="not sent"):
            await visit(moved.address, Person(False), name="ann")
        assert len(server.commands) == 1
        await visit(moved.address, Person(True), name="ann")
        await visit(moved.address, name="ann")
    assert [hello.token for hello in server.commands] == [server.commands[0].token] * 3


async def test_each_server_gets_a_token_of_its_own():
    async with Impostor() as server:
        await visit(server.address, name="ann")
        server.server_id = "another"
        await visit(server.address, name="ann")
    assert len({hello.token for hello in server.commands}) == 2


async def test_solo_play_never_asks_about_addresses(casino):
    await casino.start()
    await visit(casino.address, name="ann", solo=True)
    async with Relay(casino.port) as moved:
        assert await visit(moved.address, name="ann", solo=True) == "ann"
