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

/** @param {Animation} flight */
const timeLeft = (flight) => Number(flight.effect?.getComputedTiming().endTime) - Number(flight.currentTime);

export class HandView {
  /** The cards on their way. @type {Animation[]} */
  #flights = [];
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
    const [cards, isSeen] = [this.#cards, shoe && !document.hidden];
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
    // Once the opening deal is over, or has been skipped, no card waits any longer.
    for (const flight of hand.delays.length ? [] : this.#flights.splice(0)) {
      flight.currentTime = Math.max(Number(flight.currentTime), flight.effect?.getTiming().delay ?? 0);
      this.#landsAt = Math.max(this.#landsAt, performance.now() + timeLeft(flight));
    }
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
    const timing = { delay, duration: stillness.matches ? 0 : FLIGHT_MS, easing: "cubic-bezier(.2, .7, .3, 1)" };
    const flight = card.animate(null, { ...timing, fill: "backwards" });
    this.#flights.push(flight);
    // Measured any sooner, the page would be laid out once for each card.
    requestAnimationFrame(() => {
      let start = "perspective(400px) rotateY(90deg)";
      if (shoe) {
        const [from, to] = [shoe.getBoundingClientRect(), card.getBoundingClientRect()];
        start = `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(25deg) scale(.5)`;
      }
      const frames = [{ transform: start, opacity: 0 }, { opacity: 1, offset: 0.1 }, { transform: "none", opacity: 1 }];
      /** @type {KeyframeEffect} */ (flight.effect).setKeyframes(frames);
    });
  }
}
