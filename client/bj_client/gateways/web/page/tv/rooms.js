/** The scenes that explain: the waiting room, and a level's opening. */

import { html, redraw, refill } from "../dom.js";
import { play } from "../sound.js";
import { drawCards } from "./hands.js";
import { at, box, drawFigurine, drawPill, enter, fitted, FLOOR, grid, offset, POP, sized } from "./parts.js";
import { drawRungs } from "./scores.js";

/** @import { Opening, Panel, Waiting } from "../types.js" */
/** @import { Box } from "./parts.js" */

const PEOPLE = box(24, 204, 800, 264);
const PANELS = box(24, 484, 800, 188);
const LAST_TIME = box(856, 612, 400, 60);
/** More people than this have no room for large animals. */
const MOST_FIGURINES = 4;

/** @type {(stage: HTMLElement) => (scene: Waiting, before: Waiting | null) => void} */
export function waitingRoom(stage) {
  const [people, rest] = [html("div", { id: "seats" }), html("div")];
  stage.append(people, rest);
  return (scene, before) => {
    const [count, known] = [scene.people.length, new Set(before?.people.map(({ name }) => name))];
    redraw(people, scene.people, () => {
      const isFew = count <= MOST_FIGURINES;
      const places = isFew ? grid(count, count, PEOPLE, [260, 230]) : grid(count, count > 8 ? 3 : 2, PEOPLE, [396, 60]);
      if (before && count > known.size) play("turn");
      return scene.people.map((who, index) => {
        const drawn = (isFew ? drawFigurine : drawPill)(who, places[index]);
        return known.has(who.name) ? drawn : enter(drawn, offset(0, -160, 0), 600);
      });
    });
    redraw(rest, scene.last_time, () => [
      ...grid(3, 3, PANELS, [400, 400]).map((where, index) => drawPanel(scene.panels[index], where, where.height)),
      at(LAST_TIME, html("p", { class: "caption last-time" }, scene.last_time)),
    ]);
  };
}

/** @type {(stage: HTMLElement) => (scene: Opening, before: Opening | null) => void} */
export const opening = (stage) => ({ panels, rungs }, before) => {
  const hasPeople = panels.some(({ people }) => people.length);
  const places = grid(panels.length, panels.length, FLOOR, [panels.length > 1 ? 600 : 900, hasPeople ? 464 : 340], 16);
  const drawn = panels.map((panel, index) => drawPanel(panel, places[index], hasPeople ? 270 : 340));
  refill(stage, ...drawn, ...drawRungs(rungs, 0));
  if (before) return;
  drawn.forEach((panel, index) => enter(panel, POP, 400, 300 * index));
  play("swish");
};

/**
 * Its rule takes the top `height` of it, and its people the rest.
 * @type {(panel: Panel, where: Box, height: number) => HTMLElement}
 */
function drawPanel({ title, line, left, sign, right, people }, where, height) {
  const [width, unit] = [Math.min(where.width, 420) - 24, height / 10];
  const [x, top, tall] = [(where.width - width) / 2, 2.4 * unit, 4 * unit];
  const signWidth = right.length ? 0.16 * width : 0.44 * width;
  const cardsWidth = (width - signWidth) / (right.length ? 2 : 1);
  const room = box(12, height - 10, where.width - 24, where.height - height);
  const places = grid(people.length, people.length > 12 ? 3 : people.length > 6 ? 2 : 1, room, [400, 52], 4);
  /** @type {(tag: "h2" | "p", where: Box, text: HTMLElement) => HTMLElement} */
  const caption = (tag, where, text) => at(where, html(tag, { class: "caption" }, text));
  const parts = [
    caption("h2", box(x, 0.2 * unit, width, 2 * unit), fitted(1.5 * unit, width, html("span", {}, title))),
    drawCards(left, box(x, top, cardsWidth, tall)),
    caption("p", box(x + cardsWidth, top, signWidth, tall), fitted(2 * unit, 0.8 * signWidth, html("b", {}, sign))),
    drawCards(right, box(x + cardsWidth + signWidth, top, cardsWidth, tall)),
    caption("p", box(12, 6.6 * unit, where.width - 24, 3.2 * unit), sized(Math.min(unit, 24), html("span", {}, line))),
    ...people.map((who, index) => drawPill(who, places[index])),
  ];
  return at(where, html("section", { class: "panel" }, ...parts));
}
