"""The ways to run a table. The rest of the game asks a table's format, and never which one it is."""

from bj_protocol.rules import TableSettings
from bj_server.game.formats.open_play import Format
from bj_server.game.formats.show import Show
from bj_server.game.formats.tournament import Tournament


def format_of(settings: TableSettings) -> type[Format]:
    return Show if settings.show else Tournament if settings.tournament_rounds else Format
