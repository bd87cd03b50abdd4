/** The reactions, in the room that the moves leave. None lies where Hit or Stand does. */

import { button, byId, capitalised, redraw } from "../dom.js";
import { sendLine } from "../visit/socket.js";
import { holding, holdUpperRow, isUpperRowHeld } from "./answers.js";

/** @import { State } from "../types.js" */

const row = byId("reactions");
let wasInRoom = false;

/** @param {[string, string]} reaction */
function drawReaction([emoji, word]) {
  const send = () => (wasInRoom && isUpperRowHeld()) || sendLine(`/react ${emoji}`);
  return button(emoji, send, { "aria-label": `${capitalised(word)} ${emoji}`, "data-repeats": true });
}

function showHold() {
  for (const control of row.children) control.setAttribute("aria-disabled", String(wasInRoom && isUpperRowHeld()));
}

/** @param {State} state */
export function drawReactions({ reactions, prompt }) {
  const isOffered = reactions.length > 0 && prompt.topic !== "offline";
  if (!isOffered && row.contains(document.activeElement)) byId("prompt").focus();
  row.hidden = !isOffered;
  if (!row.hidden) redraw(row, reactions, () => reactions.map(drawReaction));
  // At a bet they stand above the prompt.
  const isInRoom = !row.hidden && !prompt.stakes;
  if (isInRoom !== wasInRoom) holdUpperRow();
  wasInRoom = isInRoom;
  showHold();
}

holding.addEventListener("change", showHold);
