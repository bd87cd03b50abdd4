"""The lobby: every public table, its rules, and who sits there."""

from dataclasses import dataclass

from bj_client.client import Client
from bj_client.present.words.labels import can_close, listing_facts, listing_players, table_title
from bj_client.screen.draw.bars import Key, draw_keys, draw_top, keys_of
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.felt.notices import rules_lines
from bj_client.screen.log import Log
from bj_client.screen.scenes.scene import HELP, STEPS, window_start
from bj_client.session.answering import Answers
from bj_client.session.commands import Commands
from bj_client.session.tables import Tables
from bj_client.terminal.lines import Line, fitted, pad, width_of
from bj_protocol.chips import count_chips
from bj_protocol.events import Listing

_WIDEST = 100
_RULES_ROWS = 8


@dataclass
class LobbyScene:
    _client: Client
    _tables: Tables
    _answers: Answers
    _commands: Commands
    _log: Log
    _only_watches: bool
    #: The table under the cursor, by name, so that it stays put when the list is reordered.
    _chosen: str | None = None

    def _cursor(self, tables: list[Listing]) -> int:
        names = [table.table for table in tables]
        chosen = self._chosen if self._chosen in names else self._tables.likeliest
        return names.index(chosen) if chosen in names else 0

    def _closable(self) -> str:
        tables = self._tables.listings
        chosen = tables[self._cursor(tables)] if tables else None
        return chosen.table if chosen and can_close(chosen, self._client.name) else ""

    def press(self, key: str) -> bool:
        tables, prompt = self._tables.listings, self._answers.prompt
        key = {"k": "up", "j": "down", "tab": "down"}.get(key.lower(), key.lower())
        if key.startswith("row-") and (row := int(key[4:])) < len(tables):
            key, self._chosen = "enter" if row == self._cursor(tables) else "", tables[row].table
        if tables and key in STEPS:
            self._chosen = tables[max(0, min(len(tables) - 1, self._cursor(tables) + STEPS[key]))].table
        elif tables and key in ("enter", "w"):
            verb = "watch" if key == "w" or self._only_watches else "join"
            self._commands.run(f"/{verb} {tables[self._cursor(tables)].table}")
        elif key == "x" and (table := self._closable()):
            self._commands.run(f"/close {table}")
        elif choice := next((choice for choice in prompt.choices if choice.key == key), None):
            self._answers.choose(prompt, choice)
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        client, tables = self._client, self._tables.listings
        purse = [("me", client.name), ("", "  "), ("chips", count_chips(client.balance))]
        draw_top(canvas, [("title", "♠ Blackjack night")], right=purse)
        felt = Box(0, 1, canvas.width, self._draw_foot(canvas) - 1)
        canvas.fill(felt, "felt")
        box = felt.narrowed(_WIDEST)
        cursor = self._cursor(tables)
        each = 2 if box.height >= 2 * min(len(tables), 5) + 1 else 1
        if box.height >= 3 * len(tables) + _RULES_ROWS:
            each = 3
        rules_rows = _RULES_ROWS if box.height >= each * min(len(tables), 5) + _RULES_ROWS else 0
        shown = max(1, min(len(tables), (box.height - rules_rows - (each == 2)) // each))
        top = max(each > 1, (box.height - rules_rows - shown * each) // 3)
        start = window_start(cursor, len(tables), shown)
        name_width = min(
            max((width_of(table_title(table)) for table in tables), default=0) + 2, box.width // 3
        )
        for index, table in list(enumerate(tables))[start : start + shown]:
            row = box.rows(top + (index - start) * each, min(each, 2))
            self._draw_table(canvas, row, table, name_width, chosen=index == cursor)
            canvas.buttons += [(row.rows(y, 1), f"row-{index}") for y in range(row.height)]
        canvas.ground = "felt"
        if (hidden := len(tables) - start - shown) > 0:
            canvas.put(box.x + 3, box.y + top + shown * each, f"↓ {hidden} more", "dim")
        if tables and rules_rows:
            y = top + shown * each + 1
            rules = rules_lines(tables[cursor].settings, min(box.width - 2, 84), box.height - y, "dim")
            canvas.centre(box.rows(y, box.height - y), *rules)

    def _draw_foot(self, canvas: Canvas) -> int:
        """Draw the chat, the prompt and the keys. Returns their first row."""
        prompt = self._answers.prompt
        keys = [Key("enter", "watch")] if self._only_watches else [Key("enter", "sit"), Key("w", "watch")]
        others = [Key("m", "me"), Key("l", "standings"), Key("t", "chat"), HELP, Key("q", "leave")]
        if self._closable():
            keys.append(Key("x", "close"))
        if self._client.house.player_tables:
            keys.append(Key("o", "open a table"))
        draw_keys(canvas, [*keys_of(prompt), *keys], others)
        canvas.ground, rows = "room", max(1, min(5, canvas.height // 7))
        asking = [[("lose", prompt.text)]] if prompt.text else []
        lines = [*self._log.lines(canvas.width - 2, rows - len(asking)), *asking]
        for y, line in enumerate(lines, canvas.keys_top - len(lines)):
            canvas.write(1, y, line)
        return canvas.keys_top - rows

    def _draw_table(self, canvas: Canvas, row: Box, table: Listing, name_width: int, *, chosen: bool) -> None:
        canvas.fill(row, "plate" if chosen else "felt")
        settings = table.settings
        name = [
            ("title", " ▶ " if chosen else "   "),
            ("title" if chosen else "strong", pad(table_title(table), name_width)),
        ]
        x = canvas.write(row.x, row.y, name)
        taken = len(table.players)
        seats = [("accent", "●" * taken), ("dim", "○" * (settings.seats - taken))]
        right = row.x + row.width - 1 - max(taken, settings.seats)
        canvas.write(right, row.y, seats)
        facts, players = listing_facts(table), listing_players(table)
        last = " · your last table" if table.table == self._tables.last else ""
        playing = " · playing now" if table.tournament_running else ""
        who: Line = [("name", players) if players else ("dim", "nobody yet"), ("dim", playing + last)]
        about: Line = [("", " · ".join(facts))]
        if row.height > 1:
            canvas.write(x, row.y + 1, fitted(who, row.x + row.width - x - 1))
        elif players:
            about = [who[0], ("", "  "), *about]
        canvas.write(x, row.y, fitted(about, right - x - 1))
