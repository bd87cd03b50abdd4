/** Practice: a lesson's cards, what it says, and its answers. */

import { answer } from "../dock/answers.js";
import { button, capitalised, html, redraw, setText } from "../dom.js";
import { HandView } from "../felt/hand.js";
import { sendLine } from "../visit/socket.js";
import { closeSheet, openSheet, sheetKind } from "./sheet.js";

/** @import { Hand, Lesson } from "../types.js" */

const [score, piles] = [html("p", { class: "dim" }), html("div", { class: "piles" })];
const [words, choices] = [html("div", { role: "status", tabindex: -1 }), html("nav")];
const sheet = html("section", { class: "lesson" }, score, piles, words, choices);
/** @type {Lesson | null} */
let lesson = null;

/** @param {Lesson | null} now */
export function drawLesson(now) {
  const isNew = now && !lesson;
  lesson = now;
  if (!now) return sheetKind() === "practice" && closeSheet();
  if (isNew) openSheet("practice", "Practice", [sheet], () => lesson && sendLine("/practice off"));
  setText(score, now.score);
  redraw(piles, now.piles, () => now.piles.map(drawPile));
  redraw(words, [now.headline, now.sentences], () => [
    html("h3", { class: now.tone }, now.headline),
    ...now.sentences.map((sentence) => html("p", {}, sentence)),
  ]);
  if (choices.contains(document.activeElement)) words.focus();
  redraw(choices, [now.number, now.choices], () =>
    now.choices.map(({ id, label }) => button(capitalised(label), () => choose(id), { "data-id": id })),
  );
  choices.querySelector("[data-id=next]")?.classList.add("main");
}

/** @param {[string, Hand]} pile */
function drawPile([label, hand]) {
  const view = new HandView();
  view.update(hand, null);
  return html("div", {}, html("b", {}, label), view.element);
}

/** @param {string} choice */
const choose = (choice) => lesson && answer({ topic: "practice", number: lesson.number }, { choice });

/** @param {KeyboardEvent} event */
export function takeLessonKey({ key, target, repeat }) {
  const choice = lesson?.choices.find((each) => each.key === key.toLowerCase());
  if (choice && !repeat && !(key === "Enter" && target instanceof HTMLButtonElement)) choose(choice.id);
}
