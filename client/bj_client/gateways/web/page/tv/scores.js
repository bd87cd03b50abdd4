/** Rankings: the scoreboard, the final's countdown, and the podium with its awards or its story. */

import { html, refill } from "../dom.js";
import { drawGraph } from "../sheets/graphs.js";
import { play } from "../sound.js";
import {
  at, box, drawAnimal, drawFigurine, drawPill, enter, fitted, FLOOR, grid, isStill, offset, POP, sized, TURN_OVER,
  wrapped,
} from "./parts.js";

/** @import { Podium, Rung, Scores } from "../types.js" */
/** @import { Box } from "./parts.js" */

const MOST_IN_A_COLUMN = 8;
/** The podium and what follows it take turns. */
const PAGE_MS = 10000;
const STEP_HEIGHTS = [116, 92, 72];
const SCRAPS = 36;

/** Down one column, and then down the next. @type {(count: number, columns: number) => Box[]} */
function rows(count, columns) {
  const down = Math.ceil(count / columns);
  const places = grid(down * columns, columns, FLOOR, [columns > 1 ? 612 : 960, 104]);
  return Array.from({ length: count }, (_, index) => places[(index % down) * columns + Math.floor(index / down)]);
}

/** @type {(rung: Rung, where: Box, size: number, ...rest: (HTMLElement | false)[]) => HTMLElement} */
function drawRow(rung, where, size, ...rest) {
  const place = fitted(size, 2.4 * size, html("b", {}, rung.place));
  place.style.width = `${2.5 * size}px`;
  const attributes = { class: "rung", "data-colour": rung.colour, "data-name": rung.name };
  return at(where, html("div", attributes, place, drawAnimal(rung, size), ...rest));
}

/** @type {(rung: Rung, where: Box) => HTMLElement} */
function drawRung(rung, where) {
  const size = Math.min(0.56 * where.height, where.width / 24);
  const [scoreWidth, noteWidth] = [5 * size, rung.note ? 4 * size : 0];
  const room = where.width - 3.8 * size - scoreWidth - noteWidth - 60;
  const note = Boolean(rung.note) && fitted(0.72 * size, noteWidth, html("small", { class: rung.tone }, rung.note));
  const name = html("div", {}, fitted(size, room, html("bdi", {}, rung.name)));
  return drawRow(rung, where, size, name, note, fitted(size, scoreWidth, html("span", {}, rung.score)));
}

/** @type {(rung: Rung, where: Box) => HTMLElement} */
function drawAward(rung, where) {
  const size = Math.min(0.44 * where.height, 32);
  const room = where.width - 3.8 * size - 34;
  const name = fitted(size, room, html("span", {}, html("bdi", {}, rung.name), `, ${rung.score}`));
  const note = html("small", {}, rung.note);
  const award = where.height > 90 ? wrapped(0.9 * size, 24, room, note) : fitted(0.82 * size, room, note);
  return drawRow(rung, where, size, html("div", {}, name, award));
}

/**
 * A ranking under `hidden` empty rows. Each row moves from where it was.
 * @type {(rungs: Rung[], hidden: number) => HTMLElement[]}
 */
export function drawRungs(rungs, hidden) {
  const count = hidden + rungs.length;
  const places = rows(count, Math.ceil(Math.sqrt(count / MOST_IN_A_COLUMN)));
  return places.map((place, index) => {
    if (index < hidden) return at(place, sized(place.height / 2, html("div", { class: "rung untold" }, "?")));
    const rung = rungs[index - hidden];
    const [row, was] = [drawRung(rung, place), places[rung.was ?? index]];
    return was === place ? row : enter(row, offset(was.x - place.x, was.y - place.y), 1200, 900);
  });
}

/** @type {(stage: HTMLElement) => (scene: Scores, before: Scores | null) => void} */
export const scores = (stage) => ({ rungs, hidden }, before) => {
  const drawn = drawRungs(rungs, hidden);
  refill(stage, ...drawn);
  if (before) drawn.slice(hidden, before.hidden).forEach((row) => enter(row, TURN_OVER));
  play(hidden ? (hidden <= 3 ? "drum" : "card") : before ? "win" : "swish");
};

/** @type {(stage: HTMLElement) => (scene: Podium, before: Podium | null) => void} */
export const podium = (stage) => (scene, before) => {
  // A podium is also drawn again when one of its players leaves the table.
  const told = [scene, before].map((each) => each?.rungs.map(({ name, score }) => name + score).join());
  const celebrates = scene.is_won && told[0] !== told[1];
  const pages = [drawSteps(scene.rungs), drawEveryone(scene.rungs), drawStory(scene)].filter((page) => page.length);
  const drawn = pages.map((parts, index) => html("div", { class: "page", hidden: index > 0 }, ...parts));
  refill(stage, celebrates && !isStill() && drawConfetti(), ...drawn);
  if (celebrates) play("fanfare");
  const turning = setInterval(() => {
    if (!drawn[0]?.isConnected) return clearInterval(turning);
    const next = drawn[(drawn.findIndex((page) => !page.hidden) + 1) % drawn.length];
    for (const page of drawn) page.hidden = page !== next;
  }, PAGE_MS);
};

/** Those who share a place share its step. Everyone else is below them. @type {(rungs: Rung[]) => HTMLElement[]} */
function drawSteps(rungs) {
  const rest = rungs.filter(({ place }) => parseInt(place) > 3);
  const across = Math.max(4, Math.ceil(Math.sqrt(rest.length * 0.8)));
  const restHeight = Math.min(150, 44 * Math.ceil(rest.length / across));
  const restArea = { ...FLOOR, y: FLOOR.y + FLOOR.height - restHeight, height: restHeight };
  const places = grid(rest.length, across, restArea, [304, 40], 4);
  const byStep = [2, 1, 3].map((rank) => rungs.filter(({ place }) => parseInt(place) === rank));
  const steps = byStep.filter((people) => people.length);
  const area = { ...FLOOR, height: FLOOR.height - restHeight - 10 };
  const columns = grid(steps.length, steps.length, area, [steps.length > 1 ? 520 : 1100, 500]);
  return [
    ...steps.flatMap((people, index) => drawStep(people, columns[index])),
    ...rest.map((rung, index) => drawPill(rung, places[index], rung.place)),
  ];
}

/** @type {(people: Rung[], column: Box) => HTMLElement[]} */
function drawStep(people, column) {
  const [{ place, score }] = people;
  const height = STEP_HEIGHTS[parseInt(place) - 1];
  const room = { ...column, height: column.height - height - 6 };
  const isFew = people.length <= room.width / 190;
  const across = isFew ? people.length : Math.ceil(people.length / Math.floor(room.height / 38));
  const tallest = isFew ? Math.min(column.height - STEP_HEIGHTS[0] - 6, 280) : 52 * Math.ceil(people.length / across);
  const top = Math.max(room.y, room.y + room.height - tallest);
  const places = grid(people.length, across, box(room.x, top, room.width, room.y + room.height - top), [400, 280], 6);
  const words = [sized(height / 2.2, html("b", {}, place)), fitted(26, column.width - 20, html("span", {}, score))];
  const step = html("div", { class: "step", "data-rank": parseInt(place) }, ...words);
  return [
    at(box(column.x, column.y + column.height - height, column.width, height), step),
    ...people.map((who, index) => enter((isFew ? drawFigurine : drawPill)(who, places[index]), POP, 500)),
  ];
}

/** Everyone's award; or with none, everyone's score, unless the steps have them all. @param {Rung[]} rungs */
function drawEveryone(rungs) {
  if (!rungs.some(({ note }) => note)) return rungs.length > 3 ? drawRungs(rungs, 0) : [];
  const places = rows(rungs.length, rungs.length > 4 ? 2 : 1);
  return rungs.map((rung, index) => drawAward(rung, places[index]));
}

/** @type {(scene: Podium) => HTMLElement[]} */
function drawStory({ moments, graph }) {
  const feats = moments.map(([what, text]) => html("p", {}, html("b", {}, what), text));
  const story = html("div", { class: "panel story" }, graph && drawGraph(graph), ...feats);
  return graph || feats.length ? [at(FLOOR, story)] : [];
}

function drawConfetti() {
  const scraps = Array.from({ length: SCRAPS }, (_, index) => {
    const scrap = html("i", { "data-colour": 1 + (index % 10) });
    scrap.style.left = `${Math.random() * 1280}px`;
    const timing = { duration: 3000 + 2000 * Math.random(), delay: 2000 * Math.random() };
    scrap.animate({ transform: ["none", "translateY(780px) rotate(700deg)"] }, timing);
    return scrap;
  });
  return html("div", { class: "confetti" }, ...scraps);
}
