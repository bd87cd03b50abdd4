/** The bet or turn clock, running down. */

import { byId, setText } from "../dom.js";

/** @import { Clock } from "../types.js" */

const HURRY_SECONDS = 5;

let timer = 0;

/** @param {Clock | null} clock */
export function runClock(clock) {
  const [table, began] = [byId("table"), performance.now()];
  const tick = () => {
    const left = clock ? Math.max(0, clock.seconds - (performance.now() - began) / 1000) : 0;
    byId("fuse").style.setProperty("transform", `scaleX(${clock ? Math.min(1, left / clock.whole) : 0})`);
    table.classList.toggle("hurry", left > 0 && left <= HURRY_SECONDS);
    setText(byId("seconds"), left ? `${Math.ceil(left)} s` : "");
    if (!left) clearInterval(timer);
  };
  clearInterval(timer);
  timer = setInterval(tick, 250);
  tick();
}
