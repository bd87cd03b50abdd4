"""Which link to give a friend."""

from msgspec.structs import replace

from bj_client.client import Client
from bj_client.connection.address import Address, parse_address
from bj_client.errors import ClientError
from bj_client.present.pages import people
from bj_client.present.pages.blocks import Page
from bj_client.session.launch import Launch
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
    return best_link(await client.invite(), launch.came_by or client.address)


def best_link(invite: ev.Invite, own: Address) -> ev.Invite:
    """The server's public link, or else the way that this player came, if others can. It names no table."""
    if not (own.is_loopback or invite.public or invite.pending):
        invite = replace(invite, link=own.link, public=not own.is_private)
    try:
        return replace(invite, link=parse_address(invite.link)._replace(table=None).link)
    except ClientError:
        raise Refusal("bad_answer", "The server's link makes no sense. Tell the host.") from None
