/** The lobby: the main table and those with people, the empty rest folded away, and the ways to another. */

import { choose } from "./dock/dock.js";
import { button, byId, fieldById, html, onSubmit, redraw, setText } from "./dom.js";
import { sendLine } from "./visit/socket.js";

/** @import { Listing, Prompt } from "./types.js" */

/** How many of the folded tables are named on the fold. */
const NAMED = 5;

/** @type {Map<string, HTMLElement>} */
let items = new Map();
/** The tables that are out of the fold. @type {Set<string>} */
let shown = new Set();

/** @param {Listing} listing */
function drawListing({ name, title, can_close, text, players, taken, seats, playing }) {
  const dots = "●".repeat(taken) + "○".repeat(Math.max(0, seats - taken));
  return [
    html("h2", {}, title),
    html("span", { class: "seats", role: "img", "aria-label": `${taken} of ${seats} seats taken` }, dots),
    html("p", { class: "facts" }, text),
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
  const fold = /** @type {HTMLDetailsElement} */ (byId("more-tables"));
  if (afresh || !shown.size) [shown, fold.open] = [new Set(), false];
  const isFew = listings.filter(({ stands_out }) => !stands_out).length < 2;
  for (const { name, stands_out } of fold.open ? [] : listings) if (stands_out || isFew) shown.add(name);
  const [out, folded] = [[...shown].filter((name) => names.has(name)), [...names].filter((name) => !shown.has(name))];
  for (const [id, some] of Object.entries({ tables: out, "other-tables": folded })) {
    redraw(byId(id), some, () => some.map((name) => items.get(name) ?? html("li")));
  }
  fold.hidden = !folded.length;
  const titles = folded.slice(0, NAMED).map((name) => byName.get(name)?.title);
  setText(byId("more-names"), `More tables: ${titles.join(", ")}${folded.length > NAMED ? "…" : ""}`);

  const banner = byId("lobby-prompt");
  banner.hidden = !prompt.choices.length;
  redraw(banner, prompt, () => [
    html("span", {}, prompt.text),
    ...prompt.choices.map((choice) => button(choice.label, () => choose(choice), { class: "main" })),
  ]);
}

byId("open-table").addEventListener("click", () => sendLine("/open"));
onSubmit(byId("join-code"), () => sendLine(`/join ${fieldById("code").value}`));
