/** What every scene is made of. The stage has a fixed size, so all is placed by number and nothing is measured. */

import { html } from "../dom.js";

/** @import { Who } from "../types.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** What is left for a scene, between the dealer and the lane for chat. @type {Box} */
export const FLOOR = { x: 24, y: 208, width: 1232, height: 464 };

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const ruler = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
ruler.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;

export const isStill = () => stillness.matches || document.hidden;

/** Older sets draw an emoji as an empty box. */
export function hasEmoji() {
  ruler.fillText("🦊", 0, 100);
  return ruler.getImageData(0, 0, 120, 120).data.some((value, index) => index % 4 === 0 && value > 0);
}

/** @type {(x: number, y: number, width: number, height: number) => Box} */
export const box = (x, y, width, height) => ({ x, y, width, height });

/** @type {<E extends HTMLElement>(where: Box, element: E) => E} */
export function at({ x, y, width, height }, element) {
  element.classList.add("at");
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return element;
}

/** @type {<E extends HTMLElement>(size: number, element: E) => E} */
export function sized(size, element) {
  element.style.fontSize = `${size}px`;
  return element;
}

/**
 * The largest size, up to `size`, at which a text is no longer than `width`.
 * @type {(size: number, width: number, text: string) => number}
 */
export const sizeFor = (size, width, text) => Math.min(size, Math.floor((100 * width) / ruler.measureText(text).width));

/**
 * One line of text, at `size` or as much smaller as it takes to fit in `width`.
 * @type {<E extends HTMLElement>(size: number, width: number, element: E) => E}
 */
export function fitted(size, width, element) {
  element.classList.add("fitted");
  return sized(sizeFor(size, width, element.textContent ?? ""), element);
}

/**
 * The same, but it takes two lines of at most `small` rather than one that is smaller.
 * @type {<E extends HTMLElement>(size: number, small: number, width: number, element: E) => E}
 */
export function wrapped(size, small, width, element) {
  const text = element.textContent ?? "";
  if (sizeFor(size, width, text) >= small) return fitted(size, width, element);
  element.classList.add("wrapped");
  element.style.maxWidth = `${width}px`;
  return sized(sizeFor(small, 1.5 * width, text), element);
}

/**
 * Boxes for so many things in the middle of `area`, row by row, each no larger than `most`.
 * @type {(count: number, across: number, area: Box, most: [number, number], gap?: number) => Box[]}
 */
export function grid(count, across, area, most, gap = 8) {
  const down = Math.ceil(count / across);
  const width = Math.floor(Math.min(most[0], (area.width + gap) / across - gap));
  const height = Math.floor(Math.min(most[1], (area.height + gap) / down - gap));
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / across);
    const x = (area.width - Math.min(across, count - row * across) * (width + gap) + gap) / 2;
    const y = (area.height - down * (height + gap) + gap) / 2;
    return box(area.x + x + (index % across) * (width + gap), area.y + y + row * (height + gap), width, height);
  });
}

/** @type {(who: Who, size: number) => HTMLElement} */
export const drawAnimal = ({ name }, size) =>
  sized(size, html("i", { class: "animal", "aria-hidden": "true", "data-initial": [...name][0] ?? "" }));

/** @type {(who: Who, size: number, width: number) => HTMLElement[]} */
export const drawWho = (who, size, width) => [
  drawAnimal(who, size),
  fitted(size, width - 1.3 * size - 4, html("bdi", {}, who.name)),
];

/** @type {(who: Who, where: Box, figure?: string) => HTMLElement} */
export function drawPill(who, where, figure = "") {
  const size = Math.floor(Math.min(0.64 * where.height, where.width / 11));
  const room = figure ? Math.min(0.4 * where.width, 0.7 * size * figure.length) : 0;
  const parts = [...drawWho(who, size, where.width - 20 - room), fitted(size, room, html("b", {}, figure))];
  return at(where, html("div", { class: "pill", "data-colour": who.colour, "data-name": who.name }, ...parts));
}

/** A large animal over its name. @type {(who: Who, where: Box) => HTMLElement} */
export function drawFigurine(who, where) {
  const size = Math.min(where.width / 1.5, where.height / 1.9);
  const parts = [drawAnimal(who, size), fitted(0.38 * size, where.width, html("bdi", {}, who.name))];
  return at(where, html("div", { class: "figurine", "data-colour": who.colour, "data-name": who.name }, ...parts));
}

/**
 * Bring an element to where it is from another transform, unless motion is unwanted.
 * @type {<E extends Element>(element: E, from: Keyframe, duration?: number, delay?: number) => E}
 */
export function enter(element, from, duration = 300, delay = 0) {
  const timing = { duration, delay, easing: "cubic-bezier(.2, .8, .3, 1)" };
  if (!isStill()) element.animate([from, { transform: "none", opacity: 1 }], { ...timing, fill: "backwards" });
  return element;
}

export const POP = { transform: "scale(.5)", opacity: 0 };
export const TURN_OVER = { transform: "scaleX(0)", opacity: 1 };

/** @type {(x: number, y: number, opacity?: number) => Keyframe} */
export const offset = (x, y, opacity = 1) => ({ transform: `translate(${x}px, ${y}px)`, opacity });
