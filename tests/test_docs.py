"""The manual's links all lead somewhere, and its reference names everything that the source offers."""

import ast
import pkgutil
import re
import tomllib
from collections import Counter
from importlib import import_module
from pathlib import Path

import click
import pytest

import bj_client
import bj_client.coach
import bj_protocol
from bj_client.present import keys
from bj_client.screen import application
from bj_client.session import commands as slash
from bj_protocol import events as ev
from bj_protocol.codec import COMMANDS, EVENTS
from bj_protocol.hand import Hand
from bj_protocol.options import OPTIONS
from bj_protocol.rules import PRESETS
from bj_protocol.view import Deal, Seat, Shoe, Tournament, View
from bj_server.config import reading

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
PROGRAMS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
PAGE_OF_PROGRAM = {"bj-server": "server", "bj-client": "client", "bj-coach": "coach", "bj-bot": "bots"}
#: How the manual writes the keys that the terminal knows by a word.
KEY_NAMES = {
    **{"up": "↑", "down": "↓", "left": "←", "right": "→", "pageup": "pgup", "pagedown": "pgdn"},
    **{" ": "space", "s-tab": "shift-tab", "wheel-up": "wheel", "wheel-down": "wheel"},
}


def reference(name, heading=""):
    """A page of the reference; or what stands under one of its headings, up to the next of that rank."""
    text = (ROOT / "docs/reference" / f"{name}.md").read_text("utf-8")
    if not heading:
        return text
    return re.split(rf"\n#{{1,{heading.count('#')}}} ", text.split(f"\n{heading}\n")[1])[0]


def first_column(text):
    return " ".join(re.findall(r"^\|([^|]*)\|", text.replace(r"\|", " "), re.MULTILINE))


def quoted(text):
    return set(re.findall(r"`([^`\n]+)`", text))


def sources(*folders):
    return [path for folder in folders for path in sorted((ROOT / folder).rglob("*.py"))]


# Links


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    slugs = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{slug}-{nth}" if nth else slug for slug, count in slugs.items() for nth in range(count)}


def links(page):
    """Each relative link, as a file and an anchor."""
    for link in re.findall(r"\]\(([^)\s]+)", prose(page)):
        if not re.match(r"[a-z]+:", link):
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    assert set(others) - {target for target, _ in links(readme)} == set()


def test_every_page_that_the_source_names_exists():
    text = "".join(path.read_text("utf-8") for path in sources("client", "server", "protocol", "tests"))
    named = set(re.findall(r"\bdocs/[\w/-]+\.\w+", text))
    assert named
    assert {path for path in named if not (ROOT / path).exists()} == set()


# Commands and keys


def test_every_slash_command_has_a_row():
    import_module("bj_client.session.session")  # A command is entered when its module is imported.
    listed = set(re.findall(r"`/([\w-]+)", first_column(reference("commands"))))
    assert listed == {*slash.COMMANDS, *slash._OTHER_NAMES}


def keys_looked_for(path):
    """What a module of the screen compares a key with, looks it up in, binds, or draws at the foot."""
    module = import_module(".".join(path.relative_to(ROOT / "client").with_suffix("").parts))

    def strings(node):
        match node:
            case ast.Constant(str(text)):
                return [text]
            case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.Dict(items):
                return [text for item in items for text in strings(item)]
            case ast.Name(name) | ast.Starred(ast.Name(name)):
                held = getattr(module, name, ())
                return [held] if isinstance(held, str) else [each for each in held if isinstance(each, str)]
        return []

    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Compare(key, _, [among]) | ast.For(key, among):
                pass
            case ast.Call(ast.Attribute(ast.Name("bindings"), "add") | ast.Name("Key"), [first, *_]):
                key, among = ast.Name("key"), first
            case ast.Call(ast.Attribute(among, "get"), [key, *_]):
                pass
            case _:
                continue
        if ast.unparse(key) in ("key", "key.lower()"):
            yield from strings(among)


def test_every_key_has_a_row():
    shared = {*keys.KEYS.values(), *keys.OPEN_FIELD}
    for at_table in (True, False):
        shared |= set(keys.shortcuts(Seat(1, "fox", 0), at_table=at_table))
    # keyboard.py turns bytes into keys, and gives none a meaning.
    modules = [path for path in sources("client/bj_client/screen") if path.name != "keyboard.py"]
    found = [key for path in modules for key in keys_looked_for(path) if key]
    screens = {application._KEY_NAMES.get(key, key) for key in found}
    assert len(screens - shared) > 10
    written = {KEY_NAMES.get(key, re.sub(r"^c-", "ctrl-", key)) for key in shared | screens}
    listed = first_column(reference("commands", "## Keys"))
    names = re.findall(r"[a-z-]{2,}|[↑↓←→]", listed.lower())
    assert written - quoted(listed) - set(names) == set()


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_subcommand_flag_and_variable_of_a_program_is_on_its_page(program):
    main = pkgutil.resolve_name(PROGRAMS[program])
    subcommands = getattr(main, "commands", {})
    params = [param for command in (main, *subcommands.values()) for param in command.params]
    options = [param for param in params if isinstance(param, click.Option)]
    names = {name for option in options for name in (*option.opts, option.envvar) if name}
    spans = quoted(reference(PAGE_OF_PROGRAM[program]))
    assert names - set(re.findall(r"[\w-]+", " ".join(spans))) == set()
    assert set(subcommands) - {span.removeprefix(f"{program} ").split(" ")[0] for span in spans} == set()


# Options and the config


def test_every_table_option_has_a_row_and_every_preset_is_named():
    options = reference("rules", "## Options")
    assert set(OPTIONS) - quoted(first_column(options)) == set()
    assert set(PRESETS) - quoted(options) == set()


def test_every_other_config_key_has_a_row():
    known = {*reading._TOP_KEYS, *reading._TABLE_KEYS, *reading.LIMITS}
    assert known - set(OPTIONS) - quoted(first_column(reference("server", "## The config"))) == set()


# The wire


@pytest.mark.parametrize(("heading", "kinds"), [("## Commands", COMMANDS), ("## Events", EVENTS)])
def test_every_message_has_a_row_with_its_fields(heading, kinds):
    rows = re.findall(r"^\| `(\w+)` \|([^|]*)\|", reference("protocol", heading), re.MULTILINE)
    assert {tag: quoted(fields) for tag, fields in rows} == {
        tag: set(kind.__struct_fields__) - ({"ref"} if kinds is COMMANDS else set())
        for tag, kind in kinds.items()
    }


def test_every_refusal_is_named():
    text = "".join(path.read_text("utf-8") for path in sources("server", "protocol"))
    codes = set(re.findall(r'(?:Refusal|ev\.Error)\(\s*"(\w+)"', text)) - {"bad_config"}
    assert len(codes) > 30
    assert codes - quoted(reference("protocol")) == set()


@pytest.mark.parametrize("part", [View, Seat, Hand, Deal, Shoe, Tournament])
def test_every_field_of_the_view_has_a_row(part):
    cells = re.findall(rf"^\| {part.__name__.lower()} \|([^|]*)\|", reference("protocol"), re.MULTILINE)
    assert quoted("".join(cells)) == set(part.__struct_fields__)


def test_the_fold_has_a_row_for_every_table_event():
    table_events = {tag for tag, kind in EVENTS.items() if issubclass(kind, ev.TableEvent)}
    assert quoted(first_column(reference("protocol", "### The fold"))) == table_events


# The Python API


@pytest.mark.parametrize(
    ("package", "page"), [(bj_client, "bots"), (bj_protocol, "bots"), (bj_client.coach, "coach")]
)
def test_every_public_name_is_on_its_page(package, page):
    assert set(package.__all__) - {span.partition("(")[0] for span in quoted(reference(page))} == set()


@pytest.mark.parametrize(
    "sample",
    [bj_client.Client("127.0.0.1", "fox"), View("t", bj_protocol.TableSettings()), Seat(1, "fox", 0), Hand()],
    ids=lambda sample: type(sample).__name__,
)
def test_every_member_that_the_manual_promises_exists(sample):
    name = type(sample).__name__
    row = re.search(rf"^\| `{name}` \|(.*)", reference("bots"), re.MULTILINE)
    members = re.findall(r"`(\w+)", row[1] if row else first_column(reference("bots", f"### `{name}`")))
    assert members
    assert [member for member in members if not hasattr(sample, member)] == []
