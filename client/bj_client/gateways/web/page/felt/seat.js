/** One seat, in full or in a strip: its hands, its stakes, who is behind it, and its name plate. */

import { capitalised, html, redraw, setText } from "../dom.js";
import { HandView } from "./hand.js";

/** @import { Mark, Seat, Spot } from "../types.js" */

/** The most characters of stake and chips that a narrow seat can show side by side. */
const SHORT_FIGURES = 8;

export class SeatView {
  /** @type {HandView[]} */
  #views = [];
  #drawn = "";
  #hands = html("div", { class: "hands" });
  #ring = html("span", { class: "ring" });
  #stake = html("b");
  #spot = html("div", { class: "spot", role: "img" }, this.#ring, this.#stake);
  #name = html("bdi");
  #who = html("div", { class: "who" }, drawAnimal(), this.#name);
  #chips = html("span", { class: "chips-left" });
  #note = html("span");
  #trick = html("em", { class: "trick" });
  #figures = html("span", {}, this.#chips, this.#note, this.#trick);
  #plate = html("div", { class: "plate" }, this.#who, this.#figures);
  #spots = html("div", { class: "spots" });
  #backers = html("div", { class: "backers" });
  #base = html("div", { class: "base" }, this.#spot, this.#plate);
  element = html("div", { class: "seat", role: "group" }, this.#hands, this.#spots, this.#base, this.#backers);

  /** @param {Seat} seat @param {Element | null} shoe */
  update(seat, shoe) {
    const [views, { backers }, drawn] = [this.#views, seat, JSON.stringify(seat)];
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    Object.assign(this.element.dataset, { name: seat.name, colour: seat.colour });
    redraw(this.#spots, seat.spots, () => seat.spots.map(drawSpot));
    redraw(this.#backers, backers, () => backers.map((bet) => drawBehind(bet, false)));
    this.element.classList.toggle("mine", seat.me);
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
    this.#spot.setAttribute("aria-label", seat.stake ? `Stake: ${seat.stake.replace("?", "secret")}` : "No stake");
    this.#base.classList.toggle("staked", Boolean(seat.stake));
    this.#base.classList.toggle("long", Boolean(seat.stake) && (seat.stake + seat.chips).length > SHORT_FIGURES);
    setText(this.#name, seat.name);
    setText(this.#chips, seat.chips);
    setText(this.#note, seat.note);
    setText(this.#trick, seat.trick[0]);
    this.#note.className = `note ${seat.tone}`;
    this.element.classList.toggle("turn", seat.turn);
    this.element.setAttribute("aria-label", seat.name + (seat.me ? " (you)" : seat.bot ? " (bot)" : ""));
  }
}

/** A friend's seat in the strip: their animal, their total, and whether they are still thinking. */
export class FriendView {
  #drawn = "";
  #name = html("bdi");
  #glance = html("b");
  #cards = html("small");
  #parts = [drawAnimal(), this.#glance, this.#name, this.#cards];
  element = html("button", { type: "button", class: "friend" }, ...this.#parts);

  /** @param {Seat} seat */
  update({ name, colour, bot, turn, glance: [tone, text], hands, note, trick: [trick, sign] }) {
    const shown = hands.filter((hand) => !hand.delays.length);
    const said = shown.map((hand) => [hand.said, hand.total, hand.note].filter(Boolean).join(", "));
    const marks = [note, trick && `holds ${trick}`, turn && "thinking"];
    const label = [name + (bot ? " (bot)" : ""), ...said, ...marks].filter(Boolean).join(", ");
    if (this.#drawn === label + text) return;
    this.#drawn = label + text;
    Object.assign(this.element.dataset, { name, colour, sign });
    this.element.setAttribute("aria-label", label);
    this.element.classList.toggle("turn", turn);
    this.#glance.className = `${tone} ${text.length > 4 ? "long" : ""}`;
    setText(this.#name, name);
    setText(this.#glance, text);
    setText(this.#cards, shown.map(({ cards }) => cards.map(inBrief).join(" ")).join(" | "));
  }
}

/** @param {string | null} card */
const inBrief = (card) => (card ? card[0].replace("T", "10") + "♣♦♥♠"["CDHS".indexOf(card[1])] + "\ufe0e" : "");

/** It is the animal of the nearest colour around it. */
export const drawAnimal = () => html("i", { class: "animal", "aria-hidden": "true" });

/** @param {Spot} spot */
function drawSpot({ label, stake, tone }) {
  const attributes = { class: `side-spot ${tone}`, role: "img", "aria-label": `${capitalised(label)}, ${stake}` };
  return html("span", attributes, html("small", {}, capitalised(label)), html("i", {}, stake));
}

/** @type {(bet: Mark, namesSeat: boolean) => HTMLElement} */
export function drawBehind({ backer, name, colour, text, tone, is_settled }, namesSeat) {
  const seat = namesSeat ? [" behind ", html("bdi", {}, name)] : [];
  const figure = html("i", { class: tone }, text);
  const attributes = { "data-colour": colour, class: is_settled && "settled" };
  return html("span", attributes, html("bdi", {}, backer), ...seat, " ", figure);
}

/** @type {(value: number, index: number) => HTMLElement} */
export function drawChip(value, index) {
  const chip = html("span", { class: "chip", "data-value": value });
  chip.style.setProperty("--index", String(index));
  return chip;
}
