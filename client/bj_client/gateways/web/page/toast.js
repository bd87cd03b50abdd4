/** The messages that stand over the game for as long as it takes to read them. */

import { byId, html } from "./dom.js";

const KEPT = 2;
const UNSURE = "The connection went just as you sent that, so it may not have arrived.";
export const REFUSALS = ".refusal";

const toast = byId("toast");

/**
 * A toast goes under one that is still being read, and its time runs only while the page can be seen.
 * @type {(tone: string, seconds: number, ...content: (Node | string)[]) => void}
 */
export function showToast(tone, seconds, ...content) {
  clearToast(`${REFUSALS}, div:nth-last-child(n + ${KEPT})`);
  const part = html("div", { class: tone }, ...content);
  toast.append(part);
  const expire = () => setTimeout(() => (document.hidden ? expire() : part.remove()), 1000 * seconds);
  expire();
}

/** @param {string} which A selector, for only some of them. */
export function clearToast(which = "div") {
  for (const part of toast.querySelectorAll(which)) part.remove();
}

export const warnOfLoss = () => showToast("warning", 12, UNSURE);

addEventListener("pointerdown", ({ target }) => (target instanceof Node && toast.contains(target)) || clearToast());
