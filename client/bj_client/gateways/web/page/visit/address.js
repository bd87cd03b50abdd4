/** The browser's history. While there is something to back out of, a step of ours lies on it for Back to take. */

import { recall, remember } from "./saved.js";

/** @import { Whereabouts } from "../types.js" */

export const NOWHERE = { table: "", watch: false, last_bet: 0, side_bets: {}, muted: [] };

// The host's link. Its key leaves the address at once, and stays with this tab until it has been tried.
if (/\/host\W*$/i.test(location.pathname)) {
  remember("link-key", linked(), "sessionStorage");
  history.replaceState(null, "", ".");
}

export const linkKey = () => recall("link-key", "sessionStorage");

export const forgetLinkKey = () => remember("link-key", "", "sessionStorage");

/**
 * Where this tab is, and what its next login goes on with. A reload keeps it. A person's choices stay out of
 * the history, whose older entries nobody can clear.
 * @type {Whereabouts}
 */
export const whereabouts = {
  ...NOWHERE,
  ...JSON.parse(recall("choices", "sessionStorage") || "{}"),
  table: linked(),
  watch: Boolean(history.state?.watch),
};

/** What follows the `#`. */
export function linked() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

/** @param {Partial<Whereabouts>} changes */
export function setWhereabouts(changes = {}) {
  const { table, watch, ...choices } = Object.assign(whereabouts, changes);
  const hasAny = choices.last_bet || choices.muted.length || Object.keys(choices.side_bets).length;
  remember("choices", hasAny ? JSON.stringify(choices) : "", "sessionStorage");
  const state = { step: Boolean(history.state?.step), watch };
  // Safari allows only so many of these.
  if (JSON.stringify(state) === JSON.stringify(history.state) && table === linked()) return;
  history.replaceState(state, "", location.href.split("#")[0] + (table && `#${encodeURIComponent(table)}`));
}

export function catchBack() {
  if (!history.state?.step) history.pushState({ step: true, watch: whereabouts.watch }, "");
}

/**
 * @param {() => boolean} backOut Whether there was anything to back out of.
 * @param {(table: string) => void} follow For an address that was typed or tapped.
 */
export function listenToHistory(backOut, follow) {
  setWhereabouts();
  addEventListener("popstate", ({ state }) => {
    const table = linked();
    setWhereabouts();
    if (!state) follow(table);
    else if (backOut()) catchBack();
    else if (!state.step) history.back();
  });
}
