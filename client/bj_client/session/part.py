"""What every part of a session works with."""

from dataclasses import dataclass

from bj_client.client import Client
from bj_client.present.news import News
from bj_client.present.presenter import Presenter
from bj_client.saved.home import Home
from bj_client.session.confirmations import Confirmations
from bj_client.session.front import Front
from bj_client.session.launch import Launch
from bj_client.session.tasks import Tasks
from bj_protocol.commands import Command
from bj_protocol.events import Notice


@dataclass
class Part:
    front: Front
    client: Client
    tasks: Tasks
    presenter: Presenter
    confirmations: Confirmations
    launch: Launch
    home: Home

    async def news_from(self, command: Command) -> News | None:
        """Send it, and return the server's sentence on what it did."""
        answer = await self.client.request(command)
        return News(answer.text) if isinstance(answer, Notice) else None
