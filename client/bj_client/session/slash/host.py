"""The commands that the host key unlocks."""

from collections.abc import Callable

from bj_client.client import Client
from bj_client.present.bets.amounts import read_chips
from bj_client.present.words.news import News
from bj_client.session.commands import misuse, slash
from bj_client.session.tables import table_of
from bj_protocol import commands as cmd
from bj_protocol import events as ev


def _grant(client: Client, rest: str) -> cmd.Command:
    name, _, chips = rest.rpartition(" ")
    if not name:
        raise misuse("grant")
    return cmd.Grant(name, read_chips(chips))


def _admit(client: Client, rest: str) -> cmd.Command:
    """A name may have spaces, so its last word is a code only where some device has asked with it."""
    name, _, code = rest.rpartition(" ")
    return cmd.Admit(name, code) if name and code.upper() in client.knock_codes else cmd.Admit(rest)


def _new_night(client: Client, rest: str) -> cmd.Command:
    if rest.lower() not in ("", "equal"):
        raise misuse("new-night")
    return cmd.NewNight(equal_chips=bool(rest))


def _host_slash(
    name: str, usage: str, help: str, make: Callable[[Client, str], cmd.Command], group: str = "host"
) -> None:
    @slash(name, usage, help, group)
    async def run(client: Client, rest: str) -> News | None:
        answer = await client.request(make(client, rest))
        return News(answer.text) if isinstance(answer, ev.Notice) else None


_host_slash("admit", "NAME [CODE]", "Let in a friend who asks for their name", _admit)
_host_slash("kick", "NAME", "Disconnect someone", lambda _, name: cmd.Kick(name))
_host_slash("ban", "NAME", "Keep a name and its address out", lambda _, name: cmd.Ban(name))
_host_slash("unban", "NAME", "Let them back in", lambda _, name: cmd.Unban(name))
_host_slash("grant", "NAME CHIPS", "Give chips, outside the standings", _grant)
_host_slash(
    "close",
    "[TABLE]",
    "Close an empty table of yours; as the host, any",
    lambda c, t: cmd.CloseTable(t or table_of(c).table),
    "everyone",
)
_host_slash("gather", "[TABLE]", "Call everyone to a table", lambda c, t: cmd.Gather(t or table_of(c).table))
_host_slash("skip", "NAME", "End someone's clock now", lambda _, name: cmd.Skip(name))
_host_slash("announce", "TEXT", "Tell everyone on the server", lambda _, text: cmd.Announce(text))
_host_slash("pause", "", "Stop every table's clocks", lambda *_: cmd.Pause())
_host_slash("resume", "", "Start them again", lambda *_: cmd.Resume())
_host_slash("new-night", "[equal]", "Fresh standings, and if asked equal chips", _new_night)
_host_slash(
    "reset-login", "NAME", "Let a friend who lost their login back in", lambda _, n: cmd.ResetLogin(n)
)
_host_slash(
    "new-link", "", "Change a shared link, so that the old one lets nobody in", lambda *_: cmd.NewLink()
)
