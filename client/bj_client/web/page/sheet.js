/** The sheet that opens over the game. It is a step in the browser's history, so Back closes it. */

import { hold } from "./answers.js";
import { byId } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));

/** A step of ours is on the history; and we have asked to go back from it. */
let [stepped, leaving] = [false, false];
/** The address of the table, which Back must not undo. */
let address = location.href;
let onClose = () => {};

/** What is open, if anything. */
export const sheetKind = () => (dialog.open ? dialog.dataset.kind : undefined);

/**
 * @param {string} kind
 * @param {string} title
 * @param {Node[]} content
 * @param {() => void} closed
 */
export function openSheet(kind, title, content, closed = () => {}) {
  onClose();
  onClose = closed;
  dialog.dataset.kind = kind;
  byId("sheet-title").textContent = title;
  fillSheet(content);
  byId("sheet-body").scrollTop = 0;
  // All else is inert under a dialog, and messages must still be seen and heard.
  dialog.append(byId("notices"));
  if (dialog.open) byId("sheet-title").focus();
  else dialog.showModal();
  step();
}

/** @param {Node[]} content */
export function fillSheet(content) {
  byId("sheet-body").replaceChildren(...content);
}

export function closeSheet() {
  if (dialog.open) dialog.close();
  if (!dialog.contains(byId("notices"))) return;
  onClose();
  onClose = () => {};
  document.body.append(byId("notices"));
  hold();
  if (stepped && !leaving) {
    leaving = true;
    history.back();
  }
}

/** @param {string} table Empty for the lobby. */
export function setAddress(table) {
  address = location.href.split("#")[0] + (table && `#${encodeURIComponent(table)}`);
  history.replaceState(history.state, "", address);
}

function step() {
  if (stepped) return;
  stepped = true;
  history.pushState(history.state, "");
}

addEventListener("popstate", () => {
  if (!stepped) return;
  const wasAsked = leaving;
  stepped = leaving = false;
  history.replaceState(history.state, "", address);
  if (!wasAsked) closeSheet();
  else if (dialog.open) step();
});
dialog.addEventListener("close", () => dialog.open || closeSheet());
dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());
byId("close").addEventListener("click", closeSheet);
byId("reminder").addEventListener("click", closeSheet);
