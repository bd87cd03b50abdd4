/** The sheet that opens over the game. Back closes it. */

import { catchBack } from "../visit/address.js";
import { hold } from "../dock/answers.js";
import { byId } from "../dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));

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
  byId("sheet-body").before(byId("call"));
  if (dialog.open) byId("sheet-title").focus();
  else dialog.showModal();
  catchBack();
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
  byId("lobby").before(byId("call"));
  hold();
}

dialog.addEventListener("close", () => dialog.open || closeSheet());
dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());
byId("close").addEventListener("click", closeSheet);
byId("reminder").addEventListener("click", closeSheet);
