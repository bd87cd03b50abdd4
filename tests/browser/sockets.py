"""A page's socket, on a network that a test can silence or take down."""


class QuietSocket:
    def __init__(self):
        #: While it is false, every new socket is closed at once.
        self.up = True
        self._open = []
        self._sends = self._hears = True

    @classmethod
    async def under(cls, tab):
        """It carries the sockets of every tab on that device."""
        socket = cls()
        await tab.page.context.route_web_socket("**/socket", socket._route)
        return socket

    @classmethod
    async def player(cls, devices, casino, name, table="t"):
        """A tab that has logged in, and its socket."""
        socket = cls()
        return await devices.player(casino, name, table, carry_sockets=socket._route), socket

    def go_quiet(self, *, still_sends=False):
        """The open socket stays open, and brings nothing more."""
        self._sends, self._hears = still_sends, False

    async def drop(self, *, for_now=False):
        """The page learns that its socket has gone."""
        self.up, ends, self._open = not for_now, self._open, []
        self._sends = self._hears = True
        for end in ends:
            await end.close()

    async def _route(self, page):
        if not self.up:
            await page.close()
            return
        server = page.connect_to_server()
        self._open += page, server
        page.on_message(lambda message: self._sends and server.send(message))
        server.on_message(lambda message: self._hears and page.send(message))
