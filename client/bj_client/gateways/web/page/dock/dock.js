/** The prompt, and a button for each of its choices. */

import { answer, hold, holding, isHeld, isUpperRowHeld, LATE_TAP_MS, noteNewQuestion } from "./answers.js";
import { betProblem, drawBet, sideBets, startBetting } from "./bet.js";
import { button, byId, capitalised, html, redraw, setText } from "../dom.js";
import { drawAnimal } from "../felt/seat.js";

/** @import { Choice, Hint, Prompt, Target } from "../types.js" */

const MINOR = ["double", "split", "surrender", "odds"];
const MAJOR = ["hit", "stand"];
const FEW_TARGETS = 6;
/** Between two moves the buttons stay for this long, so that they do not blink. */
const BLINK_MS = 200;

/** @type {Prompt | null} */
let prompt = null;
/** @type {Hint | null} */
let hint = null;
/** The keys typed so far for a choice that is spelt out. */
let spelling = "";
let answered = false;
let blanking = 0;
/** The player has asked for the coach's figures, and gets them from then on. */
let showsFigures = false;
/** A turn has lapsed, and no question has come since. */
let lapsed = false;

/** @param {Choice} choice */
export function choose(choice) {
  if (!prompt || (isHeld() && choice.id !== "odds")) return;
  if (!answer(prompt, { choice: choice.id }) || choice.id === "odds") return;
  answered = true;
  hold();
}

/** @param {string} key A digit, a sign, `Backspace` or `Enter`. */
export function spell(key) {
  const choice = prompt?.choices.find((each) => [each.key, each.label].includes(spelling));
  if (key === "Enter" && choice) choose(choice);
  spelling = key === "Enter" || key === "Backspace" ? "" : spelling + key;
  draw();
}

/** @param {Prompt} now */
export function showPrompt(now) {
  clearTimeout(blanking);
  if (answered && prompt?.topic === "move" && now.topic === "pending") blanking = setTimeout(take, BLINK_MS, now);
  else take(now);
}

/** @param {Prompt} now */
function take(now) {
  const isNew = now.topic !== prompt?.topic || now.number !== prompt.number;
  if (isNew) {
    lapsed ||= prompt?.topic === "move" && !answered && now.topic !== "sure";
    [spelling, answered] = ["", false];
    noteNewQuestion();
  }
  prompt = now;
  if (isNew && (lapsed || now.topic === "trick")) hold(lapsed ? LATE_TAP_MS : undefined);
  lapsed &&= !now.asks;
  draw();
}

/** The table has moved for the player, whose own answer was too late or is still to come. */
export function noteLapse() {
  lapsed = true;
}

/** @param {Hint | null} now */
export function showHint(now) {
  hint = now;
  draw();
}

function draw() {
  if (!prompt) return;
  const { topic, number, choices, unaffordable, targets, stakes } = prompt;
  const [dock, line] = [byId("dock"), byId("prompt-text")];
  const hadFocus = dock.contains(document.activeElement);
  const advice = topic === "move" && hint?.turn === number ? hint : null;
  const problem = stakes ? betProblem() : "";
  const text = problem || `${prompt.text || (prompt.asks && stakes?.text) || ""} ${spelling}`.trim();

  dock.dataset.topic = topic;
  dock.classList.toggle("asks", prompt.asks);
  setText(byId("prompt-title"), prompt.title);
  setText(line, text);
  line.className = `${problem ? "lose" : ""} ${text.length > 18 ? "long" : ""}`;
  byId("advice").hidden = !advice;
  redraw(byId("advice"), [advice, showsFigures], () => (advice ? drawAdvice(advice) : []));
  drawBet(prompt);
  byId("choices").hidden = Boolean(stakes);
  Object.assign(byId("choices").dataset, { turn: number, many: targets.length > FEW_TARGETS });
  redraw(byId("choices"), [topic, number, choices, targets, advice, showsFigures], () => [
    ...targets.map(drawTarget),
    ...choices.filter(({ id }) => !targets.some((target) => target.id === id)).map((each) => drawChoice(each, advice)),
    ...unaffordable.map(drawBarred),
  ]);
  for (const control of byId("choices").children) {
    const waits = control.classList.contains("minor") ? isUpperRowHeld() : isHeld();
    control.setAttribute("aria-disabled", String(waits || control.classList.contains("barred")));
  }
  // To the prompt and never to a button, where a second Enter would play a move.
  const active = document.activeElement;
  if (hadFocus && !(dock.contains(active) && !active?.closest("[hidden]"))) byId("prompt").focus();
}

/** @param {Hint} advice */
function drawAdvice({ sentences, values, unit, aside }) {
  const parts = sentences.map((text) => html("span", {}, `${text} `));
  const showFigures = () => ((showsFigures = true), draw());
  const more = showsFigures ? html("small", {}, `${aside} ${unit}: see each button.`) : button("Figures", showFigures);
  return values.length ? [...parts, more] : parts;
}

/** @type {(choice: Choice, advice: Hint | null) => HTMLElement} */
function drawChoice(choice, advice) {
  const [value, best] = [advice?.values.find(([id]) => id === choice.id)?.[2], advice?.best === choice.id];
  const element = button(capitalised(choice.label), () => choose(choice), { "data-id": choice.id });
  const isAway = ["go_back", "rethink", "practice"].includes(choice.id) || prompt?.topic === "trick";
  element.classList.toggle("minor", MINOR.includes(choice.id));
  element.classList.toggle("main", !MINOR.includes(choice.id) && !MAJOR.includes(choice.id) && !isAway);
  if (choice.id === "odds") element.setAttribute("aria-label", "Odds: a hint");
  element.classList.toggle("best", best);
  const note = [choice.note, showsFigures && value, best && "best"].filter(Boolean).join(" · ");
  if (note) element.append(" ", html("small", {}, note));
  element.append(html("kbd", { "aria-hidden": "true" }, choice.key));
  return element;
}

/** @param {Target} target */
function drawTarget({ id, name, colour, total, stake, is_barred, is_marked, leads }) {
  const kinds = `target ${is_barred ? "barred" : ""} ${is_marked ? "best" : ""}`;
  const label = `${name}, ${total}, stake ${stake}${leads ? ", the leader" : ""}`;
  const attributes = { class: kinds, "data-colour": colour, "aria-label": label };
  const element = button("", () => choose({ id, label: name, key: "", note: "" }), attributes);
  const brief = total.replace(" bust", "✕").replace("blackjack", "21★");
  const figures = html("span", {}, html("b", {}, brief), html("small", {}, `●${stake}`));
  element.append(html("span", {}, drawAnimal(), html("bdi", {}, name), leads ? "👑" : ""), figures);
  return element;
}

/** A tap on a barred move asks why. @param {Choice} move */
function drawBarred({ id, label, note }) {
  const element = button(`${capitalised(label)} `, () => prompt && answer(prompt, { choice: id }), { "data-id": id });
  element.classList.add("minor", "barred");
  element.append(html("small", {}, note));
  return element;
}

// After a click on a chip, Enter places the bet and does not press the chip again.
for (const part of [byId("dock"), sideBets]) {
  part.addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof HTMLButtonElement) byId("prompt").focus();
  });
}
startBetting(draw);
holding.addEventListener("change", draw);
