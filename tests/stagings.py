"""The television's pictures of a whole show, in order, made with no server and no waiting."""

import asyncio
from copy import deepcopy

import msgspec

from bj_client.connection.address import parse_address
from bj_client.gateways.web.television import Television
from bj_client.session.launch import Launch
from bj_protocol import events as ev
from tests.shows import Show

NAMES = [
    *("Wilhelmina Wolfe", "Gus", "WWWWWWWWWWWWWWWW", "Анастасия", "Omar", "Christopher-Lee", "Zoë", "Li"),
    *("Bartholomew Jnr", "Maximilian Mmmmw", "Priya", "Dev", "Henrietta Hughes", "Tom", "שרה", "Kay"),
]
#: It takes the list of pictures to draw, one after the other.
DRAW = """async (pictures) => {
  const { drawPicture } = await import(new URL("stage.js", document.querySelector("script").src).href);
  for (const picture of pictures) drawPicture(picture, picture);
}"""

#: What lies over something else, leaves what holds it or the screen, or is too small to read.
FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.offsetWidth);
  const box = (part) => part.getBoundingClientRect();
  const meet = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 2;
  const holds = (a, b) =>
    Math.min(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > -4;
  const HOLDERS = ".seat, .pill, .rung, .party, .panel, .step, .figurine, .total, .wager";
  const clashes = (parts) => parts.flatMap((one, index) => parts.slice(0, index)
    .filter((other) => !one.contains(other) && !other.contains(one) && meet(box(one), box(other)))
    .map((other) => `${one.textContent} meets ${other.textContent}`));
  const words = all(".fitted, .wrapped").filter((part) => part.textContent && !part.closest(".paid header"));
  const holder = (part) => part.parentElement.closest(HOLDERS) || document.body;
  const size = (part) => parseFloat(getComputedStyle(part).fontSize);
  return [
    ...clashes([...all(`${HOLDERS}, .says, .code, .hostess, .dealer .card:first-child, .seconds`), ...words]),
    ...[...words, ...all(`.card, ${HOLDERS}`)].filter((part) => !holds(box(holder(part)), box(part)))
      .map((part) => `${part.textContent} is cut`),
    ...all("#scene bdi").filter((name) => size(name) < 12 && !name.textContent.startsWith("WW"))
      .map((name) => `${name.textContent} is small`),
  ];
}"""


class Recorder(Television):
    """Its cards take so little time that every cue is given, and none is waited for."""

    def __init__(self):
        super().__init__(lambda message: None, Launch(parse_address("192.168.1.20:7021"), card_seconds=1e-5))
        self.pictures = []
        self._hear(ev.Invite("http://192.168.1.20:7021/"))

    def _refresh(self, seconds):
        picture = msgspec.to_builtins(self._picture()) | {"clock": None}
        if picture not in self.pictures[-1:]:
            self.pictures.append(picture)


class StagedShow(Show):
    def __init__(self, names, seed=1):
        self.television = Recorder()
        super().__init__(names, seed)

    def do(self, command, *args):
        if self.television._paced.view is None:
            self.television._hear(ev.Snapshot(self.view.table, deepcopy(self.view)))
        getattr(self.table, command)(*args)
        for event in self.table.take_events():
            self.television._hear(event)

    async def play_out(self):
        while self.view.tournament:
            # The last result's time runs out.
            await asyncio.sleep(0.002)
            self.bots_play_a_hand()
        return self.television.pictures


def kind_of(picture):
    """Its scene, and what sets it apart from other pictures of that."""
    scene = picture["scene"]
    match scene["type"]:
        case "tiles" if scene["deal"]:
            return "result" if scene["payoff"] else "hands"
        case "tiles":
            return "bets" if all(tile["figure"] for tile in scene["tiles"]) else "sealed"
        case "opening":
            return picture["headline"].lower().replace(" ", "-")
        case "trick":
            return scene["kind"] + ("" if scene["on"]["after"] else "-aimed")
        case "draw":
            return "held" if scene["busting"] else "drawn"
        case "scores" if all(rung["was"] is None for rung in scene["rungs"]):
            return "countdown"
    return scene["type"]


def one_of_each(pictures):
    """By kind: the picture that has the most in it."""
    return {kind_of(picture): picture for picture in sorted(pictures, key=lambda picture: len(str(picture)))}
