/** Cards in a row, and a hand's total. */

import { html, redraw } from "../dom.js";
import { drawCard } from "../felt/cards.js";
import { at, box, enter, fitted, TURN_OVER } from "./parts.js";

/** @import { Hand } from "../types.js" */
/** @import { Box } from "./parts.js" */

/** A lower card has its bold face. */
const FULL_FACE_HEIGHT = 200;
export const FLIGHT_MS = 240;

/**
 * Lay cards in `row`, whose size is `where`, and keep those that are there already. Returns the new ones.
 * @type {(row: HTMLElement, cards: Hand["cards"], where: Box, spread?: number, align?: number) => HTMLElement[]}
 */
export function layCards(row, cards, where, spread = 0.62, align = 0.5) {
  const width = Math.min((where.height * 5) / 7, where.width / (1 + 0.48 * (cards.length - 1)));
  const step = Math.min(spread * width, (where.width - width) / Math.max(1, cards.length - 1));
  const [left, height] = [(where.width - width - step * (cards.length - 1)) * align, 1.4 * width];
  at(where, row);
  while (row.children.length > cards.length) row.lastElementChild?.remove();
  return cards.flatMap((card, index) => {
    const old = /** @type {HTMLElement | undefined} */ (row.children[index]);
    const isKept = old?.dataset.card === (card ?? "");
    const drawn = old && isKept ? old : drawCard(card, index, where.height < FULL_FACE_HEIGHT ? "small" : "large");
    at(box(left + index * step, (where.height - height) / 2, width, height), drawn);
    if (isKept) return [];
    if (old) old.replaceWith(enter(drawn, TURN_OVER, FLIGHT_MS));
    else row.append(drawn);
    return old ? [] : [drawn];
  });
}

/** @type {(cards: (string | null)[], where: Box) => HTMLElement} */
export function drawCards(cards, where) {
  const row = html("div");
  layCards(row, cards, where);
  return row;
}

/** @type {(badge: HTMLElement, hand: Hand, where: Box) => HTMLElement} */
export function setTotal(badge, { total, note, tone, live }, where) {
  const hasNote = Boolean(note && total) && where.height > 40;
  badge.className = `total ${tone} ${live ? "live" : ""}`;
  redraw(badge, [total, note, where], () => [
    Boolean(total) && fitted(where.height * (hasNote ? 0.58 : 0.72), where.width - 8, html("b", {}, total)),
    hasNote && fitted(where.height * 0.3, where.width - 6, html("small", {}, note)),
  ]);
  return at(where, badge);
}
