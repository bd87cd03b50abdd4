/** Playing by keyboard. The gateway says which key means what. */

import { answer, hold } from "./answers.js";
import {
  clearAmount, earlyAmount, eraseAmount, isDrafting, placeBet, stepAmount, stepSide, typeAmount,
} from "./bet.js";
import { answerAside } from "./asides.js";
import { choose, spell } from "./dock.js";
import { byId } from "../dom.js";
import { HISTORY_KEYS } from "../sheets/history.js";
import { takeLessonKey } from "../sheets/practice.js";
import { send, sendLine } from "../visit/socket.js";
import { sheetKind } from "../sheets/sheet.js";
import { openTalk } from "../talk.js";

/** @import { Prompt, State } from "../types.js" */

/** @type {(key: string, state: State) => boolean} */
function beginsAmount(key, { prompt: { stakes, topic }, keys, table }) {
  const early = topic !== "move" && (isDrafting() || /[\d$a]/.test(key));
  return table !== null && [...key].length === 1 && !keys.reserved.includes(key) && (stakes !== null || early);
}

/**
 * Edit an amount that was begun outside its field: with chips, or before bets opened.
 * @type {(event: KeyboardEvent, prompt: Prompt) => boolean}
 */
function editAmount({ key }, { stakes, topic }) {
  if (!isDrafting() || !(stakes || earlyAmount()) || ["move", "sure"].includes(topic)) return false;
  if (key === "Escape") clearAmount();
  else if (key === "Backspace") eraseAmount();
  // Only a word, such as `all`, needs the letters that are shortcuts.
  else if (key.length === 1 && /^a/i.test(earlyAmount())) typeAmount(key);
  else return false;
  return true;
}

/** @type {(event: KeyboardEvent, state: State) => boolean} Returns whether the key had a use. */
function press(event, state) {
  const { prompt, keys } = state;
  const [key, target] = [event.key.toLowerCase(), event.target];
  const inAmount = target === byId("amount");
  const inOtherField = target instanceof HTMLInputElement && !inAmount;
  const side = prompt.sides.find((each) => each.key === key);
  if (side && !inOtherField) {
    if (!event.repeat) stepSide(side);
    return true;
  }
  if (prompt.stakes && /^arrow(up|down)$/.test(key) && !inOtherField) {
    stepAmount(key === "arrowup", prompt.stakes.rungs);
    return true;
  }
  if (inAmount && isDrafting()) {
    if (key === "escape") clearAmount();
    return key === "escape" || (key === "j" && answerAside(key));
  }
  if (!inOtherField && editAmount(event, prompt)) return true;
  if (inOtherField) {
    if (key === "escape") target.blur();
    return false;
  }
  if (target instanceof HTMLButtonElement && (key === "enter" || key === " ")) return event.repeat;
  if (event.repeat) return key !== "tab";

  const [choice, barred] = [prompt.choices, prompt.barred].map((some) => some.find((each) => each.key === key));
  if (prompt.spelt && /^([-+\d]|enter|backspace)$/.test(key)) spell(event.key);
  else if (choice) choose(choice);
  else if (barred) answer(prompt, { choice: barred.id });
  else if (prompt.topic === "sure") return key === "escape" && (choose(prompt.choices[1]), true);
  else if (answerAside(key)) return true;
  else if (key === "enter" && prompt.stakes) placeBet();
  else if (beginsAmount(key, state)) {
    typeAmount(event.key);
    send("skip");
  } else if (Object.hasOwn(keys.open_field, key)) openTalk(keys.open_field[key]);
  else if (prompt.topic === "pending" && (key.length === 1 || key === "enter")) send("skip");
  else if (Object.hasOwn(keys.commands, key)) sendLine(keys.commands[key]);
  else if (key.length !== 1 || !prompt.stakes) return false;
  // An Enter right behind a key that began no amount does not repeat the last bet.
  if (prompt.stakes && key !== "enter" && !isDrafting()) hold();
  return true;
}

/** @param {KeyboardEvent} event @param {State} state */
export function takeKey(event, state) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (sheetKind() === "history") HISTORY_KEYS[event.key]?.click();
  if (sheetKind() === "practice") takeLessonKey(event);
  if (sheetKind() && !(event.target instanceof HTMLInputElement)) answerAside(event.key.toLowerCase());
  if (!sheetKind() && press(event, state)) event.preventDefault();
}

/** @param {ClipboardEvent} event @param {State} state */
export function takePaste(event, state) {
  if (sheetKind() || event.target instanceof HTMLInputElement || !state.prompt.stakes) return;
  event.preventDefault();
  typeAmount(event.clipboardData?.getData("text").trim().slice(0, 41).replace(/\s*\n\s*/g, "; ") ?? "");
}
