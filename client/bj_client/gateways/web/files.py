"""The page's files, which are all that a browser is ever served."""

import gzip
import hashlib
import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from posixpath import dirname, join, normpath

from bj_client.present.palette import CHIPS, PLAYERS
from bj_protocol import VERSION

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}

# The page runs this as soon as it has come. Firefox reports a preload of it as having failed.
_FIRST_SCRIPT = "visit/socket.js"
# Each response costs a connection, so these go as one file.
_STYLES = {
    "style.css": [
        f"style/{part}"
        for part in ("base", "cards", "felt", "strip", "effects", "dock", "show", "lobby", "sheets")
    ],
    "tv.css": [f"tv/style/{part}" for part in ("stage", "dealer", "cards", "table", "scenes")],
}


def load() -> tuple[str, dict[str, tuple[str, bytes]]]:
    """The page's version, and each file's type and gzipped bytes, by its address."""
    folder = files(__package__) / "page"
    texts = {name: file.read_text("utf-8") for name, file in _scripts(folder) if name != "types.js"}
    for name, parts in _STYLES.items():
        rules = [(folder / f"{part}.css").read_text("utf-8") for part in parts]
        texts[name] = "\n".join([*rules, *_colours()])
    pages = {name: (folder / name).read_text("utf-8") for name in ("index.html", "tv.html")}
    drawings = {name: (folder / f"{name}.html").read_text("utf-8") for name in ("sprite", "tv/dealer")}
    everything = "".join([VERSION, *pages.values(), *drawings.values(), *texts.values()])
    version = hashlib.sha256(everything.encode()).hexdigest()[:12]
    # Otherwise each module would be asked for only once the one that imports it had come. The largest go
    # first, so that their bytes overlap the others' round trips.
    modules = sorted(
        _imported_by("main.js", texts) - {_FIRST_SCRIPT}, key=lambda name: (-len(texts[name]), name)
    )
    preloads = "".join(f'<link rel="modulepreload" href="page/VERSION/{name}">' for name in modules)
    for name, text in pages.items():
        for mark, part in (drawings | {"modules": preloads}).items():
            text = text.replace(f"<!-- {mark} -->", part)
        pages[name] = text.replace("page/VERSION/", f"page/{version}/")
    texts = pages | {f"page/{version}/{name}": text for name, text in texts.items()}
    return version, {
        name: (f"{_TYPES[name.rpartition('.')[2]]}; charset=utf-8", gzip.compress(text.encode()))
        for name, text in texts.items()
    }


def _colours() -> Iterator[str]:
    for number, colour in enumerate(PLAYERS, 1):
        shades = f'--bright: {colour.bright}; --deep: {colour.deep}; --animal: "{colour.animal}";'
        yield f'[data-colour="{number}"] {{ {shades} }}'
    for value, colour in CHIPS.items():
        yield f'.chip[data-value="{value}"] {{ --face: {colour.deep}; }}'


def _imported_by(name: str, texts: dict[str, str]) -> set[str]:
    """A module, and all that must have come before it can run."""
    paths = re.findall(r'^(?:import .*|\}) from "(.+)";$', texts[name], re.MULTILINE)
    return {name}.union(*(_imported_by(normpath(join(dirname(name), path)), texts) for path in paths))


def _scripts(folder: Traversable, path: str = "") -> Iterator[tuple[str, Traversable]]:
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.is_dir():
            yield from _scripts(file, f"{path}{file.name}/")
        elif file.name.endswith((".js", ".svg")):
            yield path + file.name, file
