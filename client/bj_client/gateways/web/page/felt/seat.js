/** One seat: its hands, the chips in its betting circle, and its name plate. */

import { html, redraw, setText } from "../dom.js";
import { HandView } from "./hand.js";

/** @import { Seat } from "../types.js" */

/** The most characters of stake and chips that a narrow seat can show side by side. */
const SHORT_FIGURES = 8;

export class SeatView {
  /** @type {HandView[]} */
  #views = [];
  #hands = html("div", { class: "hands" });
  #ring = html("span", { class: "ring" });
  #stake = html("b");
  #spot = html("div", { class: "spot", role: "img" }, this.#ring, this.#stake);
  #name = html("bdi");
  #chips = html("span", { class: "chips-left" });
  #note = html("span");
  #plate = html("div", { class: "plate" }, this.#name, html("span", {}, this.#chips, this.#note));
  #base = html("div", { class: "base" }, this.#spot, this.#plate);
  element = html("div", { class: "seat", role: "group" }, this.#hands, this.#base);

  /** @param {Seat} seat @param {Element | null} shoe */
  update(seat, shoe) {
    const views = this.#views;
    while (views.length > seat.hands.length) views.pop()?.element.remove();
    while (views.length < seat.hands.length) {
      // A split hand goes right behind the one that it came from.
      const split = seat.hands.findIndex((hand) => hand.cards.length === 1);
      const [view, at] = [new HandView(), Math.min(split + 1, views.length)];
      this.#hands.insertBefore(view.element, views[at]?.element ?? null);
      views.splice(at, 0, view);
    }
    this.#hands.toggleAttribute("data-many", seat.hands.length > 2);
    seat.hands.forEach((hand, index) => views[index].update(hand, shoe));

    redraw(this.#ring, seat.stack, () => seat.stack.map(drawChip));
    setText(this.#stake, seat.stake);
    this.#spot.setAttribute("aria-label", seat.stake ? `Stake: ${seat.stake}` : "No stake");
    this.#base.classList.toggle("staked", Boolean(seat.stake));
    this.#base.classList.toggle("long", Boolean(seat.stake) && (seat.stake + seat.chips).length > SHORT_FIGURES);
    setText(this.#name, seat.name);
    setText(this.#chips, seat.chips);
    setText(this.#note, seat.note);
    this.#note.className = `note ${seat.tone}`;
    this.element.classList.toggle("turn", seat.turn);
    this.element.setAttribute("aria-label", seat.name + (seat.me ? " (you)" : seat.bot ? " (bot)" : ""));
  }
}

/** @type {(value: number, index: number) => HTMLElement} */
function drawChip(value, index) {
  const chip = html("span", { class: "chip", "data-value": value });
  chip.style.setProperty("--index", String(index));
  return chip;
}
