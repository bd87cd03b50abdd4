/** A friend in the strip: their animal, their total, and whether they are still thinking. */

import { html, setText } from "../dom.js";
import { drawAnimal } from "./seat.js";

/** @import { Seat } from "../types.js" */

export class FriendView {
  #drawn = "";
  #name = html("bdi");
  #glance = html("b");
  #cards = html("small");
  #parts = [drawAnimal(), this.#glance, this.#name, this.#cards];
  element = html("button", { type: "button", class: "friend" }, ...this.#parts);

  /** @param {Seat} seat */
  update({ name, colour, bot, turn, glance: [tone, text], hands, note }) {
    const shown = hands.filter((hand) => !hand.delays.length);
    const said = shown.map((hand) => [hand.said, hand.total, hand.note].filter(Boolean).join(", "));
    const label = [name + (bot ? " (bot)" : ""), ...said, note, turn && "thinking"].filter(Boolean).join(", ");
    if (this.#drawn === label + text) return;
    this.#drawn = label + text;
    Object.assign(this.element.dataset, { name, colour });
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
