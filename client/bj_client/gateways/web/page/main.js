/** The page: it draws what the gateway sends, and sends back what was chosen. It holds no rule. */

import { hold } from "./dock/answers.js";
import { betAnswered, betRefused, clearAmount, setPreview } from "./dock/bet.js";
import { runClock } from "./dock/clock.js";
import { noteLapse, showHint, showPrompt } from "./dock/dock.js";
import { byId, setText } from "./dom.js";
import { FeltView } from "./felt/felt.js";
import { drawLobby } from "./lobby.js";
import { setTheme } from "./theme.js";
import { clearToast, REFUSALS, showToast } from "./toast.js";
import { catchBack, forgetLinkKey, listenToHistory, NOWHERE, setWhereabouts } from "./visit/address.js";
import * as login from "./visit/login.js";
import { remember } from "./visit/saved.js";
import * as socket from "./visit/socket.js";

/** @import { Message, Prompt, State } from "./types.js" */

const VERSION = import.meta.url.split("/").at(-2);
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
  choices: [], barred: [], unaffordable: [], sides: [], targets: [], stakes: null,
};

let isLoaded = false;
const loading = import("./later.js").then((rest) => ((isLoaded = true), rest), loadAgain);
/**
 * These run in the order given, and at once when it has loaded.
 * @param {(rest: typeof import("./later.js")) => void} use
 */
const later = (use) => void loading.then((rest) => rest && use(rest));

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
  setText(byId("purse"), me.chips);
  setText(byId("trouble"), now.trouble);
  byId("trouble").classList.remove("away");
  if (changes.felt) felt.update(changes.felt, !fresh && !moved);
  if (lobby) drawLobby(lobby, prompt, moved);
  byId("open-table").hidden = !now.may_open;
  byId("open-host").hidden = !me.is_host;
  if (fresh || "clock" in changes) runClock(now.clock);
  setPreview(now.preview);
  // Most changes are a card on the felt, and those must fit in a frame.
  if (changes.prompt || "preview" in changes || moved) showPrompt(prompt);
  const how = { fresh, moved };
  later((rest) => rest.draw(now, changes, how));
  if (fresh) login.warnIfUnsaved();
  fresh = false;
}

/** @param {string} table Empty for the lobby. */
function enter(table) {
  hold();
  clearAmount();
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
      // Whoever logs in next may be someone else.
      if (state) return login.startAfresh();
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
      return draw(message.changes);
    case "news":
      if (message.tone === "refusal") betRefused(message.unplaced);
      return message.tone === "refusal" && forgetLinkKey();
    case "happened":
      if (message.what === "moved on") clearToast(REFUSALS);
      if (message.what === "placed") betAnswered();
      return message.what === "lapsed" && noteLapse();
    case "theme":
      return setTheme(message.theme);
  }
}

/** A browser never asks twice for a module that failed to come, so that takes a reload, but only one. */
function loadAgain() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (load?.type !== "reload" && navigator.onLine) location.reload();
  else showToast("warning", 600, "Part of this page did not load. Load it again.");
}

/** @param {Message} message */
function hearAll(message) {
  hear(message);
  later((rest) => rest.hear(message));
}

function leaveGame() {
  later((rest) => rest.leave());
  clearToast();
  runClock(null);
  for (const id of ["trouble", "progress", "spoken"]) setText(byId(id), "");
  state = null;
}

function lose() {
  const isBlocked = !everGreeted && Date.now() - lostAt > NEVER_MS;
  if (!state) return login.waiting(excuse || (isBlocked ? NEVER_REACHED : UNREACHED), true);
  if (byId("progress").textContent) showToast("warning", 12, "The connection went, so the export has stopped.");
  setText(byId("progress"), "");
  if (state.prompt !== OFFLINE) lostAt = Date.now();
  const now = (state = { ...state, prompt: OFFLINE, clock: null });
  const text = `Connection lost. Reconnecting… ${state.held}`.trim();
  setText(byId("trouble"), excuse || (Date.now() - lostAt > LONG_MS ? LONG_AWAY : text));
  byId("trouble").classList.add("away");
  showPrompt(OFFLINE);
  runClock(null);
  later((rest) => rest.lose(now));
}

function backOut() {
  if (byId("sheet").hasAttribute("open")) later((rest) => rest.closeSheet());
  else if (state?.table) socket.sendLine("/tables");
  else return false;
  return true;
}

/** @param {string} table */
function follow(table) {
  later((rest) => rest.closeSheet());
  if (!state) setWhereabouts({ table });
  else if (table !== state.whereabouts.table) socket.sendLine(table ? `/join ${table}` : "/tables");
}

byId("to-lobby").addEventListener("click", () => socket.sendLine("/tables"));
byId("open-menu").addEventListener("click", () =>
  later((rest) => state && state.prompt !== OFFLINE && rest.openMenu(state.menu)),
);
byId("open-chat").addEventListener("click", () => later((rest) => rest.openTalk()));
byId("open-host").addEventListener("click", () => socket.sendLine("/host"));
byId("felt").addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || target.closest("button:not(.friend)")) return;
  const name = target.closest(".friend, .seat:not(.mine)")?.getAttribute("data-name");
  if (name) socket.send("friend", { name });
  else socket.send("skip");
});
listenToHistory(backOut, follow);
addEventListener("keydown", (event) => {
  // Until the keys have loaded, a field or a button has used its own.
  const isUsed = !isLoaded && event.target instanceof Element && event.target.matches("input, button");
  if (state && !isUsed) later((rest) => state && rest.takeKey(event, state));
});
addEventListener("paste", (event) => isLoaded && later((rest) => state && rest.takePaste(event, state)));
if (CSS.supports("(container-type: size) and selector(:has(*))")) login.open(() => socket.start(hearAll, lose));
