/** Sending an answer. The second tap of a double tap must land on nothing, not on the next question. */

import { send } from "./link.js";

/** @import { Prompt } from "./types.js" */

const DOUBLE_TAP_MS = 500;

let timer = 0;

/** Tells of each change in `isHeld`. */
export const holding = new EventTarget();

export const isHeld = () => timer !== 0;

/** Call whenever something else is about to come under the finger. */
export function hold() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = 0;
    holding.dispatchEvent(new Event("change"));
  }, DOUBLE_TAP_MS);
  holding.dispatchEvent(new Event("change"));
}

/**
 * It names its question, so the gateway drops it if that has passed.
 * @param {Prompt} prompt
 * @param {{choice: string} | {amount: string}} fields
 */
export function answer({ topic, number }, fields) {
  return send("answer", { topic, number, ...fields });
}
