/** Sending an answer. The second tap of a double tap must land on nothing, not on the next question. */

import { send } from "./link.js";

/** @import { Prompt } from "./types.js" */

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;
/** After a question has lapsed, its answer may still be on the way down. */
export const LATE_TAP_MS = 1200;

let timer = 0;

/** Tells of each change in `isHeld`. */
export const holding = new EventTarget();

export const isHeld = () => timer !== 0;

/** Call whenever something else is about to come under the finger. */
export function hold(milliseconds = DOUBLE_TAP_MS) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = 0;
    holding.dispatchEvent(new Event("change"));
  }, milliseconds);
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

/** @type {{event: MouseEvent, control: Element} | null} */
let lastTap = null;

/** Anywhere on the page, a second tap counts only on the control that the first was on. @param {MouseEvent} event */
function dropStrayTap(event) {
  const { target, detail, timeStamp, x, y } = event;
  if (!detail || !(target instanceof Element)) return;
  const first = lastTap?.event;
  const isSoon = first && timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  if (isSoon && Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PIXELS && !lastTap?.control.contains(target)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = { event, control: target.closest("button, label") ?? target };
  }
}

addEventListener("click", dropStrayTap, { capture: true });
