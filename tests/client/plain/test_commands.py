"""Slash commands that no other test types."""

from tests.client.plain.typist import typist
from tests.servers import stacked, until


async def test_a_host_counts_the_televisions_and_evens_the_chips(casino):
    await casino.start(stacked(""))
    bob = await casino.client("Bob")
    async with typist(casino.address, "--name", "Ann", terminal=True) as ann:
        for line, told in (
            (f"/host {casino.host_key}", "host"),
            ("/televisions", "0 televisions are connected."),
            ("/televisions on", "/televisions [link|off]"),
            ("/new-night level", "/new-night [equal]"),
            ("/grant Bob 5", "is given 5"),
            ("/mute bob", "is muted"),
            ("/unmute Bob", "Bob is no longer muted."),
            ("/unmute Bob", "Bob is not muted."),
        ):
            ann.type(line)
            await ann.sees(told)
        await until(lambda: bob.balance == 10500)
        ann.type("/new-night equal")
        await until(lambda: bob.balance == 10000)
