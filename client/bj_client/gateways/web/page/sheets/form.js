/** The form for opening a table. The gateway holds its values, and says what is wrong with them. */

import { html, onSubmit, setText } from "../dom.js";
import { send } from "../visit/socket.js";
import { openSheet, sheetKind } from "./sheet.js";

/** @import { Field, Form } from "../types.js" */

const USUAL = ["rules", "private", "name", "min_bet", "max_bet", "tournament_rounds"];

/** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
const controls = new Map();
/**
 * What the player has changed, the latest last.
 * @type {Map<string, string | boolean>}
 */
const edits = new Map();
const problem = html("small", { id: "problem", class: "problem" });
const remark = html("p", { role: "status" });
const edge = html("p", { class: "dim", role: "status" });
const submit = html("button", { class: "main" }, "Open it");

/** @param {Field} field */
function drawField({ key, label, help, value, choices }) {
  const isFlag = typeof value === "boolean";
  const control = choices.length
    ? html("select", {}, ...choices.map((choice) => html("option", {}, choice)))
    : html("input", { type: isFlag ? "checkbox" : "text", inputmode: key !== "name" && "decimal", maxlength: 40 });
  control.addEventListener("input", () => {
    const given = isFlag && "checked" in control ? control.checked : control.value;
    edits.delete(key);
    edits.set(key, given);
    send("field", { key, value: given });
  });
  controls.set(key, control);
  return html("label", { class: "field" }, html("span", {}, html("b", {}, label), html("small", {}, help)), control);
}

/** @param {Form} form */
export function openForm({ fields }) {
  /** @type {(title: string, rules: boolean) => HTMLElement} */
  const more = (title, rules) => {
    const rest = fields.filter(({ key, rule }) => !USUAL.includes(key) && rule === rules);
    return html("details", {}, html("summary", {}, title), html("div", { class: "fields" }, ...rest.map(drawField)));
  };
  const form = html(
    "form",
    { class: "fields", autocomplete: "off" },
    ...fields.filter(({ key }) => USUAL.includes(key)).map(drawField),
    more("Seats and clocks", false),
    more("House rules", true),
    html("footer", {}, edge, remark, submit),
  );
  edits.clear();
  onSubmit(form, () => send("open"));
  openSheet("form", "Open a table", [form]);
}

/** A new login's gateway knows nothing of a form that is open. */
export function resendForm() {
  if (sheetKind() !== "form") return;
  for (const [key, value] of [["name", ""], ...edits]) send("field", { key, value });
}

/** @param {string} text */
export const showEdge = (text) => setText(edge, text);

/** @param {Form} form */
export function fillForm(form) {
  problem.remove();
  const wrong = form.fields.find((field) => field.problem);
  for (const { key, value } of form.fields) {
    const control = controls.get(key);
    if (!control) continue;
    const isWrong = key === wrong?.key;
    control.setAttribute("aria-invalid", String(isWrong));
    if (isWrong) {
      control.after(problem);
      control.closest("details")?.setAttribute("open", "");
    }
    if (control === document.activeElement) continue;
    if (typeof value === "string") control.value = value;
    else if ("checked" in control) control.checked = value;
  }
  setText(problem, wrong?.problem ?? "");
  setText(remark, wrong ? `“${wrong.label}” needs another look.` : form.remark);
  remark.className = wrong ? "lose" : "dim";
  submit.disabled = Boolean(wrong);
}
