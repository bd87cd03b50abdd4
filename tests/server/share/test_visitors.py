"""Who gets in through a tunnel, and what limits and bans make of them."""

import pytest
from click.testing import CliRunner
from websockets.exceptions import InvalidStatus

from bj_client import Client, ClientError
from bj_server.cli import main
from bj_server.config.settings import Share
from bj_server.net import machine
from bj_server.net.quotas import GUESS_SECONDS, UNKNOWN_SHARES
from tests.page_socket import PageSocket
from tests.servers import ServerProcess, get, until


async def shared(casino, config="", **setup):
    casino.links.clear()
    await casino.start(config, share=Share(look=0.02, settle=0), **setup)
    return (await until(lambda: casino.links))[0]


async def as_host(casino, command, **fields):
    host = await casino.wire("ann", password=casino.setup.password)
    await host.do("host", key=casino.host_key)
    return (await host.do(command, **fields))["text"]


async def test_only_paths_under_the_key_are_served(casino, cloudflared):
    key = (await shared(casino)).split("/")[3]
    for path in ("/", "/healthz", f"/{key[:-1]}/", f"/{key}x/", f"/?/{key}/", "/page/0/main.js"):
        assert (await get(cloudflared, path)).status == 404, path
    assert (await get(cloudflared, f"/{key}/", Host="tunnel-0.test")).status == 200
    assert (await get(cloudflared, f"/{key}")).headers["Location"] == f"{key}/"
    with pytest.raises(ClientError, match="cut short, or no longer in use"):
        await Client(f"ws://127.0.0.1:{cloudflared.port}/", "fox").connect()
    with pytest.raises(InvalidStatus, match="403"):
        await PageSocket.dial(f"127.0.0.1:{cloudflared.port}/{key}", origin="https://other.test")


async def test_the_key_lasts_until_the_host_asks_for_a_new_link(casino, cloudflared):
    old = await shared(casino)
    await casino.crash()
    assert (await shared(casino)).split("/")[3] == old.split("/")[3]
    fox = await cloudflared.wire(old)
    await fox.hello("fox")
    await as_host(casino, "new_link")
    new = (await fox.do("get_invite"))["link"]
    assert casino.links[-1] == new
    assert any("The link has changed" in event.get("text", "") for event in fox.heard)
    with pytest.raises(InvalidStatus, match="404"):
        await cloudflared.wire(old)
    await casino.crash()
    await shared(casino)
    await cloudflared.wire(new)


async def test_the_last_forwarded_address_is_the_visitors_in_a_terminal_or_a_page(casino, cloudflared):
    link = await shared(casino)
    await (await cloudflared.wire(link, "127.0.0.1, 192.0.2.1")).hello("fox")
    origin = f"http://127.0.0.1:{cloudflared.port}"
    page = await PageSocket.dial(cloudflared.end_of(link), "10.0.0.9, 192.0.2.2", origin=origin)
    await page.hello("owl")
    assert casino.parts.players["owl"].account.by_tunnel
    for name, address in (("fox", "192.0.2.1"), ("owl", "192.0.2.2")):
        assert address in await as_host(casino, "ban", name=name)
        assert await (await cloudflared.wire(link, address)).refused("hello", name="wolf") == "banned"
    await page.close()


@pytest.mark.parametrize("claimed", [None, "127.0.0.1", "nonsense"])
async def test_unknown_addresses_are_limited_together_and_banned_by_name(casino, cloudflared, claimed):
    link = await shared(casino, "[limits]\nconnections_per_address = 1\nnew_accounts_per_address = 1")
    wires = [await cloudflared.wire(link, claimed) for _ in range(UNKNOWN_SHARES)]
    with pytest.raises(InvalidStatus, match="429"):
        await cloudflared.wire(link, claimed)
    for number, wire in enumerate(wires):
        await wire.hello(f"friend{number}")
    assert await as_host(casino, "ban", name="friend0") == "friend0 is banned."
    await wires[0].link.wait_closed()
    late = await cloudflared.wire(link, claimed)
    assert await late.refused("hello", name="wolf") == "too_many_accounts"
    await late.hello("friend1")


async def test_from_unknown_addresses_each_guess_waits_alike_whatever_others_guessed(
    casino, cloudflared, clock
):
    link = await shared(casino, password="sesame", clock=clock)
    assert "sesame" not in link
    for _ in range(3):
        wire = await cloudflared.wire(link)
        assert await wire.refused("hello", name="wolf", password="no") == "wrong_password"
    await (await cloudflared.wire(link)).hello("fox", password="sesame")
    assert clock.waits == [GUESS_SECONDS] * 4


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--share --share-via me@den.test", "not both"),
        ("--share --public-url https://den.test", "leave --public-url out"),
        ("--share-via me@-oProxyCommand=x", "USER@HOST"),
        ("--share-via me@den.test:99999", "USER@HOST"),
        ("--public-url den.test", "in full"),
        ("--public-url https://den.test", "trusted_proxies"),
    ],
)
def test_flags_that_cannot_work_say_why(tmp_path, monkeypatch, flags, told):
    monkeypatch.setenv("PATH", "")
    result = CliRunner().invoke(main, ["--host", "127.0.0.1", "--data", tmp_path, *flags.split()])
    assert result.exit_code == 2 and told in result.output


def test_a_public_url_leads_the_invitation_and_warns_of_strangers(tmp_path):
    config = 'trusted_proxies = ["127.0.0.1"]'
    with ServerProcess(tmp_path / "data", config, "--public-url", " HTTPS://Den.test/bj") as server:
        output = "".join(server.output)
    assert (
        "    https://den.test/bj/#party\nOr, for a terminal:\n    bj-client https://den.test/bj/\n" in output
    )
    assert "Anyone who finds https://den.test/bj/ can join" in output


async def test_the_key_opens_with_a_sentences_punctuation_after_it(casino, cloudflared):
    key = (await shared(casino)).split("/")[3]
    for end in ("/,", "/index.html"):
        assert b"<title>" in (await get(cloudflared, f"/{key}{end}")).body
    for end in (".", "%E2%80%9D)"):
        assert (await get(cloudflared, f"/{key}{end}")).headers["Location"] == f"{key}/"
    assert (await get(cloudflared, f"/{key[:-1]}.")).status == 404
    for end in (".", "/,", "/#casino)."):
        async with Client(f"http://127.0.0.1:{cloudflared.port}/{key}{end}", f"fox{len(end)}") as fox:
            await fox.join(fox.address.table or "casino")
            assert fox.view.table == "casino"


async def test_a_television_is_sent_no_newer_link_than_it_came_by_until_the_host_says(casino, cloudflared):
    old = await shared(casino)
    tv, at_the_door = await cloudflared.wire(old), await cloudflared.wire(old)
    await tv.do("spectate")
    assert (await tv.do("get_invite"))["link"] == old
    await as_host(casino, "new_link")
    assert (await tv.do("get_invite"))["link"] == ""
    assert await at_the_door.refused("spectate") == "wrong_link"
    await as_host(casino, "link_televisions")
    assert (await tv.do("get_invite"))["link"] == casino.links[-1] != old


async def test_beside_a_tunnel_the_televisions_link_is_the_short_one_at_home(
    casino, cloudflared, monkeypatch
):
    monkeypatch.setattr(machine, "addresses_for_friends", lambda host: ["192.168.1.20"])
    link = await shared(casino)
    async with Client(casino.address, "Ann") as ann:
        invite = await ann.invite()
    assert (invite.link, invite.home) == (link, f"http://192.168.1.20:{casino.port}/")
