/** Making a turn hard to miss: the tab's title, a vibration, a chime, and a reminder over any sheet. */

import { byId, setText } from "../dom.js";
import { isTouched, play } from "../sound.js";

/** @import { State } from "../types.js" */

let alerted = { moment: "", summons: "" };

/** It alerts when play comes round to the player, not for each of their moves in a row. @param {State} state */
export function alertTo({ prompt, table, felt, clock, asides }) {
  const waitsForUs = (clock ? ["move", "trick", "bet", "count"] : ["move"]).includes(prompt.topic);
  const turn = waitsForUs ? prompt.title.charAt(0) + prompt.title.slice(1).toLowerCase() : "";
  const summons = asides.find((aside) => aside.asks)?.brief ?? "";
  const urgent = turn || summons;
  document.title = [urgent && `● ${urgent}`, table?.title, "Blackjack night"].filter(Boolean).join(" · ");
  setText(byId("reminder"), turn);
  byId("reminder").hidden = !turn;
  const moment = turn ? [felt?.deal, turn, prompt.choices.some(({ id }) => id === "insure")].join() : alerted.moment;
  if (moment !== alerted.moment || (summons && summons !== alerted.summons)) {
    if (isTouched()) navigator.vibrate?.([90, 60, 90]);
    play("turn");
  }
  alerted = { moment, summons };
}
