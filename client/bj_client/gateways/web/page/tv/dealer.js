/** The dealer: her face, her caption and her voice. */

import { byId, setText } from "../dom.js";
import { isMuted, isTouched } from "../sound.js";
import { enter, isStill, POP, sizeFor } from "./parts.js";

const BLINK_MS = 140;
const BETWEEN_BLINKS_MS = 4300;
/** How long a line her bubble holds: in most scenes, and beside her cards. */
const [WIDE_ROOM, NARROW_ROOM] = [1250, 1000];
const figure = byId("hostess");

/** @param {string} mood */
export function setMood(mood) {
  figure.dataset.mood = mood;
  enter(figure, { transform: "scale(1.06, .9)" }, 400);
}

/** @param {string} line */
export function say(line) {
  setText(byId("says"), line);
  if (!line) return;
  byId("says").style.setProperty("--wide", `${sizeFor(26, WIDE_ROOM, line)}px`);
  byId("says").style.setProperty("--narrow", `${sizeFor(22, NARROW_ROOM, line)}px`);
  enter(byId("says"), POP);
  // Any other voice is a service on the internet, which would be sent the players' names.
  const voices = window.speechSynthesis?.getVoices().filter((each) => each.localService && /^en/.test(each.lang));
  if (!voices?.length || isMuted() || !isTouched()) return;
  const speech = new SpeechSynthesisUtterance(line);
  speech.voice = voices.find(({ name }) => /female|samantha|karen|serena|hazel|zira/i.test(name)) ?? voices[0];
  speech.rate = 1.1;
  speechSynthesis.cancel();
  speechSynthesis.speak(speech);
}

setInterval(() => {
  figure.classList.toggle("blinking", !isStill());
  setTimeout(() => figure.classList.remove("blinking"), BLINK_MS);
}, BETWEEN_BLINKS_MS);
// Chromium lists its voices only some time after it is first asked.
window.speechSynthesis?.getVoices();
