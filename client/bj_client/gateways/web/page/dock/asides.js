/** What is asked beside the prompt: the host's call to a table, and a friend who asks the host for a name. */

import { button, byId, capitalised, html, redraw } from "../dom.js";
import { send } from "../visit/socket.js";

/** @import { Aside } from "../types.js" */

/** @type {Aside[]} */
let asides = [];

/** @param {Aside} aside */
function drawAside({ about, text, choices }) {
  const buttons = choices.map(({ id, label }, index) =>
    button(capitalised(label), () => send("aside", { about, choice: id }), { class: index ? "" : "main" }),
  );
  return html("p", { class: "call" }, html("span", {}, text), ...buttons);
}

/** @param {Aside[]} now */
export function drawAsides(now) {
  asides = now;
  byId("call").hidden = !now.length;
  redraw(byId("call"), now, () => now.map(drawAside));
}

/** Returns whether the key answered the first aside. @param {string} key */
export function answerAside(key) {
  const choice = asides[0]?.choices.find((each) => each.key === key);
  if (choice) send("aside", { about: asides[0].about, choice: choice.id });
  return Boolean(choice);
}
