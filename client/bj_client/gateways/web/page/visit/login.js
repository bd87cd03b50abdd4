/** Logging in and leaving: the name, the password, asking the host, coming back unasked, and the last line. */

import { sentBet } from "../dock/bet.js";
import { byId, fieldById, html, onSubmit, setText } from "../dom.js";
import { drawCard } from "../felt/cards.js";
import { showToast } from "../toast.js";
import { forgetLinkKey, linkKey, NOWHERE, setWhereabouts, whereabouts } from "./address.js";
import { forgetAll, isUnsaved, newSecret, recall, remember } from "./saved.js";
import { send, stop } from "./socket.js";

/** @import { Message, State } from "../types.js" */

const KEPT = ["review", "count", "taught", "night-seen", "side-bets"];
const KNOCK_MS = 2000;
const BANNED_MS = 4000;
const UNSAVED = "This browser cannot save your login. After a reload you will need a PIN, or the host to let you in.";

const [name, password, pin] = ["name", "password", "pin"].map(fieldById);

let session = newSecret();
/** This page has had the seat, so it must not take it back from a later login. */
let reconnecting = false;
/** The player has asked to play here again, and so wants their seat wherever it now is. */
let returning = false;
/** Log in as soon as the server greets us. */
let wanted = false;
/** A login is on its way. Another would spend a second try at the PIN. */
let asking = false;
/** The host has been asked, and is asked again until there is an answer. */
let knocking = false;
let nextTry = 0;
/** The player has said that a name which is taken is theirs, and holds the host's link. */
let claims = false;
/** By table, the number of the last line of chat in this page's log. @type {Record<string, number>} */
let lastChat = {};
let hasWarned = false;
let connect = () => {};

/** One token serves every name in this browser, but these keys are each name's own. @param {string} key */
const own = (key) => `${key}@${name.value.trim().normalize("NFKC").toLowerCase()}`;

/** The names that are logged in with this browser's token, a line each. */
const names = () => recall("names").split("\n").filter((each) => each && each !== name.value);

/** @param {"login" | "again" | "give-up" | null} part @param {string} text */
function show(part, text = "") {
  byId("door").hidden = false;
  byId("game").hidden = true;
  for (const id of ["login", "again", "give-up"]) byId(id).hidden = part !== id;
  waiting(text);
}

function hello() {
  clearTimeout(nextTry);
  asking = send("hello", {
    ...whereabouts,
    last_chat: lastChat,
    bookmark: recall(own("bookmark")),
    sent_bet: sentBet(),
    name: name.value,
    password: password.value,
    pin: pin.value,
    knock: knocking,
    page: new URL(".", location.href).href,
    token: token(),
    link_key: linkKey(),
    claims,
    session,
    reconnecting,
    returning,
    kept: Object.fromEntries(KEPT.map((key) => [key, recall(key)])),
    zone: -new Date().getTimezoneOffset(),
  });
}

/** A token is saved before it is ever sent, so that a lost answer cannot lock the name. */
function token() {
  if (!recall("token")) remember("token", newSecret());
  return recall("token");
}

/** What the next login must say, to be told all that it has missed and nothing twice. @param {State} state */
export function keepPlace(state) {
  lastChat = state.last_chat;
  remember(own("bookmark"), state.bookmark);
  if (state.me.is_host) forgetLinkKey();
}

export function warnIfUnsaved() {
  if (isUnsaved("token") && !hasWarned) showToast("warning", 12, UNSAVED);
  hasWarned = true;
}

/** @param {boolean} needsPassword */
export function greeted(needsPassword) {
  byId("password-row").hidden = !needsPassword;
  asking = false;
  if (wanted) hello();
  else if (byId("door-text").dataset.passing) waiting("");
}

/** @param {string} accepted The name as the server spells it. */
export function welcomed(accepted) {
  [reconnecting, knocking, claims] = [true, false, false];
  offer(false, false);
  name.value = accepted;
  remember("names", [...names(), accepted].join("\n"));
  remember("name", accepted);
  remember("tab-name", accepted, "sessionStorage");
  remember("password", password.value);
}

/** @param {Extract<Message, {type: "refused"}>} refusal */
export function refused({ field, text, can_knock: canKnock, is_knocking: isKnocking, can_claim: canClaim }) {
  if (claims) forgetLinkKey();
  asking = reconnecting = claims = false;
  wanted = knocking &&= isKnocking;
  if (knocking) {
    nextTry = setTimeout(hello, KNOCK_MS);
    return show("give-up", text);
  }
  // The player has given up, and this answers the last time that the host was asked.
  if (isKnocking) return;
  show("login", text);
  offer(field === "pin", canKnock || !byId("knock").hidden, canClaim);
  (field === "pin" ? pin : field === "name" || byId("password-row").hidden ? name : password).select();
}

/**
 * Show the ways into a name that is taken.
 * @type {(asksPin: boolean, canKnock: boolean, canClaim?: boolean) => void}
 */
function offer(asksPin, canKnock, canClaim = false) {
  byId("claim").hidden = !canClaim;
  pin.value = "";
  byId("pin-row").hidden = !asksPin;
  byId("knock").hidden = !canKnock;
}

/** @type {(code: string, text: string) => void} */
export function ended(code, text) {
  wanted = knocking = false;
  if (code === "logged_out") {
    remember("names", names().join("\n"));
    for (const key of [...KEPT, "password"]) remember(key, "");
    if (!recall("names")) forgetAll(["theme", "sound"]);
    return changeHands(text);
  }
  show("again", text);
  byId("come-back").hidden = code === "banned";
  byId("come-back").focus();
  // The host may think better of it.
  if (code === "banned") nextTry = setTimeout(tryAgain, BANNED_MS);
}

/** Leave the page to somebody else. @param {string} text For them to read at the door. */
function changeHands(text) {
  for (const key of [own("bookmark"), "name", "night-seen"]) remember(key, "");
  remember("tab-name", "", "sessionStorage");
  remember("door-text", text, "sessionStorage");
  forgetLinkKey();
  startAfresh();
}

/** Only loading the page again is sure to leave nothing of a visit in it. */
export function startAfresh() {
  stop();
  show(null);
  setWhereabouts(NOWHERE);
  location.reload();
}

/** @type {(text: string, passing?: boolean) => void} A passing one says why the server cannot be reached. */
export function waiting(text, passing = false) {
  const line = byId("door-text");
  setText(line, text);
  line.dataset.passing = passing ? "yes" : "";
}

function tryAgain() {
  [session, reconnecting, wanted, returning] = [newSecret(), false, true, true];
  connect();
}

/** @param {boolean} knocks */
function ask(knocks) {
  if (asking) return;
  [wanted, knocking] = [true, knocks];
  hello();
  waiting(asking ? "" : "Connecting…", true);
}

/** @param {() => void} openSocket */
export function open(openSocket) {
  connect = openSocket;
  byId("come-back").addEventListener("click", () => {
    show(null);
    tryAgain();
  });
  byId("rename").addEventListener("click", () => changeHands(""));
  byId("knock").addEventListener("click", () => ask(true));
  byId("claim").addEventListener("click", () => {
    claims = true;
    ask(false);
  });
  byId("give-up").addEventListener("click", () => {
    clearTimeout(nextTry);
    wanted = knocking = false;
    show("login");
  });
  name.addEventListener("input", () => offer(false, false));
  onSubmit(byId("login"), () => ask(false));
  const emblem = html("div", { class: "cards" }, drawCard("AS", 0), drawCard("KH", 1));
  emblem.style.setProperty("--count", "2");
  byId("emblem").append(emblem);

  [name.value, password.value] = [recall("tab-name", "sessionStorage") || recall("name"), recall("password")];
  wanted = Boolean(name.value);
  show(wanted ? null : "login", recall("door-text", "sessionStorage"));
  remember("door-text", "", "sessionStorage");
  name.focus();
  connect();
}
