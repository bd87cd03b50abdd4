/** One hand on the felt: its cards as they are dealt and turned, and its total once they have landed. */

import { drawCard } from "./cards.js";
import { html, setText } from "../dom.js";

/** @import { Hand } from "../types.js" */

const FLIGHT_MS = 240;
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * A split hand has room for one word, and the last word of a result is its amount.
 * @param {Hand} hand
 */
const briefNote = ({ note, tone }) => (tone === "dim" ? "" : note.slice(note.lastIndexOf(" ") + 1));

export class HandView {
  #isInOpening = false;
  #landsAt = 0;
  #cards = html("div", { class: "cards" });
  #total = html("b");
  #note = html("span");
  #tag = html("div", { class: "tag" }, this.#total, this.#note);
  #wager = html("div", { class: "wager" });
  element = html("div", { class: "hand", role: "img" }, this.#cards, this.#tag, this.#wager);

  /**
   * @param {Hand} hand
   * @param {Element | null} shoe Where new cards come from; null to put them straight down.
   */
  update(hand, shoe) {
    const [cards, isSeen] = [this.#cards, shoe && !stillness.matches && !document.hidden];
    this.element.style.setProperty("--count", String(hand.cards.length));
    while (cards.children.length > hand.cards.length) cards.lastElementChild?.remove();
    hand.cards.forEach((card, index) => {
      const old = cards.children[index];
      if (old?.getAttribute("data-card") === (card ?? "")) return;
      const drawn = drawCard(card, index);
      if (old) old.replaceWith(drawn);
      else cards.append(drawn);
      if (isSeen) this.#bring(drawn, old?.classList.contains("down") ? null : shoe, hand.delays[index] ?? 0);
    });
    if (this.#isInOpening && !hand.delays.length) this.#hurry();
    this.#isInOpening = hand.delays.length > 0;
    const wait = this.#landsAt - performance.now();
    if (wait > 0 && hand.total !== this.#total.textContent) {
      this.#tag.animate({ opacity: [0, 0, 1], offset: [0, 0.75, 1] }, wait);
    }
    setText(this.#total, hand.total);
    const isSplit = Boolean(hand.stake);
    const wager = isSplit && hand.doubled ? `${hand.stake} doubled` : hand.stake;
    setText(this.#note, isSplit ? briefNote(hand) : hand.note);
    setText(this.#wager, wager);
    this.element.classList.toggle("split", isSplit);
    this.#tag.className = `tag ${hand.tone}`;
    this.element.classList.toggle("live", hand.live);
    const words = [hand.said || "No cards", hand.total, hand.note, isSplit && `stake ${hand.stake}`];
    this.element.setAttribute("aria-label", words.filter(Boolean).join(", "));
  }

  /**
   * @param {HTMLElement} card
   * @param {Element | null} shoe Null for a card that is turned over.
   * @param {number} delay
   */
  #bring(card, shoe, delay) {
    this.#landsAt = performance.now() + delay + FLIGHT_MS;
    // Measured any sooner, the page would be laid out once for each card.
    requestAnimationFrame(() => {
      let start = "perspective(400px) rotateY(90deg)";
      if (shoe) {
        const [from, to] = [shoe.getBoundingClientRect(), card.getBoundingClientRect()];
        start = `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(25deg) scale(.5)`;
      }
      const frames = [{ transform: start, opacity: 0 }, { opacity: 1, offset: 0.1 }, { transform: "none", opacity: 1 }];
      const timing = { delay: this.#isInOpening ? delay : 0, duration: FLIGHT_MS };
      card.animate(frames, { ...timing, fill: "backwards", easing: "cubic-bezier(.2, .7, .3, 1)" });
    });
  }

  /** The opening deal is over, or has been skipped, so no card waits any longer. */
  #hurry() {
    if (this.#landsAt < performance.now() - FLIGHT_MS) return;
    for (const flight of this.#cards.getAnimations({ subtree: true })) {
      flight.currentTime = Math.max(Number(flight.currentTime), flight.effect?.getTiming().delay ?? 0);
    }
    this.#landsAt = performance.now() + FLIGHT_MS;
  }
}
