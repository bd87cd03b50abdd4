/** News and chat: the log, its latest line under the felt, and what is read aloud. */

import { button, byId, fieldById, html, onSubmit } from "./dom.js";
import { confirm, sendLine } from "./visit/socket.js";
import { openSheet, sheetKind } from "./sheets/sheet.js";
import { clearToast, REFUSALS, showToast, warnOfLoss } from "./toast.js";

/** @import { Message } from "./types.js" */

/** @typedef {Extract<Message, {type: "news"}>} News */

const KEPT = 300;
const SPOKEN_KEPT = 10;

const [log, line] = [byId("log"), fieldById("line")];
const tickers = ["ticker", "lobby-ticker"].map(byId);
let loggedTable = "";

/** @param {News} news */
function drawNews({ text, tone, speaker, colour }) {
  const name = html("bdi", { "data-colour": colour || false }, speaker);
  return html("span", { class: tone }, ...(speaker ? [name, ": ", html("bdi", {}, text)] : [text]));
}

/** @param {[string, string]} entry */
function drawButton([label, command]) {
  return button(label, () => sendLine(command) && clearToast(), { class: "main" });
}

/** @param {News} news */
export function tell(news) {
  const { text, tone, speaker, seconds, buttons } = news;
  const isOnFelt = ["hit", "moment", "on_felt"].includes(tone);
  if (["chat", "passing", "remark"].includes(tone)) {
    speak(speaker ? `${speaker} says: ${text}` : text);
  } else if (tone !== "alarm" && !isOnFelt) {
    showToast(tone, seconds, text, ...buttons.map(drawButton));
  }
  if (tone === "refusal") return;
  const wasAtEnd = log.scrollTop + log.clientHeight > log.scrollHeight - 30;
  log.append(html("li", {}, drawNews(news)));
  if (log.children.length > KEPT) log.firstElementChild?.remove();
  if (wasAtEnd) log.scrollTop = log.scrollHeight;
  for (const ticker of isOnFelt ? [] : tickers) ticker.replaceChildren(drawNews(news));
  if (tone === "chat" && sheetKind() !== "chat") byId("open-chat").classList.add("unread");
}

/** Set what was said elsewhere apart from what follows. @param {string} table */
export function divideLog(table) {
  clearTickers();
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
log.addEventListener("click", ({ target }) => {
  const isName = target instanceof Element && target.matches(".chat > bdi:first-child");
  if (isName) sendLine(`/who ${target.textContent}`);
});
for (const ticker of tickers) ticker.addEventListener("click", () => openTalk());
