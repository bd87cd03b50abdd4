"""The player's bet behind. One that is chosen while cards are out is held here until bets open."""

from dataclasses import dataclass

from bj_client.client import Client
from bj_client.happenings import Happening, LinkLost
from bj_client.present.answers import tidy, wrong
from bj_client.present.bets import behind
from bj_client.present.bets.amounts import Stakes
from bj_client.present.bets.behind import Wish
from bj_client.present.pages.backing import backing
from bj_client.present.presenter import Presenter
from bj_client.present.words.behind import waiting_text
from bj_client.present.words.news import News, Tone
from bj_client.session.commands import slash
from bj_client.session.front import Front
from bj_client.session.tables import table_of
from bj_client.session.tasks import Tasks, Work
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.view import Phase


@dataclass
class Backing:
    front: Front
    client: Client
    tasks: Tasks
    presenter: Presenter
    #: The wish that has yet to be sent. The presenter's stays on show until its bet is on the felt.
    _held: Wish | None = None

    def offer(self, name: str | None) -> None:
        """Show what can be staked behind a seat; with no `name`, whom there is to back."""
        view, me = self.presenter.view or table_of(self.client), self.client.name
        if why := behind.obstacle(view, me):
            raise wrong(why)
        if not (others := behind.may_back(view, me)) or name not in (None, *others):
            raise wrong("You can bet behind only someone else's seat.")
        bet = None if view.cards_are_out else view.behind_of(me)
        own = self.presenter.wish or (Wish(bet.name, bet.amount) if bet else None)
        self.front.show(backing(view, me, name, self._stakes(), own))

    @slash("back", "[NAME CHIPS|off]", "Bet behind a friend's next hand: /back ann 10")
    def _back(self, rest: str) -> News | Work | None:
        view, me = table_of(self.client), self.client.name
        if tidy(rest) in behind.OFF_WORDS:
            return self._take_back()
        if (name := behind.seat_named(rest, view)) or not rest:
            self.offer(name)
            return None
        if why := behind.obstacle(view, me):
            raise wrong(why)
        wish = behind.read_wish(rest, view, me, self._stakes())
        if not wish.amount:
            return self._take_back()
        self._held = self.presenter.wish = wish
        return self._send() if view.phase == Phase.BETTING else News(waiting_text(wish), Tone.ON_FELT)

    def hear(self, event: Happening) -> None:
        """The deal does not wait, so a held bet goes as soon as bets open, and not once that is shown."""
        if isinstance(event, ev.Betting) and self._held:
            self.tasks.do(self._send(), "/back")

    def follow(self, event: Happening) -> None:
        wish = self.presenter.wish
        if isinstance(event, ev.BehindPlaced) and event.bet.backer == self.client.name:
            self.presenter.wish = self._held
        elif wish and isinstance(event, ev.Snapshot | ev.Left | ev.TournamentEnded | LinkLost):
            if self._held:
                self.front.tell(News(f"Your bet behind {wish.name} was not placed."))
            self._held = self.presenter.wish = None

    def _stakes(self) -> Stakes:
        """These go by the table as shown, or the player's chips would give its result away."""
        view, seat = self.presenter.view or table_of(self.client), self.presenter.seat
        return behind.stakes_for(view, self.client.name, seat.balance if seat else self.presenter.own_chips)

    def _take_back(self) -> News | Work:
        view, held = table_of(self.client), self._held
        self._held = self.presenter.wish = None
        bet = view.behind_of(self.client.name)
        if bet and not view.cards_are_out:
            return self.client.back(bet.name, 0)
        if held:
            return News(f"Your bet behind {held.name} will not be placed.", Tone.PASSING)
        raise wrong("Cards are out, so your bet behind stands." if bet else "You have no bet behind.")

    async def _send(self) -> News | None:
        wish, self._held = self._held, None
        if wish is None:
            return None
        try:
            await self.client.back(*wish)
        except Refusal as refusal:
            if self.presenter.wish is not wish:
                return None
            view = self.client.view
            if refusal.code == "not_betting" and view and not behind.obstacle(view, self.client.name):
                # The deal came first.
                self._held = wish
                return await self._send() if view.phase == Phase.BETTING else News(waiting_text(wish))
            self.presenter.wish = None
            raise Refusal(
                refusal.code, f"Your bet behind {wish.name} was not placed. {refusal.message}"
            ) from None
        return None
