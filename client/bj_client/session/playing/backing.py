"""The player's bet behind. One that is chosen while cards are out is held here until bets open."""

from dataclasses import dataclass

from bj_client.happenings import Happening
from bj_client.present.answers import name_meant, tidy, wrong
from bj_client.present.bets import behind
from bj_client.present.bets.amounts import Stakes
from bj_client.present.bets.behind import Wish
from bj_client.present.news import News, Tone
from bj_client.present.pages.backing import backing
from bj_client.present.words.behind import not_placed, waiting_text
from bj_client.session.commands import slash
from bj_client.session.going.tables import table_of
from bj_client.session.part import Part
from bj_client.session.tasks import Work
from bj_protocol import events as ev
from bj_protocol.chips import count_chips
from bj_protocol.errors import Refusal
from bj_protocol.view import Phase, View


@dataclass
class Backing(Part):
    #: The wish that has yet to be sent. The presenter's stays on show until its bet is on the felt.
    _held: Wish | None = None
    #: Why it was refused. That would give the round's result away, so it is told once that has been shown.
    _refused: News | None = None

    def offer(self, name: str | None) -> None:
        """Show a seat's cards, and what can be staked behind it; with no `name`, whom there is to back."""
        view, me = self.presenter.view or table_of(self.client), self.client.name
        if name is None and (why := behind.obstacle(view, me)):
            raise wrong(why)
        if not (others := view.seats.keys() - {me}) or name not in (None, *others):
            raise wrong("You can bet behind only someone else's seat.")
        bet = None if view.cards_are_out else view.behind_of(me)
        own = self.presenter.wish or (Wish(bet.name, bet.amount) if bet else None)
        self.front.show(backing(view, me, name, self._stakes(), own, self.presenter.muted))

    @slash("back", "[NAME CHIPS|again|off]", "Bet behind a friend's next hand: /back ann 10")
    def _back(self, rest: str) -> News | Work | None:
        view, me = table_of(self.client), self.client.name
        if tidy(rest) in behind.OFF_WORDS:
            return self._take_back()
        if tidy(rest) == "again" and not name_meant(rest, view.seats):
            if not (last := self.presenter.last_behind):
                raise wrong("You have no earlier bet behind to repeat here.")
            rest = f"{last.name} {count_chips(last.amount)}"
        if (name := name_meant(rest, view.seats)) or not rest:
            self.offer(name)
            return None
        if why := behind.obstacle(view, me):
            raise wrong(why)
        wish = behind.read_wish(rest, view, me, self._stakes())
        if not wish.amount:
            return self._take_back()
        wish = self._hold(wish, view)
        return self._send() if view.phase == Phase.BETTING else News(waiting_text(wish), Tone.ON_FELT)

    def hear(self, event: Happening) -> None:
        """The deal does not wait, so a held bet goes as soon as bets open, and not once that is shown."""
        if isinstance(event, ev.Betting) and self._held:
            self.tasks.do(self._send())

    def follow(self, event: Happening) -> None:
        if self._refused and isinstance(event, ev.Betting | ev.Snapshot | ev.Left):
            self.front.tell(self._refused)
            self._refused, self.presenter.wish = None, self._held
        wish = self.presenter.wish
        if isinstance(event, ev.BehindPlaced) and event.bet.backer == self.client.name:
            self.presenter.wish = self._held
        elif wish and isinstance(event, ev.Snapshot | ev.Left | ev.TournamentEnded):
            self._held = self.presenter.wish = None
            self.tasks.do(self.resume(wish))

    async def resume(self, wish: Wish) -> News | None:
        """Go on with a wish from before the connection was lost, or say that it came to nothing."""
        view, me = self.client.view, self.client.name
        if view and view.table == wish.table and not behind.obstacle(view, me):
            if _next_deal(view) == wish.round:
                self._hold(wish, view)
                return await self._send() if view.phase == Phase.BETTING else None
            if view.round == wish.round and view.behind_of(me):
                return None
        # It may have been placed, and settled, just as the connection went.
        for record in (past.record for past in (await self.client.history(behind=True)).rounds):
            is_that_deal = (record.table, record.round) == (wish.table, wish.round)
            if is_that_deal and any(bet.backer == me for bet in record.behind):
                return None
        return News(not_placed(wish))

    def _hold(self, wish: Wish, view: View) -> Wish:
        self._held = self.presenter.wish = wish = wish._replace(table=view.table, round=_next_deal(view))
        return wish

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
            await self.client.back(wish.name, wish.amount)
        except Refusal as refusal:
            view = self.client.view
            # If the connection has gone, the wish is taken up again when that is back.
            if self.presenter.wish is not wish or refusal.code == "offline":
                return None
            if refusal.code == "not_betting" and view and not behind.obstacle(view, self.client.name):
                # The deal came first.
                wish = self._hold(wish, view)
                return await self._send() if view.phase == Phase.BETTING else News(waiting_text(wish))
            why = f"{not_placed(wish)} {refusal.message}"
            if (shown := self.presenter.view) and view and shown.round < view.round:
                self._refused = News(why)
                return None
            self.presenter.wish = None
            raise Refusal(refusal.code, why) from None
        return None


def _next_deal(view: View) -> int:
    return view.round + (view.phase != Phase.BETTING)
