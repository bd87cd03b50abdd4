/** News and chat: the log, its latest line under the felt, messages over it, and what is read aloud. */

import { byId, fieldById, html, onSubmit } from "./dom.js";
import { confirm, sendLine } from "./visit/socket.js";
import { openSheet, sheetKind } from "./sheets/sheet.js";

/** @import { Message } from "./types.js" */

/** @typedef {Extract<Message, {type: "news"}>} News */

const KEPT = 300;
const SPOKEN_KEPT = 10;
const TOASTS_KEPT = 3;
export const REFUSALS = "[data-tone=refusal]";
const UNSURE = "The connection went just as you sent that, so it may not have arrived.";

const [log, line, toast] = [byId("log"), fieldById("line"), byId("toast")];

const tickers = ["ticker", "lobby-ticker"].map(byId);
let loggedTable = "";

/** @param {News} news */
function drawNews({ text, tone, speaker }) {
  return html("span", { class: tone }, ...(speaker ? [html("bdi", {}, speaker), ": ", html("bdi", {}, text)] : [text]));
}

/** @param {News} news */
export function tell(news) {
  const { text, tone, speaker, seconds } = news;
  if (["chat", "passing", "hit"].includes(tone)) {
    speak(speaker ? `${speaker} says: ${text}` : text);
  } else if (tone !== "alarm") {
    showToast(text, tone, seconds);
  }
  if (tone === "refusal") return;
  const wasAtEnd = log.scrollTop + log.clientHeight > log.scrollHeight - 30;
  log.append(html("li", {}, drawNews(news)));
  if (log.children.length > KEPT) log.firstElementChild?.remove();
  if (wasAtEnd) log.scrollTop = log.scrollHeight;
  for (const ticker of tickers) ticker.replaceChildren(drawNews(news));
  if (tone === "chat" && sheetKind() !== "chat") byId("open-chat").classList.add("unread");
}

/**
 * A toast goes under those that are still being read, and its time runs only while the page can be seen.
 * @type {(text: string, tone: string, seconds: number) => void}
 */
function showToast(text, tone, seconds) {
  clearToast(`${REFUSALS}, :nth-last-child(n + ${TOASTS_KEPT})`);
  const part = html("div", { "data-tone": tone }, text);
  toast.append(part);
  toast.className = `toast ${tone}`;
  const expire = () => setTimeout(() => (document.hidden ? expire() : part.remove()), 1000 * seconds);
  expire();
}

/** @param {string} which A selector, for only some of its parts. */
export function clearToast(which = "*") {
  for (const part of toast.querySelectorAll(which)) part.remove();
}

/** Set what was said elsewhere apart from what follows. @param {string} table */
export function divideLog(table) {
  if (table === loggedTable) return;
  loggedTable = table;
  clearToast(REFUSALS);
  if (log.children.length) log.append(html("li", { class: "passing" }, `— ${table} —`));
}

export function clearTickers() {
  for (const ticker of tickers) ticker.replaceChildren();
}

/** Give a screen reader a line to say. @param {string} text */
export function speak(text) {
  const spoken = byId("spoken");
  spoken.append(html("p", {}, text));
  if (spoken.children.length > SPOKEN_KEPT) spoken.firstElementChild?.remove();
}

/** @param {string} text What to begin the line with. */
export function openTalk(text = "") {
  if (!byId("side").offsetParent) {
    const talk = byId("talk");
    openSheet("chat", "Chat", [talk], () => byId("side").append(talk));
  }
  byId("open-chat").classList.remove("unread");
  log.scrollTop = log.scrollHeight;
  if (text) line.value = text;
  // On a phone the keyboard would cover what the player came to read.
  if (text || matchMedia("(pointer: fine)").matches) line.focus();
}

export const warnOfLoss = () => showToast(UNSURE, "warning", 12);

/** A line that was refused comes back. @param {string} text */
export function unsaid(text) {
  line.value ||= text;
}

onSubmit(byId("say"), () => {
  const text = line.value.trim();
  if (!text || !sendLine(text)) return;
  line.value = "";
  confirm(() => {
    unsaid(text);
    warnOfLoss();
  });
});
for (const opener of [byId("open-chat"), ...tickers]) opener.addEventListener("click", () => openTalk());
addEventListener("pointerdown", () => clearToast());
