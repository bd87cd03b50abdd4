/** A page's buttons. One that cannot be undone, or needs a word typed, first asks in the page's place. */

import { button, byId, html, onSubmit } from "../dom.js";
import { sendLine } from "../visit/socket.js";
import { closeSheet, fillSheet } from "./sheet.js";

/** @import { Button } from "../types.js" */

/** @param {Button} entry */
export function drawButton(entry) {
  const element = button("", () => (entry.asks ? ask(entry) : run(entry, "")));
  element.append(html("bdi", {}, entry.label), ...(entry.note ? [" ", html("small", {}, entry.note)] : []));
  return element;
}

/** @type {(entry: Button, typed: string) => void} */
function run({ line, then, closes }, typed) {
  if (!sendLine(line + typed)) return;
  if (then) sendLine(then);
  if (closes) closeSheet();
}

/** @param {Button} entry */
function ask(entry) {
  const before = [...byId("sheet-body").children];
  const isChips = entry.field === "CHIPS";
  const attributes = { "aria-label": entry.asks, required: true, maxlength: 200, inputmode: isChips && "numeric" };
  const field = entry.field ? html("input", attributes) : null;
  const answers = [button("Cancel", () => fillSheet(before)), html("button", { class: "main" }, entry.label)];
  const question = html("p", { tabindex: -1 }, entry.asks);
  const form = html("form", { class: "question", autocomplete: "off" }, question, field, ...answers);
  onSubmit(form, () => run(entry, field?.value.replace(isChips ? /\s/g : /^\s+/, "") ?? ""));
  fillSheet([form]);
  (field ?? question).focus();
}
