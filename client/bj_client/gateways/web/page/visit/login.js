/** Logging in and leaving: the name, the password, coming back unasked, and the last line. */

import { whereabouts } from "./address.js";
import { sentBet } from "../dock/bet.js";
import { drawCard } from "../felt/cards.js";
import { byId, fieldById, html, onSubmit } from "../dom.js";
import { send } from "./socket.js";
import { newSecret, recall, remember } from "./saved.js";

/** @import { State } from "../types.js" */

const [name, password, pin] = ["name", "password", "pin"].map(fieldById);

let session = newSecret();
/** This page has had the seat, so it must not take it back from a later login. */
let reconnecting = false;
/** The player has asked to play here again, and so wants their seat wherever it now is. */
let returning = false;
/** Log in as soon as the server greets us. */
let wanted = Boolean(recall("name"));
/** A login is on its way. Another would spend a second try at the PIN. */
let asking = false;
/** The number of the last line of chat in this page's log. */
let lastChat = 0;

/** @param {"login" | "again" | null} part @param {string} text */
function show(part, text = "") {
  byId("door").hidden = false;
  byId("game").hidden = true;
  byId("login").hidden = part !== "login";
  byId("again").hidden = part !== "again";
  byId("door-text").textContent = text;
}

function hello() {
  // Saved before it is ever sent, so that a lost answer cannot lock the name.
  if (!recall("token")) remember("token", newSecret());
  asking = send("hello", {
    ...whereabouts,
    last_chat: lastChat,
    bookmark: recall("bookmark"),
    sent_bet: sentBet(),
    name: name.value,
    password: password.value,
    pin: pin.value,
    page: new URL(".", location.href).href,
    token: recall("token"),
    host_key: recall("host_key"),
    session,
    reconnecting,
    returning,
    kept: Object.fromEntries(["review", "count", "taught"].map((key) => [key, recall(key)])),
    zone: -new Date().getTimezoneOffset(),
  });
}

/** What the next login must say, to be told all that it has missed and nothing twice. @param {State} state */
export function keepPlace(state) {
  lastChat = state.last_chat;
  remember("bookmark", state.bookmark);
}

/** @param {boolean} needsPassword */
export function greeted(needsPassword) {
  byId("password-row").hidden = !needsPassword;
  asking = false;
  if (wanted) hello();
  else byId("door-text").textContent = "";
}

/** @param {string} accepted The name as the server spells it. */
export function welcomed(accepted) {
  reconnecting = true;
  askForPin(false);
  remember("name", (name.value = accepted));
  remember("password", password.value);
}

/** @type {(field: string, text: string) => void} */
export function refused(field, text) {
  wanted = asking = false;
  show("login", text);
  askForPin(field === "pin");
  (field === "pin" ? pin : field === "name" || byId("password-row").hidden ? name : password).select();
}

/** @param {boolean} asks */
function askForPin(asks) {
  pin.value = "";
  byId("pin-row").hidden = !asks;
}

/** @param {string} text */
export function ended(text) {
  wanted = false;
  show("again", text);
  byId("come-back").focus();
}

/** @param {string} text Why the server cannot be reached. */
export function waiting(text) {
  byId("door-text").textContent = text;
}

/** @param {() => void} connect */
export function open(connect) {
  /** @param {boolean} asBefore */
  const comeBack = (asBefore) => {
    [session, reconnecting, wanted, returning] = [newSecret(), false, asBefore, asBefore];
    show(asBefore ? null : "login");
    connect();
  };
  byId("come-back").addEventListener("click", () => comeBack(true));
  byId("rename").addEventListener("click", () => {
    comeBack(false);
    name.select();
  });
  name.addEventListener("input", () => askForPin(false));
  onSubmit(byId("login"), () => {
    if (asking) return;
    wanted = true;
    hello();
    waiting(asking ? "" : "Connecting…");
  });
  const emblem = html("div", { class: "cards" }, drawCard("AS", 0), drawCard("KH", 1));
  emblem.style.setProperty("--count", "2");
  byId("emblem").append(emblem);
  [name.value, password.value] = [recall("name"), recall("password")];
  show(wanted ? null : "login");
  name.focus();
  connect();
}
