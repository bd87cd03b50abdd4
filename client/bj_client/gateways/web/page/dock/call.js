/** The host's call to a table. */

import { button, byId, capitalised, html, redraw } from "../dom.js";
import { send } from "../visit/socket.js";

/** @import { Call } from "../types.js" */

/** @type {Call | null} */
let call = null;

/** @param {Call | null} now */
export function drawCall(now) {
  call = now;
  byId("call").hidden = !now;
  redraw(byId("call"), now, () => [
    html("span", {}, now?.text ?? ""),
    ...(now?.choices ?? []).map(({ id, label }, index) =>
      button(capitalised(label), () => send("call", { choice: id }), { class: index ? "" : "main" }),
    ),
  ]);
}

/** Returns whether the key answered the call. @param {string} key */
export function answerCall(key) {
  const choice = call?.choices.find((each) => each.key === key);
  if (choice) send("call", { choice: choice.id });
  return Boolean(choice);
}
