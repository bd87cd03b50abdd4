/** Past rounds, card by card on a felt of their own, and their export as a download. */

import { button, byId, html, setText } from "../dom.js";
import { FeltView } from "../felt/felt.js";
import { send, sendLine } from "../visit/socket.js";
import { openSheet } from "./sheet.js";

/** @import { Replay } from "../types.js" */

/** @type {Replay | null} */
let replay = null;
let step = 0;
/** @type {string[]} */
let pieces = [];

const facts = html("p", { class: "dim" });
const caption = html("p", { class: "caption", "aria-live": "polite" });
const cloth = html("div", { class: "felt" });
const felt = new FeltView(cloth);
const REPEATS = { "data-repeats": true };
const older = button("Older", () => replay && send("replay", { back: replay.back + 1 }), REPEATS);
const newer = button("Newer", () => replay && send("replay", { back: replay.back - 1 }), REPEATS);
const back = button("Back", () => go(-1), { ...REPEATS, "aria-label": "Back one card" });
const next = button("Next", () => go(1), { ...REPEATS, class: "main" });
const exports = ["CSV", "JSONL"].map((kind) =>
  button(`Export ${kind}`, () => sendLine(`/export ${kind}`), { class: "export" }),
);
const controls = html("nav", {}, older, newer, back, next, ...exports);
const whole = html("div", { class: "history" }, facts, cloth, caption, controls);

/** @type {Record<string, HTMLButtonElement>} */
export const HISTORY_KEYS = { ArrowUp: older, ArrowDown: newer, ArrowLeft: back, ArrowRight: next };

/** @param {number} by */
function go(by) {
  if (!replay) return;
  const count = replay.frames.length;
  step = (step + by + count) % count;
  felt.update(replay.frames[step].felt, by > 0);
  setText(caption, `${step + 1}/${count} · ${replay.frames[step].caption}`);
  setText(next, step === count - 1 ? "Replay" : "Next");
}

/** @type {(round: Replay, opens: boolean) => void} */
export function showReplay(round, opens) {
  [replay, step] = [round, round.frames.length - 1];
  setText(facts, [`${round.back} of ${round.known}`, ...round.facts].join(" · "));
  [older.disabled, newer.disabled] = [!round.has_older, round.back === 1];
  if (opens) openSheet("history", "History", [whole]);
  go(0);
}

/**
 * A download comes in pieces: null first, and its name last.
 * @param {{name: string, text: string | null, progress: string}} piece
 */
export function download({ name, text, progress }) {
  if (text === null) pieces = [];
  else pieces.push(text);
  setText(byId("progress"), progress);
  if (progress) send("received");
  if (!name) return;
  const href = URL.createObjectURL(new Blob(pieces.splice(0), { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
