"""The lobby as a numbered list. A number keeps its table until the list is shown again."""

from bj_client.present.grammar import introduced, listed
from bj_client.present.words.labels import listing_in_plain_words, table_title
from bj_protocol import events as ev
from bj_protocol.text import name_key

_MOST_SHOWN = 20


class TableList:
    def __init__(self) -> None:
        self._numbered: list[str] = []

    def page(self, listings: list[ev.Listing]) -> list[str]:
        shown = listings[:_MOST_SHOWN]
        self._numbered = [listing.table for listing in shown]
        lines = ["Tables:" if shown else "No table is open.", *map(self._line, shown)]
        if more := len(listings) - len(shown):
            lines.append(f"And {more} more, which you can join by name.")
        return lines

    def changes(self, event: ev.LobbyChanged) -> list[str]:
        lines = [f"Table {table} has closed." for table in event.closed if table in self._numbered]
        for listing in event.tables:
            if listing.table not in self._numbered and len(self._numbered) < _MOST_SHOWN:
                self._numbered.append(listing.table)
            if listing.table in self._numbered:
                lines.append(self._line(listing))
        return lines

    def table_for(self, typed: str) -> str:
        """A table whose name is a number goes before the table that has that number."""
        if name_key(typed) in map(name_key, self._numbered):
            return typed
        numbers = {str(number): table for number, table in enumerate(self._numbered, 1)}
        return numbers.get(typed, typed)

    def _line(self, listing: ev.Listing) -> str:
        players = [introduced(name, name in listing.bots) for name in listing.players]
        notes = [listed(players) or "empty"]
        notes += ["full"] if len(players) >= listing.settings.seats else []
        notes += ["under way"] if listing.tournament_running else []
        number = self._numbered.index(listing.table) + 1
        return f"{number:>3}. {table_title(listing)} ({'; '.join(notes)}): {listing_in_plain_words(listing)}"
