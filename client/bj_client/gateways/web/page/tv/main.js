/** The television's page: getting in, and coming back. */

import { keepAwake } from "../awake.js";
import { byId, fieldById, onSubmit, setText } from "../dom.js";
import { linked } from "../visit/address.js";
import { recall, remember } from "../visit/saved.js";
import * as socket from "../visit/socket.js";
import { listenToRemote } from "./remote.js";
import { drawPicture, showMoment } from "./stage.js";

/** @import { Message, Picture } from "../types.js" */

const VERSION = import.meta.url.split("/").reverse()[2];

const password = fieldById("password");

/** @type {Partial<Picture>} */
let picture = {};
/** Why the server turned the television away, if it did. */
let refusal = "";

/** @param {Message} message */
function hear(message) {
  if (message.type === "greeting") {
    if (message.version !== VERSION) return location.reload();
    picture = {};
    socket.send("watch", { table: linked(), password: password.value, page: new URL(".", location.href).href });
  } else if (message.type === "picture") {
    picture = { ...picture, ...message.changes };
    showDoor("");
    remember("tv-password", password.value);
    drawPicture(/** @type {Picture} */ (picture), message.changes);
  } else if (message.type === "moment") {
    showMoment(message);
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

byId("too-old").remove();
addEventListener("hashchange", () => location.reload());
onSubmit(byId("login"), () => socket.start(hear, lose));
password.value = recall("tv-password");
listenToRemote();
keepAwake(true);
socket.start(hear, lose);
