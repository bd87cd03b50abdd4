/** What this browser keeps between visits. Where storage is forbidden or full, it lasts until the page goes. */

const PREFIX = "blackjack-night:";

/** @type {Map<string, string>} */
const unstored = new Map();

/** Whether a reload would lose this. @param {string} key */
export const isUnsaved = (key) => unstored.has(key);

/** @type {(key: string, where?: "localStorage" | "sessionStorage") => string} */
export function recall(key, where = "localStorage") {
  try {
    return unstored.get(key) ?? window[where].getItem(PREFIX + key) ?? "";
  } catch {
    return "";
  }
}

/**
 * An empty value is forgotten. `sessionStorage` is this tab's own.
 * @type {(key: string, value: string, where?: "localStorage" | "sessionStorage") => void}
 */
export function remember(key, value, where = "localStorage") {
  try {
    if (value) window[where].setItem(PREFIX + key, value);
    else window[where].removeItem(PREFIX + key);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

/** Forget all but these keys. @param {string[]} kept */
export function forgetAll(kept) {
  const isOurs = (/** @type {string} */ key) => key.startsWith(PREFIX) && !kept.includes(key.slice(PREFIX.length));
  try {
    for (const key of Object.keys(localStorage).filter(isOurs)) localStorage.removeItem(key);
  } catch {
    // Nothing was stored.
  }
}

/** Plain http on a LAN has no `randomUUID`. */
export function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
