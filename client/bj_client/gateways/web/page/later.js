/** All that a first bet does not need, which loads behind it: sheets, talk, keys, alerts, reactions and effects. */

import { keepAwake } from "./awake.js";
import { alertTo } from "./dock/alerts.js";
import { drawAsides } from "./dock/asides.js";
import { showHint } from "./dock/dock.js";
import { drawReactions } from "./dock/reactions.js";
import { playOut, show } from "./felt/effects.js";
import { fillForm, openForm, resendForm, showEdge } from "./sheets/form.js";
import { followHands } from "./sheets/hands.js";
import { download, showReplay } from "./sheets/history.js";
import { askSecret } from "./sheets/menu.js";
import { drawBlock } from "./sheets/pages.js";
import { drawLesson } from "./sheets/practice.js";
import { closeSheet, fillSheet, openSheet, sheetKind } from "./sheets/sheet.js";
import { clearTickers, divideLog, speak, tell, unsaid } from "./talk.js";

export { takeKey, takePaste } from "./dock/keys.js";
export { openMenu } from "./sheets/menu.js";
export { closeSheet } from "./sheets/sheet.js";
export { openTalk } from "./talk.js";

/** @import { Felt, Message, State } from "./types.js" */

/** @type {Felt | null} */
let felt = null;
let isHost = false;
let wasWaiting = false;

/** @type {(now: State, changes: Partial<State>, how: {fresh: boolean, moved: boolean}) => void} */
export function draw(now, changes, { fresh, moved }) {
  if (moved || changes.prompt?.topic === "sure" || (isHost && !now.me.is_host)) closeSheet();
  isHost = now.me.is_host;
  // The first deal must not go unseen behind something that was opened to pass the time.
  if (wasWaiting && ["pending", "bet"].includes(now.prompt.topic) && sheetKind() !== "chat") closeSheet();
  wasWaiting = now.prompt.topic === "before_start";
  if (moved && !now.table) clearTickers();
  drawAsides(now.asides);
  if ("lesson" in changes) drawLesson(now.lesson);
  if (fresh) resendForm();
  if (changes.form) fillForm(changes.form);
  showEdge(now.edge ?? "");
  drawReactions(now);
  alertTo(now);
  keepAwake(Boolean(now.table));
  if (felt && changes.felt && !fresh && !moved) playOut(felt, changes.felt);
  felt = now.felt;
  followHands(felt);
}

/** @param {State} state With the prompt of a lost connection. */
export function lose(state) {
  // Its question was the old session's.
  if (sheetKind() === "secret") closeSheet();
  drawReactions(state);
  alertTo(state);
}

export function leave() {
  drawLesson(null);
  closeSheet();
  keepAwake(false);
  document.title = "Blackjack night";
}

/** @param {Message} message */
export function hear(message) {
  switch (message.type) {
    case "state":
      return message.spoken && speak(message.spoken);
    case "news":
      return tell(message);
    case "moment":
      return felt && show(message);
    case "arrived":
      return divideLog(message.table);
    case "happened":
      return message.what === "stale" && clearTickers();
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
  }
}
