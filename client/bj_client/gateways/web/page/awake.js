/** Keeping the screen from going dark. A browser allows that only over https or on localhost. */

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let isWanted = false;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

/** Safari grants the first lock only after a tap, and any browser may take one back to save the battery. */
async function askAgain() {
  const asked = lock;
  const held = await asked;
  if (lock !== asked || (held && !held.released)) return;
  lock = null;
  keepAwake(isWanted);
}

document.addEventListener("visibilitychange", () => keepAwake(isWanted));
for (const press of ["click", "keydown"]) document.addEventListener(press, askAgain, { capture: true });
