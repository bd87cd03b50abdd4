/** Making up a bet from chips or typing. The gateway reads what is typed, and says what it comes to. */

import { answer, hold, isHeld } from "./answers.js";
import { button, buttonById, byId, capitalised, fieldById, onSubmit, redraw, setText } from "./dom.js";
import { send } from "./link.js";

/** @import { Choice, Preview, Prompt, Side } from "./types.js" */

const field = fieldById("amount");

/** @type {Prompt | null} */
let prompt = null;
/** @type {Preview | null} */
let preview = null;
/** The amount last sent, which comes back into the field if it is refused. */
let sent = "";
/** The field was hidden as it was typed into, so it could not take the focus. */
let typedEarly = false;
let onChange = () => {};

/** What the field comes to in chips. Plain digits need not wait for the gateway. */
function drafted() {
  if (/^\d{0,9}$/.test(field.value)) return Number(field.value);
  return preview?.text === field.value ? preview.chips : 0;
}

/** @param {string} text */
function draft(text) {
  field.value = text;
  send("draft", { amount: text });
  onChange();
}

/** @param {(chips: number, repeat: number) => number} change */
function adjust(change) {
  const stakes = prompt?.stakes;
  if (!stakes || isHeld()) return;
  const chips = Math.min(stakes.largest, change(drafted(), stakes.repeat));
  draft(chips ? String(chips) : "");
}

/** Why the field would be refused, if it would. */
export const betProblem = () => (field.value && preview?.text === field.value ? preview.problem : "");

/** What has been typed while bets are closed. */
export const earlyAmount = () => (typedEarly ? field.value : "");

export const isDrafting = () => field.value !== "";

/** @param {Preview | null} now */
export function setPreview(now) {
  preview = now;
}

/** To the next round amount. @param {boolean} up @param {number[]} rungs */
export function stepAmount(up, rungs) {
  const ahead = up ? rungs : [...rungs].reverse();
  adjust((chips, repeat) => {
    const from = chips || repeat;
    return ahead.find((rung) => (up ? rung > from : rung < from)) ?? ahead.at(-1) ?? 0;
  });
}

export function betRefused() {
  if (sent && !field.value) {
    draft(sent);
    if (document.activeElement === field) field.select();
  }
  sent = "";
}

export function betOutdated() {
  sent = "";
}

/** Typed before bets open, it waits in the field, so that no amount ever loses its start. @param {string} text */
export function typeAmount(text) {
  typedEarly = !prompt?.stakes;
  draft(field.value + text);
  field.focus();
}

export const clearAmount = () => draft("");

export const eraseAmount = () => draft(field.value.slice(0, -1));

export function placeBet() {
  if (!prompt?.stakes || !(field.value || (prompt.stakes.repeat && !isHeld()))) return;
  if (!answer(prompt, { amount: field.value })) return;
  sent = field.value;
  clearAmount();
  if (matchMedia("(pointer: coarse)").matches) field.blur();
  hold();
}

/** @type {(value: number, largest: number) => HTMLElement} */
function drawChip(value, largest) {
  const label = value < 1e3 ? String(value) : value < 1e6 ? `${value / 1e3}k` : `${value / 1e6}m`;
  const attributes = { class: "chip", "data-value": value, "aria-label": `Add ${label}`, disabled: value > largest };
  return button(label, () => adjust((chips) => chips + value), attributes);
}

/** @param {Choice} side */
export function stepSide(side) {
  if (prompt) answer(prompt, { choice: side.id });
}

/** The buttons stay as their stakes change, so that quick taps all count. @param {Side[]} sides */
function drawSides(sides) {
  const row = byId("sides");
  row.hidden = !sides.length;
  redraw(row, sides.map(({ id }) => id), () => sides.map((side) => button("", () => stepSide(side))));
  sides.forEach(({ label, note, on }, index) => {
    setText(row.children[index], `${capitalised(label)}: ${note}`);
    row.children[index].classList.toggle("on", on);
  });
}

/** @param {Prompt} now */
export function drawBet(now) {
  const reopened = now.stakes && now.stakes.round !== prompt?.stakes?.round;
  prompt = now;
  const { stakes } = now;
  byId("bet").hidden = !stakes;
  drawSides(now.sides);
  if (!stakes) return;
  if (reopened && field.value) {
    send("draft", { amount: field.value });
    if (typedEarly) field.focus();
  }
  typedEarly = false;
  const { largest } = stakes;
  redraw(byId("chips"), [stakes.chips, largest], () => stakes.chips.map((value) => drawChip(value, largest)));
  const chips = field.value ? drafted() : stakes.repeat;
  const sides = preview?.sides ?? "";
  const suffix = field.value ? `${sides}${now.asks ? "" : " instead"}` : sides || " again";
  const label = chips ? `Bet ${chips}${suffix}` : "Bet";
  setText(byId("place"), label);
  byId("place").classList.toggle("long", label.length > 16);
  buttonById("place").disabled = !field.value && !stakes.repeat;
  buttonById("clear").disabled = !field.value;
  buttonById("repeat").disabled = !stakes.repeat;
  buttonById("twice").disabled = !chips;
  for (const control of byId("bet").querySelectorAll("button")) {
    control.setAttribute("aria-disabled", String(isHeld() && !(control.id === "place" && field.value)));
  }
}

/** @param {() => void} redrawDock */
export function startBetting(redrawDock) {
  onChange = redrawDock;
  field.addEventListener("input", () => draft(field.value));
  byId("clear").addEventListener("click", clearAmount);
  byId("repeat").addEventListener("click", () => adjust((_, repeat) => repeat));
  byId("twice").addEventListener("click", () => adjust((chips, repeat) => 2 * (chips || repeat)));
  onSubmit(byId("bet"), placeBet);
}
