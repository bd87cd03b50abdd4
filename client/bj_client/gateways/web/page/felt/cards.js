/** One card, drawn in a 100 by 140 box. It has a full face and a bold one, and its size picks which. */

import { html, svg } from "../dom.js";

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
  const crown = () => svg("use", { class: "crown", href: `#court-${rank}`, x: 34, y: 30, width: 32, height: 24 });
  const frame = svg("rect", { class: "frame", x: 30, y: 24, width: 40, height: 92, rx: 4 });
  return [frame, crown(), pip(suit, 50, 70, 22), svg("g", UPSIDE_DOWN, crown())];
}

/** @param {string} card */
function face([letter, suit]) {
  const rank = letter === "T" ? "10" : letter;
  /** @param {number} width */
  const squeezed = (width) => ({ textLength: rank === "10" && width, lengthAdjust: "spacingAndGlyphs" });
  const corner = () => [svg("text", { x: 15, y: 29, ...squeezed(22) }, rank), pip(suit, 16, 43, 17)];
  return svg(
    "svg",
    { viewBox: "0 0 100 140" },
    svg("g", { class: "large" }, ...corner(), svg("g", UPSIDE_DOWN, ...corner()), ...middle(rank, suit)),
    svg("g", { class: "small" }, svg("text", { x: 4, y: 54, ...squeezed(44) }, rank), pip(suit, 25, 84, 40)),
  );
}

/**
 * @param {string | null} card Null lies face down.
 * @param {number} index Its place in the hand.
 */
export function drawCard(card, index) {
  const kind = card === null ? "down" : "DH".includes(card[1]) ? "red" : "black";
  const element = html("div", { class: `card ${kind}`, "data-card": card ?? "" }, card && face(card));
  element.style.setProperty("--index", String(index));
  return element;
}
