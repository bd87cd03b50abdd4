/** The lobby: every public table, the player's own private ones, and the ways to another's. */

import { choose } from "./dock/dock.js";
import { button, byId, fieldById, html, onSubmit, redraw } from "./dom.js";
import { sendLine } from "./visit/socket.js";

/** @import { Listing, Prompt } from "./types.js" */

/** @type {Map<string, HTMLElement>} */
let items = new Map();

/** @param {Listing} listing */
function drawListing({ name, title, can_close, facts, players, taken, seats, playing }) {
  const dots = "●".repeat(taken) + "○".repeat(Math.max(0, seats - taken));
  return [
    html("h2", {}, title),
    html("span", { class: "seats", role: "img", "aria-label": `${taken} of ${seats} seats taken` }, dots),
    html("p", { class: "facts" }, facts.join(" · ")),
    html("p", { class: players ? "who" : "who empty" }, (players || "Nobody yet") + (playing ? " · under way" : "")),
    html(
      "div",
      { class: "actions" },
      can_close && button("Close", () => sendLine(`/close ${name}`), { "aria-label": `Close ${title}` }),
      button("Watch", () => sendLine(`/watch ${name}`), { "aria-label": `Watch ${title}` }),
      button("Sit", () => sendLine(`/join ${name}`), { class: "main", "aria-label": `Sit at ${title}` }),
    ),
  ];
}

/**
 * @param {Listing[]} listings
 * @param {Prompt} prompt
 * @param {boolean} afresh Otherwise the tables keep their order, so that none moves from under a finger.
 */
export function drawLobby(listings, prompt, afresh) {
  const byName = new Map(listings.map((listing) => [listing.name, listing]));
  const names = new Set([...(afresh ? [] : items.keys()), ...byName.keys()].filter((name) => byName.has(name)));
  items = new Map([...names].map((name) => [name, items.get(name) ?? html("li")]));
  for (const listing of listings) redraw(items.get(listing.name) ?? html("li"), listing, () => drawListing(listing));
  redraw(byId("tables"), [...names], () => [...items.values()]);

  const banner = byId("lobby-prompt");
  banner.hidden = !prompt.choices.length;
  redraw(banner, prompt, () => [
    html("span", {}, prompt.text),
    ...prompt.choices.map((choice) => button(choice.label, () => choose(choice), { class: "main" })),
  ]);
}

byId("open-table").addEventListener("click", () => sendLine("/open"));
onSubmit(byId("join-code"), () => sendLine(`/join ${fieldById("code").value}`));
