/** A friend's cards on a sheet, which follow the game for as long as it is open. */

import { html } from "../dom.js";
import { SeatView } from "../felt/seat.js";

/** @import { Felt, Hands } from "../types.js" */

/** @type {{name: string, view: SeatView} | null} */
let shown = null;
/** @type {Felt | null} */
let felt = null;

/** @param {Felt | null} now */
export function followHands(now) {
  felt = now;
  const seat = felt?.seats.find(({ name }) => name === shown?.name);
  if (seat && !seat.hands.some(({ delays }) => delays.length)) shown?.view.update(seat, null);
}

/** @param {Hands} block */
export function drawHands({ name }) {
  shown = { name, view: new SeatView() };
  followHands(felt);
  return html("section", { class: "one-seat own" }, shown.view.element);
}
