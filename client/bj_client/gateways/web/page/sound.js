/** Sounds, made in the page, and the switch that silences them. */

import { recall, remember } from "./visit/saved.js";

/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => recall("sound") === "off";

/** A page may make no sound, and no vibration, until it has been touched. */
export const isTouched = () => audio !== undefined;

/** @param {boolean} muted */
export function setMuted(muted) {
  remember("sound", muted ? "off" : "on");
  play("turn");
}

/** Each sound's notes in hertz, the seconds between them, how long each rings, and how loud. */
const SOUNDS = {
  turn: { notes: [659, 880], step: 0.11, rings: 0.45, volume: 0.16 },
  card: { notes: [190], step: 0, rings: 0.06, volume: 0.1 },
  chips: { notes: [2600, 3100, 2400], step: 0.045, rings: 0.035, volume: 0.04 },
  win: { notes: [523, 659, 784, 1047], step: 0.08, rings: 0.35, volume: 0.08 },
  loss: { notes: [311, 233], step: 0.16, rings: 0.35, volume: 0.08 },
  drum: { notes: Array(28).fill(110), step: 0.07, rings: 0.06, volume: 0.22 },
  swish: { notes: [330, 440, 587, 784, 1047], step: 0.04, rings: 0.12, volume: 0.08 },
  fanfare: { notes: [392, 523, 659, 784, 659, 784, 1047], step: 0.16, rings: 0.7, volume: 0.14 },
};

/** @param {keyof SOUNDS} name @param {number} delay In seconds. */
export function play(name, delay = 0) {
  if (isMuted() || audio?.state !== "running") return;
  const { notes, step, rings, volume } = SOUNDS[name];
  for (const [index, frequency] of notes.entries()) {
    const at = audio.currentTime + delay + index * step;
    const [tone, gain] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = frequency;
    gain.gain.setValueAtTime(volume, at);
    gain.gain.exponentialRampToValueAtTime(0.001, at + rings);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + rings);
  }
}

for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), { capture: true });
}
