/** The menu, and the host's commands. Nearly every button here is a slash command. */

import { isMuted, setMuted } from "../dock/alerts.js";
import { button, capitalised, html, onSubmit } from "../dom.js";
import { send, sendLine } from "../visit/socket.js";
import { closeSheet, fillSheet, openSheet, sheetKind } from "./sheet.js";
import { setTheme } from "../theme.js";

/** @import { Command, MenuEntry } from "../types.js" */

/** @type {Command[]} */
let commands = [];

/** @param {MenuEntry[]} entries */
export function openMenu(entries) {
  const soundLabel = () => `Sound: ${isMuted() ? "off" : "on"}`;
  const sound = button(soundLabel(), () => {
    setMuted(!isMuted());
    sound.textContent = soundLabel();
  });
  const buttons = entries.map(({ label, line }) =>
    button(label, () => {
      closeSheet();
      sendLine(line);
    }),
  );
  const host = button("Host", () => openSheet("host", "Host", drawCommands()));
  buttons.splice(-2, 0, sound, button("Light or dark", () => setTheme(null)), host);
  openSheet("menu", "Menu", [html("div", { class: "menu" }, ...buttons)]);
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

/** @param {Command[]} now */
export function setCommands(now) {
  const isOther = JSON.stringify(now) !== JSON.stringify(commands);
  commands = now;
  if (isOther && sheetKind() === "host") fillSheet(drawCommands());
}

function drawCommands() {
  return commands.map(({ name, usage, help }) => {
    const field = html("input", { placeholder: usage, "aria-label": `${help}: ${usage}`, maxlength: 400 });
    const run = html("button", {}, capitalised(name.replace("-", " ")));
    const parts = [html("small", {}, help), usage ? field : null, run];
    const form = html("form", { class: "command", autocomplete: "off" }, ...parts);
    onSubmit(form, () => sendLine(`/${name} ${field.value}`));
    return form;
  });
}
