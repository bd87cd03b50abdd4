"""Which link to give a friend."""

from msgspec.structs import replace

from bj_client.client import Client
from bj_client.connection.address import Address, parse_address
from bj_client.errors import ClientError
from bj_client.present.pages import people
from bj_client.present.pages.blocks import Page
from bj_client.session.login import Launch
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol import links
from bj_protocol.errors import Refusal


async def invitation(client: Client, launch: Launch) -> Page:
    invite = await friends_link(client, launch)
    only_here = parse_address(invite.link).is_loopback and not invite.public
    table = client.view.table if client.view else client.house.main_table
    return people.invitation(replace(invite, link=links.to_table(invite.link, table)), only_here=only_here)


async def friends_link(client: Client, launch: Launch) -> ev.Invite:
    if launch.solo:
        raise Refusal("solo", "A solo game is yours alone. To play with friends, run bj-server.")
    return best_link(await _ask_server(client), launch.came_by or client.address)


def best_link(invite: ev.Invite | None, own: Address) -> ev.Invite:
    """The server's public link, or else the way that this player came, if others can. It names no table."""
    if not (own.is_loopback or (invite and (invite.public or invite.pending))):
        invite = replace(invite or ev.Invite("", no_web=True), link=own.link, public=not own.is_private)
    if invite is None:
        raise Refusal(
            "upgrade_needed", "This server is too old to give its link. Send the one that it printed."
        )
    try:
        return replace(invite, link=parse_address(invite.link)._replace(table=None).link)
    except ClientError:
        raise Refusal("bad_answer", "The server's link makes no sense. Tell the host.") from None


async def _ask_server(client: Client) -> ev.Invite | None:
    """The server's own invitation, or None from a release that has none."""
    try:
        answer = await client.request(cmd.GetInvite())
    except Refusal as refusal:
        if refusal.code == "bad_command":
            return None
        raise
    return answer if isinstance(answer, ev.Invite) else None
