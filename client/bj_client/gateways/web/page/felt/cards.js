/** One card, drawn in a 100 by 140 box. It has a full face and a bold one, and its size picks which. */

import { html, svg } from "../dom.js";

/** @typedef {"large" | "small"} Face */

// Each pip as a column (0 to 2) and a row (0 to 12).
const SIDES = [[0, 0], [2, 0], [0, 12], [2, 12]];
const SIX = [...SIDES, [0, 6], [2, 6]];
const EIGHT = [...SIDES, [0, 4], [2, 4], [0, 8], [2, 8]];
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [[1, 0], [1, 12]],
  3: [[1, 0], [1, 6], [1, 12]],
  4: SIDES,
  5: [...SIDES, [1, 6]],
  6: SIX,
  7: [...SIX, [1, 3]],
  8: [...SIX, [1, 3], [1, 9]],
  9: [...EIGHT, [1, 6]],
  10: [...EIGHT, [1, 2], [1, 10]],
};

const UPSIDE_DOWN = { transform: "rotate(180 50 70)" };

/** @type {(suit: string, x: number, y: number, size: number, turned?: boolean) => SVGElement} */
function pip(suit, x, y, size, turned = false) {
  const place = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#suit-${suit}`, ...place, transform: turned && `rotate(180 ${x} ${y})` });
}

/** @type {(rank: string, suit: string) => SVGElement[]} */
function middle(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 46)];
  if (rank in PIPS) {
    return PIPS[rank].map(([column, row]) => pip(suit, 35 + 15 * column, 31 + 6.5 * row, 17, row > 6));
  }
  const frame = svg("rect", { class: "frame", x: 28, y: 32, width: 44, height: 76, rx: 4 });
  return [frame, portrait(rank, 28, 46, 44)];
}

/** @type {(rank: string, x: number, y: number, width: number) => SVGElement} */
const portrait = (rank, x, y, width) => svg("use", { href: `#court-${rank}`, x, y, width, height: 1.4 * width });

/** @type {(card: string, only?: Face) => SVGElement} */
function face([letter, suit], only) {
  const rank = letter === "T" ? "10" : letter;
  /** @param {number} width */
  const squeezed = (width) => ({ textLength: rank === "10" && width, lengthAdjust: "spacingAndGlyphs" });
  const corner = () => [svg("text", { x: 15, y: 29, ...squeezed(22) }, rank), pip(suit, 16, 43, 17)];
  const large = () => [...corner(), svg("g", UPSIDE_DOWN, ...corner()), ...middle(rank, suit)];
  const small = () => [
    svg("text", { x: 4, y: 54, ...squeezed(44) }, rank),
    pip(suit, 25, 84, 40),
    "JQK".includes(rank) && portrait(rank, 46, 62, 52),
  ];
  return svg(
    "svg",
    { viewBox: "0 0 100 140" },
    only !== "small" && svg("g", { class: "large" }, ...large()),
    only !== "large" && svg("g", { class: "small" }, ...small()),
  );
}

/**
 * @param {string | null} card Null lies face down.
 * @param {number} index Its place in the hand.
 * @param {Face} [only] For a card whose size is known.
 */
export function drawCard(card, index, only) {
  const kind = card === null ? "down" : "DH".includes(card[1]) ? "red" : "black";
  const element = html("div", { class: `card ${kind}`, "data-card": card ?? "" }, card && face(card, only));
  element.style.setProperty("--index", String(index));
  return element;
}
