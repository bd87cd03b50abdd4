/** The page: it draws what the gateway sends, and sends back what was chosen. It holds no rule. */

import { catchBack, forgetLinkKey, listenToHistory, NOWHERE, setWhereabouts } from "./visit/address.js";
import { alertTo } from "./dock/alerts.js";
import { hold } from "./dock/answers.js";
import { betAnswered, betRefused, clearAmount, setPreview } from "./dock/bet.js";
import { drawAsides } from "./dock/asides.js";
import { runClock } from "./dock/clock.js";
import { noteLapse, showHint, showPrompt } from "./dock/dock.js";
import { byId, setText } from "./dom.js";
import * as login from "./visit/login.js";
import { FeltView } from "./felt/felt.js";
import { fillForm, openForm, resendForm, showEdge } from "./sheets/form.js";
import { download, showReplay } from "./sheets/history.js";
import { listenForKeys } from "./dock/keys.js";
import * as socket from "./visit/socket.js";
import { drawLobby } from "./lobby.js";
import { askSecret, openMenu } from "./sheets/menu.js";
import { drawBlock } from "./sheets/pages.js";
import { remember } from "./visit/saved.js";
import { closeSheet, fillSheet, openSheet, sheetKind } from "./sheets/sheet.js";
import { clearTickers, divideLog, speak, tell, unsaid } from "./talk.js";
import { clearToast, REFUSALS, showToast } from "./toast.js";
import { setTheme } from "./theme.js";

/** @import { Message, Prompt, State } from "./types.js" */

const VERSION = import.meta.url.split("/").at(-2);
const AWAY = "Connection lost. Reconnecting… Your seat is held.";
const LONG_AWAY = "Still reconnecting… Ask the host whether the link has changed.";
const LONG_MS = 45_000;
const UNREACHED = "The table cannot be reached. Trying again…";
const NEVER_REACHED = `This page loads, but its connection to the table does not open. On an iPhone, turn off \
Private Relay or tap “Show IP Address” in Safari's page menu. Otherwise try another browser or network, \
or ask the host whether the game is running.`;
const NEVER_MS = 8000;
/** @type {Prompt} */
const OFFLINE = {
  topic: "offline", number: 0, title: "", text: "", asks: false, spelt: false,
  choices: [], barred: [], unaffordable: [], sides: [], stakes: null,
};

const felt = new FeltView(byId("felt"));

/** @type {State | null} */
let state = null;
/** The next state is a whole one, from a new login. */
let fresh = true;
/** Why the server turned the last login away for now, if it said. */
let excuse = "";
let lostAt = Date.now();
let everGreeted = false;

/** @param {Partial<State>} changes */
function draw(changes) {
  const before = byId("game").hidden ? undefined : (state?.table?.name ?? "");
  const now = (state = /** @type {State} */ ({ ...(fresh ? { clock: null } : state), ...changes }));
  const { me, table, lobby, prompt } = now;
  const moved = (table?.name ?? "") !== before;
  setWhereabouts(now.whereabouts);
  if (changes.bookmark || changes.me || "last_chat" in changes) login.keepPlace(now);
  if (fresh) betAnswered();
  if (moved) enter(table?.name ?? "");
  for (const [key, value] of Object.entries(changes.me?.kept ?? {})) remember(key, value);

  setText(byId("title"), table ? table.title : "Blackjack night");
  setText(byId("facts"), table ? table.facts.join(" · ") : me.name);
  setText(byId("purse"), table ? "" : me.chips);
  setText(byId("trouble"), now.trouble);
  byId("trouble").classList.remove("away");
  drawAsides(now.asides);
  if (changes.felt) felt.update(changes.felt, !fresh && !moved);
  if (lobby) drawLobby(lobby, prompt, moved);
  byId("open-table").hidden = !now.may_open;
  if (fresh) resendForm();
  if (changes.form) fillForm(changes.form);
  showEdge(now.edge ?? "");
  byId("open-host").hidden = !me.host_key;
  if (fresh || "clock" in changes) runClock(now.clock);
  if (changes.prompt?.topic === "sure") closeSheet();
  setPreview(now.preview);
  showPrompt(prompt);
  alertTo(now);
  if (fresh) login.warnIfUnsaved();
  fresh = false;
}

/** @param {string} table Empty for the lobby. */
function enter(table) {
  closeSheet();
  hold();
  clearAmount();
  if (!table) clearTickers();
  showHint(null);
  if (table) catchBack();
  byId("door").hidden = true;
  byId("game").hidden = false;
  byId("lobby").hidden = Boolean(table);
  for (const id of ["table", "to-lobby"]) byId(id).hidden = !table;
  byId(table ? "prompt" : "title").focus();
}

/** @param {Message} message */
function hear(message) {
  switch (message.type) {
    case "greeting":
      [excuse, everGreeted] = ["", true];
      return message.version === VERSION ? login.greeted(message.needs_password) : location.reload();
    case "welcome":
      fresh = true;
      return login.welcomed(message.name);
    case "refused":
      leaveGame();
      return login.refused(message);
    case "trouble":
      excuse = message.text;
      return;
    case "ended":
      socket.stop();
      leaveGame();
      if (["left", "logged_out"].includes(message.code)) setWhereabouts(NOWHERE);
      return login.ended(message.code, message.text);
    case "state":
      draw(message.changes);
      return message.spoken && speak(message.spoken);
    case "news":
      if (message.tone === "refusal") betRefused(message.unplaced);
      if (message.tone === "refusal") forgetLinkKey();
      return tell(message);
    case "arrived":
      return divideLog(message.table);
    case "happened":
      return { "moved on": () => clearToast(REFUSALS), placed, lapsed: noteLapse }[message.what]();
    case "hint":
      if (sheetKind() === "chat" && message.hint.values.length) closeSheet();
      return showHint(message.hint);
    case "page":
      if (message.opens) return openSheet(message.title, message.title, message.blocks.map(drawBlock));
      return sheetKind() === message.title && fillSheet(message.blocks.map(drawBlock));
    case "replay":
      return showReplay(message.replay, message.opens);
    case "form":
      openForm(message.form);
      return fillForm(message.form);
    case "download":
      return download(message);
    case "secret":
      return askSecret(message.question);
    case "unsaid":
      return unsaid(message.text);
    case "theme":
      return setTheme(message.theme);
  }
}

function placed() {
  betAnswered();
  clearTickers(".passing");
}

function leaveGame() {
  closeSheet();
  clearToast();
  runClock(null);
  for (const id of ["trouble", "progress", "spoken"]) setText(byId(id), "");
  document.title = "Blackjack night";
  state = null;
}

function lose() {
  const isBlocked = !everGreeted && Date.now() - lostAt > NEVER_MS;
  if (!state) return login.waiting(excuse || (isBlocked ? NEVER_REACHED : UNREACHED), true);
  if (byId("progress").textContent) showToast("warning", 12, "The connection went, so the export has stopped.");
  setText(byId("progress"), "");
  // Its question was the old session's.
  if (sheetKind() === "secret") closeSheet();
  if (state.prompt !== OFFLINE) lostAt = Date.now();
  state = { ...state, prompt: OFFLINE, clock: null };
  const text = state.table ? AWAY : "Connection lost. Reconnecting…";
  setText(byId("trouble"), excuse || (Date.now() - lostAt > LONG_MS ? LONG_AWAY : text));
  byId("trouble").classList.add("away");
  showPrompt(OFFLINE);
  runClock(null);
  alertTo(state);
}

function backOut() {
  if (sheetKind()) closeSheet();
  else if (state?.table) socket.sendLine("/tables");
  else return false;
  return true;
}

/** @param {string} table */
function follow(table) {
  closeSheet();
  if (!state) setWhereabouts({ table });
  else if (table !== state.whereabouts.table) socket.sendLine(table ? `/join ${table}` : "/tables");
}

byId("to-lobby").addEventListener("click", () => socket.sendLine("/tables"));
byId("open-menu").addEventListener("click", () => state && state.prompt !== OFFLINE && openMenu(state.menu));
byId("open-host").addEventListener("click", () => socket.sendLine("/host"));
byId("felt").addEventListener("click", () => socket.send("skip"));
listenToHistory(backOut, follow);
listenForKeys(() => state);
if (CSS.supports("(container-type: size) and selector(:has(*))")) login.open(() => socket.start(hear, lose));
else byId("too-old").hidden = false;
