/** The menu, in which nearly every button is a slash command, and the question for a PIN. */

import { button, html, onSubmit } from "../dom.js";
import { isMuted, setMuted } from "../sound.js";
import { send, sendLine } from "../visit/socket.js";
import { closeSheet, openSheet } from "./sheet.js";
import { setTheme } from "../theme.js";

/** @import { MenuEntry, MenuGroup } from "../types.js" */

/** @type {(entries: (MenuEntry | MenuGroup)[], title?: string, before?: HTMLElement[]) => void} */
export function openMenu(entries, title = "Menu", before = []) {
  openSheet("menu", title, [html("div", { class: "menu" }, ...before, ...entries.map(drawEntry))]);
}

/** @param {MenuEntry | MenuGroup} entry */
function drawEntry(entry) {
  return button(entry.label, () => {
    if (entry.type === "MenuGroup") {
      openMenu(entry.entries, entry.label, entry.has_switches ? drawSwitches() : []);
    } else {
      closeSheet();
      sendLine(entry.line);
    }
  });
}

function drawSwitches() {
  const soundLabel = () => `Sound: ${isMuted() ? "off" : "on"}`;
  const sound = button(soundLabel(), () => {
    setMuted(!isMuted());
    sound.textContent = soundLabel();
  });
  return [sound, button("Light or dark", () => setTheme(null))];
}

/** @param {string} question */
export function askSecret(question) {
  const field = html("input", { type: "password", autocomplete: "new-password", "aria-label": question });
  const form = html("form", { class: "command" }, html("small", {}, question), field, html("button", {}, "Save"));
  let text = "";
  onSubmit(form, () => {
    text = field.value.slice(0, 200);
    closeSheet();
  });
  openSheet("secret", "Your PIN", [form], () => send("secret", { text }));
  field.focus();
}
