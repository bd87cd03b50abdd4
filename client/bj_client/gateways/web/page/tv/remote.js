/** The television's controls, for a remote or a mouse. They show while someone is at it, and then go. */

import { byId, setText } from "../dom.js";
import { isMuted, isTouched, setMuted } from "../sound.js";

const CONTROLS_MS = 5000;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const [controls, sound] = [byId("controls"), byId("sound")];
let hiding = 0;

function showControls() {
  setText(sound, `Sound: ${isMuted() || !isTouched() ? "off" : "on"}`);
  document.body.classList.toggle("untouched", !isTouched());
  setIdle(false);
  clearTimeout(hiding);
  hiding = setTimeout(() => setIdle(true), CONTROLS_MS);
}

/** A hidden button loses the focus, so the next OK only wakes the controls. @param {boolean} isIdle */
function setIdle(isIdle) {
  controls.hidden = isIdle;
  document.body.classList.toggle("idle", isIdle);
}

/** Not every set's browser moves the focus by itself. @param {KeyboardEvent} event */
function moveFocus(event) {
  const [step, focused] = [ARROWS[event.key], document.activeElement];
  if (!step || (focused instanceof HTMLInputElement && /Left|Right/.test(event.key))) return;
  event.preventDefault();
  showControls();
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("input, button")]);
  const seen = all.filter((control) => control.offsetWidth);
  const now = seen.findIndex((control) => control === focused);
  seen[now < 0 ? 0 : (now + step + seen.length) % seen.length].focus();
}

export function listenToRemote() {
  sound.addEventListener("click", () => setMuted(sound.textContent === "Sound: on"));
  byId("full-screen").hidden = !document.fullscreenEnabled;
  byId("full-screen").addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  );
  addEventListener("keydown", moveFocus);
  for (const gesture of ["pointermove", "click", "keyup"]) addEventListener(gesture, showControls);
  document.body.classList.add("untouched");
}
