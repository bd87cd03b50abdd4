"""The lobby: every public table, its rules, and who sits there."""

from dataclasses import dataclass

from bj_client.present.words import labels
from bj_client.present.words.rule_words import sentences
from bj_client.screen.draw.bars import Key, draw_keys, draw_top, keys_of
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.felt.notices import MORE_RULES, rules_lines
from bj_client.screen.log import Log
from bj_client.screen.scenes.scene import HELP, STEPS, window_start
from bj_client.session.session import Session
from bj_client.terminal.lines import Line, fitted, pad, width_of
from bj_protocol.chips import count_chips
from bj_protocol.events import Listing

_WIDEST = 100
_RULES_ROWS = 8


@dataclass
class LobbyScene:
    _session: Session
    _log: Log
    _only_watches: bool
    #: The table under the cursor, by name, so that it stays put when the list is reordered.
    _chosen: str | None = None

    def _cursor(self, tables: list[Listing]) -> int:
        names = [table.table for table in tables]
        chosen = self._chosen if self._chosen in names else self._session.tables.likeliest
        return names.index(chosen) if chosen in names else 0

    def _closable(self) -> str:
        tables = self._session.tables.listings
        chosen = tables[self._cursor(tables)] if tables else None
        return chosen.table if chosen and labels.can_close(chosen, self._session.client.name) else ""

    def press(self, key: str) -> bool:
        tables, prompt = self._session.tables.listings, self._session.answers.prompt
        key = {"k": "up", "j": "down", "tab": "down"}.get(key.lower(), key.lower())
        if key.startswith("row-") and (row := int(key[4:])) < len(tables):
            key, self._chosen = "enter" if row == self._cursor(tables) else "", tables[row].table
        if tables and key in STEPS:
            self._chosen = tables[max(0, min(len(tables) - 1, self._cursor(tables) + STEPS[key]))].table
        elif tables and key in ("enter", "w"):
            verb = "watch" if key == "w" or self._only_watches else "join"
            self._session.commands.run(f"/{verb} {tables[self._cursor(tables)].table}")
        elif key == "x" and (table := self._closable()):
            self._session.commands.run(f"/close {table}")
        elif choice := next((choice for choice in prompt.choices if choice.key == key), None):
            self._session.answers.choose(prompt, choice)
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        client, tables = self._session.client, self._session.tables.listings
        purse = [("me", client.name), ("", "  "), ("chips", count_chips(client.balance))]
        draw_top(canvas, [("title", "♠ Blackjack night")], right=purse)
        felt = Box(0, 1, canvas.width, self._draw_foot(canvas) - 1)
        canvas.fill(felt, "felt")
        box = felt.narrowed(_WIDEST)
        cursor = self._cursor(tables)
        each = 2 if box.height >= 2 * min(len(tables), 5) + 1 else 1
        if box.height >= 3 * len(tables) + _RULES_ROWS:
            each = 3
        # The tables come before the rules. Where they do not all fit, a row is kept to say so.
        shown = len(tables) if each * len(tables) <= box.height else max(1, (box.height - 1) // each)
        spare = box.height - shown * each
        top = max(spare > 1, (spare - _RULES_ROWS) // 3)
        start = window_start(cursor, len(tables), shown)
        name_width = min(
            max((width_of(labels.table_title(table)) for table in tables), default=0) + 2, box.width // 3
        )
        for index, table in list(enumerate(tables))[start : start + shown]:
            row = box.rows(top + (index - start) * each, min(each, 2))
            self._draw_table(canvas, row, table, name_width, chosen=index == cursor)
            canvas.buttons += [(row.rows(y, 1), f"row-{index}") for y in range(row.height)]
        canvas.ground, y = "felt", top + shown * each
        if shown < len(tables):
            hidden = {"↑": start, "↓": len(tables) - start - shown}
            more = "  ".join(f"{arrow} {count} more" for arrow, count in hidden.items() if count)
            canvas.put(box.x + 3, box.y + y, more, "accent")
        elif tables and (rows := box.height - y - 1) > 0:
            width = min(box.width - 2, 84)
            facts = fitted([("dim", " · ".join(labels.listing_facts(tables[cursor])))], width)
            rules = rules_lines(sentences(tables[cursor].settings), width, max(1, rows - 1), "dim")
            canvas.centre(
                box.rows(y + 1, rows), facts, *(rules if rows > 1 and MORE_RULES not in rules else [])
            )

    def _draw_foot(self, canvas: Canvas) -> int:
        """Draw the chat, the prompt and the keys. Returns their first row."""
        prompt = self._session.answers.prompt
        keys = [Key("enter", "watch")] if self._only_watches else [Key("enter", "sit"), Key("w", "watch")]
        others = [Key("m", "me"), Key("l", "standings"), Key("t", "chat"), HELP, Key("q", "leave")]
        if self._closable():
            keys.append(Key("x", "close"))
        if self._session.client.house.player_tables:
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
            ("title" if chosen else "strong", pad(labels.table_title(table), name_width)),
        ]
        x = canvas.write(row.x, row.y, name)
        taken = len(table.players)
        seats = [("accent", "●" * taken), ("dim", "○" * (settings.seats - taken))]
        right = row.x + row.width - 1 - max(taken, settings.seats)
        canvas.write(right, row.y, seats)
        players = labels.listing_players(table)
        last = " · your last table" if table.table == self._session.tables.last else ""
        playing = " · playing now" if table.tournament_running else ""
        who: Line = [("name", players) if players else ("dim", "nobody yet"), ("dim", playing + last)]
        about: Line = [("", labels.listing_in_plain_words(table))]
        if row.height > 1:
            canvas.write(row.x + 5, row.y + 1, fitted(about, row.width - 6))
        else:
            who = [who[0], ("", "  "), *about] if players else about
        canvas.write(x, row.y, fitted(who, right - x - 1))
