/** Making up a bet from chips or typing. The gateway reads what is typed, and says what it comes to. */

import { answer, hold, isHeld, isUpperRowHeld } from "./answers.js";
import { button, buttonById, byId, capitalised, fieldById, html, onSubmit, redraw, setText } from "../dom.js";
import { showToast } from "../toast.js";
import { recall } from "../visit/saved.js";
import { send } from "../visit/socket.js";

/** @import { Choice, Preview, Prompt, Side, Stakes } from "../types.js" */

const field = fieldById("amount");
/** The spots to tap for side bets. They lie on the felt, by the player's own circle. */
export const sideBets = html("div", { id: "sides", class: "sides", role: "group", "aria-label": "Side bets" });

/** @type {Prompt | null} */
let prompt = null;
/** @type {Preview | null} */
let preview = null;
/**
 * The bet last sent, until it is placed. If it is refused, its text comes back into the field.
 * @type {{text: string, chips: number, round: number} | null}
 */
let sent = null;
/** The amount was begun while bets were closed. So it is for the next round, and could not take the focus. */
let typedEarly = false;
/** The latest round whose bets were open. */
let openRound = 0;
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

/** @param {Prompt} now */
const areCardsOut = ({ topic, stakes }) => !stakes && ["move", "waiting"].includes(topic);

/** An amount goes with its round, or the next round's chips would be added to it. @param {Prompt} now */
function dropUnplaced(now) {
  const isOver = now.stakes ? now.stakes.round !== openRound : areCardsOut(now);
  openRound = now.stakes?.round ?? openRound;
  if (!isOver || !field.value || typedEarly) return;
  showToast("notice", 8, `Your ${field.value} was not placed in time, so it is cleared.`);
  field.value = "";
  send("draft", { amount: "" });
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

/** Step to the next round amount. @param {boolean} up @param {number[]} rungs */
export function stepAmount(up, rungs) {
  const ahead = up ? rungs : [...rungs].reverse();
  adjust((chips, repeat) => {
    const from = chips || repeat;
    return ahead.find((rung) => (up ? rung > from : rung < from)) ?? ahead.at(-1) ?? 0;
  });
}

/** The chips of the bet that waits for an answer, or null. */
export const sentBet = () => sent?.chips ?? null;

/** @param {number} chips Those of a bet that was sent before the page was loaded again. */
export function betRefused(chips) {
  const text = sent?.text || String(chips || "");
  sent = null;
  if (text && !field.value && !(prompt && areCardsOut(prompt))) {
    draft(text);
    if (document.activeElement === field) field.select();
  }
  onChange();
}

export function betAnswered() {
  sent = null;
}

/** Text typed before bets open waits in the field, so no amount loses its start. @param {string} text */
export function typeAmount(text) {
  typedEarly = !prompt?.stakes && (typedEarly || !field.value);
  draft(field.value + text);
  field.focus();
}

export const clearAmount = () => draft("");

export const eraseAmount = () => draft(field.value.slice(0, -1));

export function placeBet() {
  const stakes = prompt?.stakes;
  if (!stakes || !(field.value || (stakes.repeat && !isHeld() && !sent))) return;
  // The amount on the button is what goes, so that the gateway cannot mean another by a repeat.
  if (!answer({ topic: "bet", number: stakes.round }, { amount: field.value || String(stakes.repeat) })) return;
  sent = { text: field.value, chips: field.value ? drafted() : stakes.repeat, round: stakes.round };
  clearAmount();
  if (matchMedia("(pointer: coarse)").matches) field.blur();
  hold();
}

/** @type {(value: number, stakes: Stakes) => HTMLElement} */
function drawChip(value, { largest, can_go_all_in }) {
  const label = value < 1e3 ? String(value) : value < 1e6 ? `${value / 1e3}k` : `${value / 1e6}m`;
  const isAll = can_go_all_in && value === largest;
  const attributes = { "data-repeats": true, "aria-label": `Add ${label}${isAll ? ": all in" : ""}` };
  const looks = { class: isAll ? "chip all-in" : "chip", "data-value": value, disabled: value > largest };
  return button(isAll ? "All in" : label, () => adjust((chips) => chips + value), { ...attributes, ...looks });
}

/** One tap places it. @param {[number, string]} offer */
function drawOffer([chips, words]) {
  const element = button("", () => {
    if (isHeld()) return;
    field.value = String(chips);
    placeBet();
  }, { class: "main offer", "aria-label": `Bet ${chips} ${words}`.trim() });
  element.append(html("b", {}, String(chips)), html("small", {}, words));
  return element;
}

/** @param {Choice} side */
export function stepSide(side) {
  if (prompt) answer(prompt, { choice: side.id });
}

/** The buttons stay as their stakes change, so that quick taps all count. @param {Side[]} sides */
function drawSides(sides) {
  const [row, seat] = [sideBets, byId("felt").querySelector(".own .seat")];
  // Until a player has placed one, they are only in the menu.
  row.hidden = !(sides.length && recall("side-bets"));
  if (row.parentElement !== seat) seat?.append(row);
  const draw = () => sides.map((side) => button("", () => stepSide(side), { "data-repeats": true }));
  redraw(row, sides.map(({ id }) => id), draw);
  sides.forEach(({ label, note, on }, index) => {
    const name = () => html("small", {}, capitalised(label), html("span", {}, ":"));
    redraw(row.children[index], note, () => [name(), " ", html("i", {}, note)]);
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
  dropUnplaced(now);
  if (!stakes) return;
  if (reopened && field.value) {
    send("draft", { amount: field.value });
    if (typedEarly) field.focus();
  }
  if (reopened && sent?.round !== stakes.round) sent = null;
  typedEarly = false;
  const { offers, largest, can_go_all_in } = stakes;
  const drawChips = () => (offers.length ? offers.map(drawOffer) : stakes.chips.map((each) => drawChip(each, stakes)));
  redraw(byId("chips"), [stakes.chips, largest, can_go_all_in, offers], drawChips);
  byId("bet").classList.toggle("offered", offers.length > 0);
  byId("bet").classList.toggle("free", stakes.is_free || field.value !== "");
  const repeat = offers.length ? 0 : stakes.repeat;
  const chips = field.value ? drafted() : repeat;
  const sides = preview?.sides ?? "";
  const suffix = field.value ? `${sides}${now.asks ? "" : " instead"}` : sides || " again";
  const isOnItsWay = sent !== null && !field.value;
  const label = isOnItsWay ? "Placing…" : chips ? `Bet ${chips}${suffix}` : "Bet";
  setText(byId("place"), label);
  byId("place").classList.toggle("long", label.length > 16);
  buttonById("place").disabled = isOnItsWay || (!field.value && !repeat);
  const undo = field.value ? undefined : now.choices.at(0);
  setText(byId("clear"), undo ? capitalised(undo.label) : "Clear");
  buttonById("clear").disabled = !field.value && !undo;
  buttonById("twice").disabled = !chips;
  for (const control of byId("bet").querySelectorAll("button")) {
    const waits = control.matches("#clear, #twice") ? isUpperRowHeld() : isHeld();
    control.setAttribute("aria-disabled", String(waits && !(control.id === "place" && field.value)));
  }
}

/** @param {() => void} redrawDock */
export function startBetting(redrawDock) {
  onChange = redrawDock;
  field.addEventListener("input", () => draft(field.value));
  byId("clear").addEventListener("click", () => {
    const undo = prompt?.choices.at(0);
    if (field.value) clearAmount();
    else if (prompt && undo && !isHeld() && answer(prompt, { choice: undo.id })) hold();
  });
  byId("twice").addEventListener("click", () => adjust((chips, repeat) => 2 * (chips || repeat)));
  onSubmit(byId("bet"), placeBet);
}
