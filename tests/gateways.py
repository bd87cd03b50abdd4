"""The web gateway in the test's own loop, which spares each of the page's tests a process."""

import asyncio

from bj_client.connection.address import parse_address
from bj_client.gateways.web import __main__ as web_command
from bj_client.gateways.web import gateway
from bj_server.net.gateway import Gateway


class GatewayInLoop(Gateway):
    """The server reaches it over loopback as ever. The SSH gateway remains a process."""

    async def _run(self, arguments):
        module, *flags = arguments
        if module != web_command.__package__:
            return await super()._run(arguments)
        options = web_command.main.make_context(module, flags).params
        # The server fetches the page's files anew from each child.
        self.child = object()
        async with gateway.serving(parse_address(options["server"]), options["card_seconds"]) as port:
            self._set_answer(port)
            return await asyncio.Future()
