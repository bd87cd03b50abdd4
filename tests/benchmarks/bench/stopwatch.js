/** Times a page from inside, so that no delay of its driver is counted. Times are `performance.now()`'s. */

window.stopwatch = (() => {
  /** Each tap, and each thing that came into sight, with the time of the frame that first drew it. */
  const marks = [];
  const frames = [];
  let [seen, announce, handed] = [{}, () => {}, 0];

  function sights() {
    const topic = document.getElementById("dock")?.dataset.topic;
    const turn = document.getElementById("choices")?.dataset.turn;
    return {
      bet: topic === "bet",
      move: topic === "move" && turn,
      buttons: topic === "move" && !!document.querySelector("#choices [data-id=stand]:not([aria-disabled=true])"),
      card: document.querySelectorAll("#felt .own [data-card]:not([data-card=''])").length,
      result: !!document.querySelector(".result"),
    };
  }

  function mark(what, at) {
    marks.push({ what, at });
    announce();
  }

  new MutationObserver(() => {
    const [before, now] = [seen, (seen = sights())];
    for (const [what, value] of Object.entries(now)) {
      const isNew = what === "card" ? value > before.card : value && value !== before[what];
      if (isNew) requestAnimationFrame(() => mark(what, performance.now()));
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });

  // A click has the time at which the finger lifted.
  addEventListener(
    "click",
    ({ target, timeStamp }) => mark(target.closest("#place") ? "bet tap" : "move tap", timeStamp),
    { capture: true },
  );

  return {
    marks,
    frames,

    /** Waits for a question that it has not yet handed out. Returns its topic, and how long it has stood. */
    async nextQuestion() {
      for (;;) {
        while (handed < marks.length) {
          const { what, at } = marks[handed++];
          if (what === "bet" || what === "move") return [what, (performance.now() - at) / 1000];
        }
        await new Promise((resolve) => (announce = resolve));
      }
    },

    /** This keeps the page drawing, so it is only for the row that counts frames. */
    countFrames() {
      const count = (at) => (frames.push(at), requestAnimationFrame(count));
      requestAnimationFrame(count);
    },
  };
})();
