/** The television's page: getting in, coming back, and its two controls. */

import { keepAwake } from "../awake.js";
import { byId, fieldById, onSubmit, setText } from "../dom.js";
import { show } from "../felt/effects.js";
import { isMuted, isTouched, setMuted } from "../sound.js";
import { linked } from "../visit/address.js";
import { recall, remember } from "../visit/saved.js";
import * as socket from "../visit/socket.js";
import { drawPicture } from "./picture.js";

/** @import { Message, Picture } from "../types.js" */

const VERSION = import.meta.url.split("/").at(-3);
const CONTROLS_MS = 5000;

const password = fieldById("password");

/** @type {Partial<Picture>} */
let picture = {};
/** Why the server turned the television away, if it did. */
let refusal = "";
let hiding = 0;

/** @param {Message} message */
function hear(message) {
  if (message.type === "greeting") {
    if (message.version !== VERSION) return location.reload();
    picture = {};
    socket.send("watch", { table: linked(), password: password.value, page: new URL(".", location.href).href });
  } else if (message.type === "picture") {
    const isLive = "title" in picture;
    picture = { ...picture, ...message.changes };
    showDoor("");
    remember("tv-password", password.value);
    drawPicture(/** @type {Picture} */ (picture), message.changes, isLive);
  } else if (message.type === "moment") {
    show(message);
  } else if (message.type === "refused" && message.field === "password") {
    socket.stop();
    showDoor(message.text, true);
    password.select();
  } else if (message.type === "refused" || message.type === "trouble" || message.type === "ended") {
    if (message.type === "ended" && message.code !== "fault") socket.stop();
    showDoor(message.text);
  }
}

/** @type {(text: string, asksPassword?: boolean) => void} With no text, the table is shown instead. */
function showDoor(text, asksPassword = false) {
  refusal = text;
  byId("door").hidden = !text;
  byId("table").hidden = Boolean(text);
  byId("login").hidden = !asksPassword;
  setText(byId("door-text"), text);
  setText(byId("lost"), "");
}

function lose() {
  if (!refusal) setText(byId("lost"), "Connection lost. Reconnecting…");
}

/** The controls show while somebody is at the remote, and then leave the picture clear. */
function showControls() {
  setText(byId("sound"), `Sound: ${isMuted() || !isTouched() ? "off" : "on"}`);
  byId("controls").classList.remove("idle");
  clearTimeout(hiding);
  hiding = setTimeout(() => byId("controls").classList.add("idle"), CONTROLS_MS);
}

byId("sound").addEventListener("click", () => setMuted(byId("sound").textContent === "Sound: on"));
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
for (const gesture of ["pointermove", "click", "keyup"]) addEventListener(gesture, showControls);
addEventListener("hashchange", () => location.reload());
onSubmit(byId("login"), () => socket.start(hear, lose));
password.value = recall("tv-password");
showControls();
keepAwake(true);
if (CSS.supports("(container-type: size) and selector(:has(*))")) socket.start(hear, lose);
else byId("too-old").hidden = false;
