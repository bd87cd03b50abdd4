/** The socket to the server. It opens as the page loads, comes back by itself, and keeps nothing to send later. */

/** @import { Message, Sent } from "../types.js" */

// A page cannot send WebSocket pings, and a phone that wakes may hold a dead socket that looks open.
const PING_MS = 2500;
const SILENCE_MS = 7000;
const WAKING_MS = 2000;
const CONFIRM_MS = 4000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

/** @type {WebSocket | null} */
let socket = null;
/** @type {{hear: (message: Message) => void, lose: () => void} | null} */
let listener = null;
let heard = 0;
let retryMs = FIRST_RETRY_MS;
let retry = 0;
let giveUp = 0;
/**
 * For each ping that has had no answer, what to do if the socket is lost first.
 * @type {((() => void) | undefined)[]}
 */
let unanswered = [];

/** All that the gateway has sent of its state, to which it then sends changes. @type {Record<string, unknown>} */
const whole = {};

/** What came before anyone listened. @type {Message[]} */
let early = [];

/** @type {(hear: (message: Message) => void, lose: () => void) => void} */
export function start(hear, lose) {
  listener = { hear, lose };
  if (!socket) dial();
  for (const message of early.splice(0)) hear(message);
}

export function stop() {
  listener = null;
  hangUp();
}

/**
 * Returns whether the message went out. It names the last thing heard, so that the gateway can drop a late one.
 * @template {Sent["type"]} T
 * @param {T} type
 * @param {Omit<Extract<Sent, {type: T}>, "type">} [fields]
 */
export function send(type, fields) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify({ type, heard, ...fields }));
  return true;
}

/** @param {string} text Chat, or a slash command. */
export const sendLine = (text) => send("line", { text });

/**
 * Find out soon whether what was just sent has arrived. Pings are answered in turn, behind all before them.
 * @param {() => void} [lost]
 */
export const confirm = (lost) => ping(CONFIRM_MS, lost);

function dial() {
  hangUp();
  const url = new URL("socket", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url, "bj.page");
  socket.onclose = lose;
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    heard = message.at;
    if (message.type === "pong") unanswered.shift();
    if (message.changes) retryMs = FIRST_RETRY_MS;
    for (const key in message.changes) message.changes[key] = whole[key] = patched(whole[key], message.changes[key]);
    clearTimeout(giveUp);
    giveUp = 0;
    if (listener) listener.hear(message);
    else early.push(message);
  };
  giveUp = setTimeout(lose, SILENCE_MS + PING_MS);
}

/**
 * A change is a new value; or under the key "", a change for some of the old one's fields or items.
 * @type {(old: any, change: any) => unknown}
 */
function patched(old, change) {
  if (!change?.[""]) return change;
  const now = Array.isArray(old) ? [...old] : { ...old };
  for (const key in change[""]) now[key] = patched(old[key], change[""][key]);
  return now;
}

function hangUp() {
  clearTimeout(retry);
  clearTimeout(giveUp);
  giveUp = 0;
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = null;
  [unanswered, early] = [[], []];
}

function lose() {
  for (const lost of unanswered) lost?.();
  hangUp();
  if (!listener) return;
  retry = setTimeout(dial, retryMs * (0.5 + Math.random() / 2));
  retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  listener.lose();
}

/** @type {(patience: number, lost?: () => void) => void} */
function ping(patience, lost) {
  if (!send("ping")) return;
  unanswered.push(lost);
  giveUp ||= setTimeout(lose, patience);
}

function wake() {
  if (!listener || document.hidden) return;
  if (socket) ping(WAKING_MS);
  else dial();
}

setInterval(() => ping(SILENCE_MS - PING_MS), PING_MS);
document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", wake);
addEventListener("online", wake);
addEventListener("offline", lose);
dial();
