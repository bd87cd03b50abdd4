/** Sending an answer. The second tap of a double tap must land on nothing, not on the next question. */

import { DOUBLE_TAP_MS } from "../dom.js";
import { warnOfLoss } from "../toast.js";
import { confirm, send } from "../visit/socket.js";

/** @import { Prompt } from "../types.js" */

const DOUBLE_TAP_PIXELS = 30;
const SWAP_MS = 700;
const REPEATS = "[data-repeats]";
const UPPER_ROW = "#choices .minor:not(.barred), #amount, #clear, #twice";
/** After a question has lapsed, its answer may still be on the way down. */
export const LATE_TAP_MS = 1200;

/** @type {Set<number>} */
const holds = new Set();
/** These hold only the row that the reactions share with the lesser moves and the amount. @type {Set<number>} */
const upperHolds = new Set();
/** When the question on the page last changed, and when a finger last came down. */
let [askedAt, touchedAt] = [0, 0];

/** Tells of each change in `isHeld` and `isUpperRowHeld`. */
export const holding = new EventTarget();

export const isHeld = () => holds.size > 0;

/** Call whenever something else is about to come under the finger. */
export function hold(milliseconds = DOUBLE_TAP_MS, timers = holds) {
  const timer = setTimeout(() => {
    timers.delete(timer);
    holding.dispatchEvent(new Event("change"));
  }, milliseconds);
  timers.add(timer);
  holding.dispatchEvent(new Event("change"));
}

export const holdUpperRow = () => hold(SWAP_MS, upperHolds);
export const isUpperRowHeld = () => isHeld() || upperHolds.size > 0;

export function noteNewQuestion() {
  askedAt = performance.now();
}

/**
 * An answer names its question, so the gateway drops it if that has passed.
 * @param {Pick<Prompt, "topic" | "number">} prompt
 * @param {{choice: string} | {amount: string}} fields
 */
export function answer({ topic, number }, fields) {
  const wentOut = send("answer", { topic, number, ...fields });
  // What became of a bet is found out from the server.
  confirm("choice" in fields ? warnOfLoss : undefined);
  return wentOut;
}

/** @type {{event: MouseEvent, control: Element, inSight: Element[]} | null} */
let lastTap = null;

/** @param {Element} control */
function isInSight(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  return width > 0 && control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** A thumb goes quickly to a chip, or on from one, but only to what it could see. @param {Element} control */
function isMeantNext(control) {
  return lastTap?.inSight.includes(control) && [control, lastTap.control].some((each) => each.matches(REPEATS));
}

/**
 * Anywhere on the page, a second tap counts only on, or after, a button that is meant for tapping again and again.
 * In the dock, a tap counts only if the question was there when the finger came down.
 * @param {MouseEvent} event
 */
function dropStrayTap(event) {
  const { target, detail, timeStamp, x, y } = event;
  if (!detail || !(target instanceof Element)) return;
  const [first, control] = [lastTap?.event, target.closest("button, label") ?? target];
  const isSoon = first && timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  const isNear = first && Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PIXELS;
  const isSame = control === lastTap?.control;
  const isSecond = isSoon && (isSame ? control.matches(`button:not(${REPEATS})`) : isNear && !isMeantNext(control));
  const isEarly = control.matches(UPPER_ROW) && upperHolds.size > 0;
  if (isSecond || isEarly || (control.matches("#choices button, #bet button") && touchedAt < askedAt)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = { event, control, inSight: [...document.querySelectorAll("button")].filter(isInSight) };
  }
}

addEventListener("pointerdown", ({ timeStamp }) => (touchedAt = timeStamp), { capture: true });
addEventListener("mousedown", (event) => {
  if (upperHolds.size && event.target instanceof Element && event.target.matches(UPPER_ROW)) event.preventDefault();
});
addEventListener("click", dropStrayTap, { capture: true });
