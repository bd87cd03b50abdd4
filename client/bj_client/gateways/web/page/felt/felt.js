/** The felt: the dealer, the seats around the player's own, and what stands in the middle. */

import { drawCard } from "./cards.js";
import { html, redraw, setText, svg } from "../dom.js";
import { HandView } from "./hand.js";
import { drawBehind, SeatView } from "./seat.js";

/** @import { Felt, Place } from "../types.js" */

/** A result of more characters than this is set smaller. */
const SHORT_RESULT = 40;
const BACKERS_NAMED = 4;
const YIELD_MS = 200;

export class FeltView {
  /** @type {Map<string, SeatView>} */
  #seats = new Map();
  /** The seats that have yet to be drawn. @type {(() => boolean)[]} */
  #due = [];
  #isMoving = false;
  #yieldsUntil = 0;
  #dealer = new HandView();
  #count = html("span");
  #shoeNote = html("b");
  #shoe = html(
    "div",
    { class: "shoe", "aria-hidden": "true", title: "Cards left in the shoe" },
    html("div", { class: "cards" }, drawCard(null, 0)),
    this.#count,
    this.#shoeNote,
  );

  #ranking = html("div", { class: "ranking" });
  #behind = html("div", { class: "behind" });
  #others = html("div", { class: "others" });
  #middle = html("div", { class: "middle" });
  #own = html("div", { class: "own" });
  #cloth = html(
    "div",
    { class: "cloth" },
    this.#shoe,
    html("div", { class: "dealer", role: "group", "aria-label": "Dealer" }, this.#dealer.element),
    this.#others,
    this.#middle,
    this.#own,
  );

  /** @param {HTMLElement} element */
  constructor(element) {
    element.append(this.#ranking, this.#behind, this.#cloth);
  }

  /** @param {Felt} felt @param {boolean} dealing Whether new cards fly in, or were there already. */
  update(felt, dealing) {
    const isNotice = felt.rules.length + felt.podium.length > 0;
    this.#cloth.classList.toggle("notice", isNotice);
    this.#shoe.hidden = isNotice;
    setText(this.#count, String(felt.shoe ?? ""));
    setText(this.#shoeNote, felt.shoe_note);
    const seated = this.#arrange(felt);
    const shoe = dealing ? this.#shoe : null;
    this.#dealer.update(felt.dealer, shoe);
    const draws = felt.seats.map((seat, index) => () => seated[index].update(seat, felt.behind, shoe));
    const [wasMoving, isDraining] = [this.#isMoving, this.#due.length > 0];
    this.#isMoving = dealing && felt.seats.some(({ hands }) => hands.some((hand) => hand.live));
    this.#due = wasMoving && this.#isMoving ? draws.filter((_, index) => !felt.seats[index].me) : [];
    for (const draw of draws) if (!this.#due.includes(draw)) draw();
    if (!isDraining) this.#drain();
    redraw(this.#behind, [felt.behind, felt.tip], () => drawBackers(felt));
    redraw(this.#ranking, [felt.rounds_left, felt.ranking], () => drawRanking(felt));
    redraw(this.#middle, [felt.podium, felt.rules, felt.result, felt.motto], () => [drawMiddle(felt)]);
  }

  /** The player is making a move. */
  expectOwnCard() {
    this.#yieldsUntil = performance.now() + YIELD_MS;
  }

  /** While players move, others' seats are drawn one to a frame, so that the player's own card never waits for them. */
  #drain() {
    if (!this.#due.length) return;
    requestAnimationFrame(() => setTimeout(() => {
      while (performance.now() > this.#yieldsUntil && this.#due.length && !this.#due.shift()?.());
      this.#drain();
    }));
  }

  /** @param {Felt} felt */
  #arrange({ seats }) {
    const views = seats.map(({ name }) => this.#seats.get(name) ?? new SeatView());
    this.#seats = new Map(seats.map(({ name }, index) => [name, views[index]]));
    seats.forEach(({ side, place }, index) => Object.assign(views[index].element.dataset, { side, place }));
    const order = seats.map(({ name, side }) => [name, side]);
    const elements = views.map((view) => view.element);
    redraw(this.#own, order, () => elements.filter(({ dataset }) => dataset.side === "foot"));
    redraw(this.#others, order, () => elements.filter(({ dataset }) => dataset.side !== "foot"));
    this.#cloth.dataset.rows = String(Math.ceil(this.#others.children.length / 3));
    return views;
  }
}

/** @type {(place: Place) => HTMLElement} */
export function drawPlace({ place, name, chips, colour }) {
  const parts = [html("b", {}, place), html("bdi", {}, name), html("span", {}, chips)];
  return html("li", { "data-rank": parseInt(place), "data-colour": colour }, ...parts);
}

/** @param {Felt} felt */
function drawRanking({ rounds_left, ranking, seats }) {
  if (!rounds_left) return [];
  const places = ranking.map(drawPlace);
  places[ranking.findIndex(({ name }) => name === seats.find((seat) => seat.me)?.name)]?.classList.add("me");
  return [html("strong", {}, rounds_left), html("ol", { "aria-label": "Stacks" }, ...places)];
}

/** @param {Felt} felt */
function drawBackers({ behind, tip }) {
  const more = behind.length > BACKERS_NAMED ? `and ${behind.length - BACKERS_NAMED} more` : behind.length ? "" : tip;
  const named = behind.slice(0, BACKERS_NAMED).map((bet) => drawBehind(bet, true));
  return more ? [...named, html("span", {}, more)] : named;
}

/** @param {Felt} felt */
export function drawMiddle({ podium, rules, result, motto }) {
  if (podium.length) {
    return html("ol", { class: "podium", "aria-label": "The podium" }, ...podium.map(drawPlace));
  }
  if (rules.length) {
    return html("div", { class: "rules" }, html("h2", {}, motto[0]), ...rules.map((text) => html("p", {}, text)));
  }
  if (result) {
    const { tone, why, amount, is_blackjack } = result;
    const kinds = `${tone} ${(why + amount).length > SHORT_RESULT ? "long" : ""} ${is_blackjack ? "blackjack" : ""}`;
    return html("p", { class: `result ${kinds}` }, html("span", {}, why), " ", html("b", {}, amount));
  }
  const arcs = motto.map((text, index) =>
    svg("text", {}, svg("textPath", { href: `#arc-${index + 1}`, startOffset: "50%" }, text)),
  );
  return svg("svg", { class: "motto", viewBox: "0 0 400 84", "aria-hidden": "true" }, ...arcs);
}
