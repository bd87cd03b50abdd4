"""The questions that a format answers, with the answers of open play, where people come and go at will."""

from collections.abc import Callable, Mapping, Sequence

from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_protocol.pace import ending_cards
from bj_protocol.view import Seat, View
from bj_server.game.purse import Bank, OwnChips, Purse


class Format:
    purse_kind: type[Purse] = OwnChips
    #: What it is called in a sentence.
    noun = ""
    #: Its rules and its length cannot be chosen.
    has_own_game = False
    #: A host runs it: its call does not lapse, nothing starts it by itself, and they can call it off.
    is_hosted = False
    #: No amount is told until bets close.
    seals_bets = False

    def __init__(self, view: View, bank: Bank, emit: Callable[[ev.TableEvent], None]) -> None:
        self.purse = self.purse_kind(view, bank)
        self._view, self._bank, self._emit = view, bank, emit

    # Beginning and ending

    @property
    def invitation(self) -> str:
        """What people elsewhere may be invited to, while it waits for company."""
        return ""

    def start(self, number: int) -> None:
        raise Refusal("no_tournament", "This is not a tournament table. Open one from the lobby.")

    @property
    def why_no_bets(self) -> str | None:
        """Why no round can open yet."""
        return None

    def is_over(self, *, closing: bool) -> bool:
        """It is asked while nothing is at stake."""
        return False

    def end(self) -> None:
        """It is called once `is_over`, when the shoe has been revealed."""

    def call_off(self) -> bool:
        """Returns whether `is_over` now, if its round is called off too."""
        return False

    def waits_for_people(self, present: Mapping[str, bool]) -> bool:
        """Whether the clocks stand, and no hand is dealt. `present` is by name, and true for a bot."""
        return False

    # Seats

    @property
    def takes_latecomers(self) -> bool:
        return True

    @property
    def waits_after_restart(self) -> bool:
        """Even those whose connections had gone before the server did get a moment to come back."""
        return False

    def holds_for_good(self, seat: Seat) -> bool:
        """Whether it waits for its player however long their connection is down."""
        return False

    @property
    def keeps_seats(self) -> bool:
        """Nobody gives a seat up or gets one from the line, and the settings stand, until it is over."""
        return False

    def check_newcomer(self, name: str) -> None:
        """Refuse a seat to someone who has none."""

    def check_backer(self, name: str) -> None:
        """Refuse someone a bet behind."""

    def knock_out(self) -> list[Seat]:
        """The seats that are lost by the round just played."""
        return []

    @property
    def owed_a_seat(self) -> Sequence[str]:
        """Those who get a seat without asking, if they are here and there is room."""
        return ()

    def note_seated(self, name: str) -> None:
        """They have been given a seat."""

    # Rounds

    @property
    def deals_everyone_in(self) -> bool:
        """The clocks always run, nobody's first bet is waited for, and the table bets for the absent."""
        return False

    def before_bets(self) -> int:
        """Returns how many cards' time the players need for what it has shown them."""
        return ending_cards(self._view)

    def tricks_to_offer(self) -> dict[str, list[str]]:
        """Once the hands are finished: who is to be asked for their trick, and whom they can play it on."""
        return {}

    def order(self) -> list[str]:
        """Who is dealt in, now that bets are closed, in the order in which they play."""
        return [seat.name for seat in self._view.seats.values() if seat.bet]
