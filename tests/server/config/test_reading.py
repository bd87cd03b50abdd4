"""The config file, as people write it."""

import pytest
from click.testing import CliRunner

from bj_protocol.errors import Refusal
from bj_server.cli import main
from bj_server.config.reading import parse_config
from bj_server.config.sample import describe
from bj_server.config.settings import Config

CLEAN = """\
starting_chips = 250
trusted_proxies = ["10.0.0.0/8"]

[tables.friday]
rules = "casino"
blackjack_pays = "6:5"
dealer_hits_soft_17 = true

[tables.lesson]
rules = "five-card"
stack = "TH 7C"

[limits]
connections_per_address = 4
"""


def test_a_clean_file_means_what_it_says():
    config = parse_config(CLEAN.encode())
    friday, lesson = config.tables["friday"], config.tables["lesson"]
    assert (config.starting_chips, config.limits.connections_per_address) == (25000, 4)
    assert (friday.settings.rules.decks, friday.settings.rules.blackjack_pays) == (6, "6:5")
    assert (lesson.stack, lesson.settings.stacked, lesson.settings.ranked) == (("TH", "7C"), True, False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_any_way_of_saving_gives_the_same(encoding, newline):
    saved = f"# café\n{CLEAN}".replace("\n", newline).encode(encoding)
    assert parse_config(saved) == parse_config(CLEAN.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["zoë", "пятница", "金曜日", "שישי"])
@pytest.mark.parametrize("line", ["max_bet = 5", "max_bet = 50"], ids=["one length", "the next"])
def test_a_short_file_in_any_script_is_read_rightly(encoding, name, line):
    saved = f'# {name}\n{line}\n[tables."{name}"]\n'.encode(encoding)
    assert list(parse_config(saved).tables) == [name]
    assert parse_config(f"# {name}\n{line}\n".encode(encoding)) == parse_config(line.encode())


@pytest.mark.parametrize(
    ("clean", "written"),
    [
        (CLEAN, CLEAN.upper()),
        (CLEAN, f"```toml\n{CLEAN}```"),
        ("casino", "ｃａｓｉｎｏ"),
        ("_", "-"),
        ("[tables.lesson]", "[Tables.Lesson]"),
        ("6:5", "6/5"),
        ("6:5", "6 to 5"),
        ("true", '"yes"'),
        ("five-card", "Five_Card"),
        ("250", '"250"'),
        (" = ", "\u00a0=\u00a0"),
        ("TH 7C", "10h,7c"),
        ("TH 7C", "10♥\ufe0f, 7♣"),
        ('"TH 7C"', '["Th", "7C"]'),
    ],
    ids=lambda text: text[:16],
)
def test_any_way_of_writing_gives_the_same(clean, written):
    assert parse_config(CLEAN.replace(clean, written).encode()) == parse_config(CLEAN.encode())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[tables.a]\ndeks = 2", "[tables.a] Unknown key 'deks'. Did you mean decks?"),
        ("[tables.a]\ndecks = 9", "[tables.a] decks must be a whole number from 1 to 8, not 9."),
        ("[tables.a]\ndecks = true", "decks must be a whole number from 1 to 8, not True."),
        ("[tables.a]\nmin_bet = 2.5", "min_bet must be a whole number"),
        ("[tables.a]\nrules = 'vegas'", "must be classic, five-card, casino, downtown, european or party"),
        ("[tables.a]\nsurrender = true", '[tables.a] surrender needs hole_card = "peek"'),
        ("[tables.a]\nrules = 'casino'\ntwenty_one_wins = true", 'needs blackjack_pays = "none"'),
        ("[tables.a]\nmin_bet = 5\nmax_bet = 2", "max_bet cannot be below min_bet."),
        ("[tables.a]\ndecks = 1\nDecks = 2", "[tables.a] decks is given twice."),
        ("[tables.a]\n[tables.A]", "[tables.A] is given twice."),
        ("[tables.a]\n[Tables.a]", "tables.a is given twice."),
        ("[tables.a]\nstack = '7C 1X'", "[tables.a] stack: '1X' is not a card."),
        ("[tables.a]\nstack = 7", "stack must be text in quotes"),
        (f"[tables.a]\nstack = '{'7C ' * 100_001}'", "stack holds 100001 cards; the most is 100000."),
        ("[tables.a]\nblackjack_pays = 3:2", "line 2"),
        ("[tables.a]\nrules = “casino”", "text goes in straight quotes"),
        ("[tables.a]\nmax_bet = 1,500", "(write 1500)"),
        ("max_bet = 1 500 # a lot", "(write 1500)"),
        ("starting_chips = 2k", "(write 2000)"),
        ("[tables.a]\npenetration = 0,75", "(write 0.75)"),
        ("[tables.a]\nmax_bet = '1,500'", "Write 1500."),
        ("max_bet = 5\n[tables.a]\nmin_bet = 10", "[tables.a] min_bet cannot be above this server's max_bet"),
        ("[tables.a]\nplayer_tables = false", "player_tables belongs at the top"),
        ("[tables.a]\nmin_bet = 200", "starting_chips is below every table's min_bet"),
        ("[tables.a]\nstarting_chips = 5", "[tables.a] starting_chips belongs at the top of the file"),
        ("rules = 'casino'", "rules belongs under a [tables.NAME] line."),
        ("connections = 5", "connections belongs under [limits]."),
        ("[tables.'a/b']", "cannot hold / or #"),
        ("[[tables]]", "[tables] must be a section"),
        ("[table.a]", "Did you mean tables?"),
        ("[limits]\nconnections = -1", "[limits] connections must be a whole number from 0"),
        ("[limits]\ntables = 2", "[limits] tables is 2, but the config opens 5."),
        ("trusted_proxies = ['nginx']", "'nginx' is not an IP address"),
    ],
    ids=lambda text: text[:32],
)
def test_a_wrong_file_is_refused_with_the_place_and_the_cause(text, message):
    with pytest.raises(Refusal) as caught:
        parse_config(text.encode())
    assert message in caught.value.message


@pytest.mark.parametrize(
    "text",
    [
        "",
        CLEAN,
        "max_bet = 9\nplayer_tables = false\n" + CLEAN,
        '[tables."Café \\"2\\""]\ntournament_rounds = 5\ncoach = true',
    ],
)
def test_a_printed_config_loads_as_it_is(tmp_path, text):
    (path := tmp_path / "bj.toml").write_text(text, "utf-8")
    printed = CliRunner().invoke(main, ["--config", str(path), "--print-config"]).stdout_bytes
    assert parse_config(printed) == parse_config(text.encode())


def test_every_option_in_the_printed_config_can_be_uncommented():
    lines = describe(Config()).splitlines()
    opened = [line[2:] if " = " in line and line.startswith("# ") else line for line in lines]
    assert parse_config("\n".join(opened).encode()).tables["classic"].stack[0] == "7C"


@pytest.mark.parametrize(
    ("args", "text", "turns"),
    [
        ((), None, "together"),
        ((), "starting_chips = 50\n[limits]\ntables = 6", "together"),
        (("--rules", "party"), None, "in-order"),
        ((), '[tables.party]\nrules = "party"', "in-order"),
    ],
)
def test_only_the_default_party_table_is_played_together_and_its_printed_config_too(
    tmp_path, args, text, turns
):
    if text:
        (path := tmp_path / "bj.toml").write_text(text, "utf-8")
        args = ("--config", str(path))
    tables = parse_config(CliRunner().invoke(main, [*args, "--print-config"]).stdout_bytes).tables
    assert tables.pop("party").settings.turns == turns
    assert all(table.settings.turns == "in-order" for table in tables.values())


def test_the_printed_default_config_gives_the_same_evening():
    assert parse_config(CliRunner().invoke(main, ["--print-config"]).stdout_bytes) == Config()


def test_rules_opens_just_that_table():
    printed = CliRunner().invoke(main, ["--rules", "Five Card", "--print-config"]).stdout_bytes
    assert list(parse_config(printed).tables) == ["five-card"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("starting_chips = 1.000\n[tables.a]\nmin_bet = 5", "starting_chips = 1.000 could be 1 or 1000."),
        ("Starting-Chips = +2.500", "starting_chips = 2.500 could be 2.5 or 2500."),
        ('max_bet = " 25.000"', "max_bet = 25.000 could be 25 or 25000."),
        ("tables.a = {tournament_chips = 5.000}", "[tables.a] tournament_chips = 5.000 could be 5 or 5000."),
        ("[tables.a]\nidle_seconds = 3.600", "[tables.a] idle_seconds = 3.600 could be 3.6 or 3600."),
        ("[tables.a]\nbet_seconds = 1.500", "[tables.a] bet_seconds = 1.500 could be 1.5 or 1500."),
        ("[limits]\nconnections = 12.000", "[limits] connections = 12.000 could be 12 or 12000."),
    ],
)
def test_a_point_that_may_mark_thousands_is_refused_with_both_readings(text, message):
    with pytest.raises(Refusal) as caught:
        parse_config(text.encode())
    assert caught.value.message == f"{message} Write the one that you mean."


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("max_bet = 50.0", "max_bet = 50"),
        ("max_bet = 1_000.000", "max_bet = 1000"),
        ("penetration = 0.750 # max_bet = 1.000", "penetration = 0.75"),
        ("bet_seconds = 1.50", "bet_seconds = 1.5"),
        ("bet_seconds = 12.500", "bet_seconds = 12.5"),
        ("decks = 6.000", "decks = 6"),
    ],
)
def test_a_point_with_one_reading_that_the_key_takes_loads(written, plain):
    assert parse_config(f"[tables.a]\n{written}".encode()) == parse_config(f"[tables.a]\n{plain}".encode())


def test_a_limit_that_left_room_for_the_first_releases_tables_still_loads():
    assert list(parse_config(b"[limits]\ntables = 5").tables)[-1] == "european"
    assert list(parse_config(b"[limits]\ntables = 6").tables)[-1] == "party"
