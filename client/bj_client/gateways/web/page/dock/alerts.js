/** Making a turn hard to miss: the tab's title, a vibration, a chime, and a reminder over any sheet. */

import { byId, setText } from "../dom.js";
import { recall, remember } from "../visit/saved.js";

/** @import { State } from "../types.js" */

const NOTES = [659.25, 880];

/** @type {AudioContext | undefined} */
let audio;
let alerted = { moment: "", summons: "" };

export const isMuted = () => recall("sound") === "off";

/** @param {boolean} muted */
export function setMuted(muted) {
  remember("sound", muted ? "off" : "on");
  chime();
}

function chime() {
  if (isMuted() || audio?.state !== "running") return;
  for (const [index, frequency] of NOTES.entries()) {
    const at = audio.currentTime + index * 0.11;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.16, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.45);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.45);
  }
}

/** It alerts when play comes round to the player, not for each of their moves in a row. @param {State} state */
export function alertTo({ prompt, table, felt, clock, asides }) {
  const waitsForUs = prompt.topic === "move" || (["bet", "count"].includes(prompt.topic) && clock !== null);
  const turn = waitsForUs ? prompt.title.charAt(0) + prompt.title.slice(1).toLowerCase() : "";
  const summons = asides.find((aside) => aside.asks)?.brief ?? "";
  const urgent = turn || summons;
  document.title = [urgent && `● ${urgent}`, table?.title, "Blackjack night"].filter(Boolean).join(" · ");
  setText(byId("reminder"), turn);
  byId("reminder").hidden = !turn;
  const moment = turn ? [felt?.deal, turn, prompt.choices.some(({ id }) => id === "insure")].join() : alerted.moment;
  if (moment !== alerted.moment || (summons && summons !== alerted.summons)) {
    if (audio) navigator.vibrate?.([90, 60, 90]);
    chime();
  }
  alerted = { moment, summons };
}

// A page may make no sound, and no vibration, until it has been touched.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), { capture: true });
}
