"""The colours. No meaning rests on colour alone, so nothing is lost under NO_COLOR."""

from functools import cache

from prompt_toolkit.styles import Style

from bj_client.present.palette import CHIPS, PLAYERS

#: What text can stand on. The round table's edge is drawn with each of them over each other.
GROUNDS = ("room", "rail", "felt", "bar")

_MOVES = {
    **{"hit": "#5fd787", "stand": "#ff8787", "double": "#ffd75f", "split": "#5fd7ff", "surrender": "#d0d0d0"},
    **{"ace_1": "#5fd7ff", "ace_11": "#ffd75f"},
}

_PALETTES = {
    "felt": {
        **{"room": "#121412", "rail": "#7a4a21", "felt": "#0b5a2b", "bar": "#262826", "plate": "#05300f"},
        **{"ink": "#eeeeee", "dim": "#9a9e9a", "felt_dim": "#9fcfa8", "print": "#5faf6f"},
        **{"gold": "#ffd75f", "on_gold": "#121212", "win": "#87ff87", "lose": "#ff9f8f", "name": "#87d7ff"},
        "small_red": "#ffafaf",
        **{"face": "#ffffff", "edge": "#b2b2b2", "back": "#a01828", "on_back": "#e8a0a0", "key": "#444644"},
        "ring": "#3a8f52",
        **{"lost": "#871810", "white_chip": "#ffffff", "black_on_dark": "#949494"},
    },
    "paper": {
        **{"room": "#ffffff", "rail": "#bcbcbc", "felt": "#ffffff", "bar": "#e4e4e4", "plate": "#eeeeee"},
        **{"ink": "#000000", "dim": "#585858", "felt_dim": "#585858", "print": "#808080"},
        **{"gold": "#005faf", "on_gold": "#ffffff", "win": "#007000", "lose": "#c00000", "name": "#870087"},
        "small_red": "#d70000",
        **{"face": "#ffffff", "edge": "#000000", "back": "#ffffff", "on_back": "#005faf", "key": "#d0d0d0"},
        "ring": "#d0d0d0",
        **{"lost": "#c00000", "white_chip": "#949494", "black_on_dark": "#000000"},
    },
}


@cache
def style_of(theme: str) -> Style:
    colour = _PALETTES[theme]
    players = {n: shades.deep if theme == "paper" else shades.bright for n, shades in enumerate(PLAYERS, 1)}
    rules = {
        **{ground: f"bg:{colour[ground]} {colour['ink']}" for ground in (*GROUNDS, "plate")},
        **{f"over-{ground}": colour[ground] for ground in GROUNDS},
        "dim": "{dim}",
        "felt dim": "{felt_dim}",
        "plate dim": "{felt_dim}",
        "print": "{print}",
        "ring": "{ring}",
        "strong": "bold",
        "title": "bold {gold}",
        "accent": "{gold}",
        "chips": "{gold}",
        "me": "bold {gold}",
        "name": "bold {name}",
        **{f"player-{number}": f"bold {shade}" for number, shade in players.items()},
        "mine": "bold underline",
        **{
            f"call-{n}": f"bold reverse {shade} bg:{{on_gold}}"
            for n, shade in {0: "{gold}", **players}.items()
        },
        "win": "bold {win}",
        "lose": "bold {lose}",
        "badge": "bold reverse {gold} bg:{on_gold}",
        "alarm": "bold reverse #d70000 bg:#ffffff",
        "banner-win": "bold reverse {gold} bg:{on_gold}",
        "banner-lose": "bold reverse {lost} bg:#ffffff",
        **{"banner-edge-win": "{gold}", "banner-edge-lose": "{lost}", "banner-edge-": "{key}"},
        "banner-": "bold reverse {key} bg:{ink}",
        **{f"chip-{value}": chip.bright for value, chip in CHIPS.items()},
        "chip-1": "{white_chip}",
        "plate chip-100": "{black_on_dark}",
        "room chip-100": "{black_on_dark}",
        "key": "bold {ink} bg:{key}",
        "edge": "{edge} bg:{face}",
        "black": "bold #000000 bg:{face}",
        "red": "bold #d70000 bg:{face}",
        "back": "{on_back} bg:{back}",
        **{f"move-{move}": f"#000000 bg:{shade}" for move, shade in _MOVES.items()},
        "marked": "bold reverse #000000 bg:#ffffff",
        "code": "#000000 bg:#ffffff",
        "small-black": "{ink}",
        "small-red": "{small_red}",
    }
    return Style.from_dict({name: rule.format(**colour) for name, rule in rules.items()})
