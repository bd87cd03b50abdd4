/** Light or dark: as the system has it, until the player chooses. */

import { recall, remember } from "./visit/saved.js";

const light = matchMedia("(prefers-color-scheme: light)");

const current = () => recall("theme") || (light.matches ? "paper" : "felt");

function apply() {
  document.documentElement.dataset.theme = current();
}

/** @param {string | null} theme Null switches to the other one. */
export function setTheme(theme) {
  remember("theme", theme ?? (current() === "felt" ? "paper" : "felt"));
  apply();
}

light.addEventListener("change", apply);
apply();
