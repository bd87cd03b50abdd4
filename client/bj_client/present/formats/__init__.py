"""What is said and asked for each way of running a table. No front end asks which it is."""

from bj_client.present.formats.open_play import Format
from bj_client.present.formats.show import Show
from bj_client.present.formats.tournament import Tournament
from bj_protocol.events import Record
from bj_protocol.rules import TableSettings
from bj_protocol.view import View

_OPEN_PLAY, _TOURNAMENT, _SHOW = Format(), Tournament(), Show()


def format_of(table: View | TableSettings) -> Format:
    settings = table.settings if isinstance(table, View) else table
    return _SHOW if settings.show else _TOURNAMENT if settings.tournament_rounds else _OPEN_PLAY


def format_played(record: Record) -> Format:
    return _SHOW if record.show else _OPEN_PLAY if record.tournament is None else _TOURNAMENT
