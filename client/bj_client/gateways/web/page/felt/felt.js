/** The felt: the dealer, the player's own seat, the friends around it or in a strip, and what stands in the middle. */

import { drawCard } from "./cards.js";
import { button, html, redraw, setText, svg } from "../dom.js";
import { HandView } from "./hand.js";
import { drawAnimal, drawBehind, FriendView, SeatView } from "./seat.js";
import { sendLine } from "../visit/socket.js";

/** @import { Felt, Place } from "../types.js" */

/** A result of more characters than this is set smaller. */
const SHORT_RESULT = 40;
/** With more friends than this, they are a strip with no cards. */
const WITH_CARDS = { cramped: 0, onPhone: 3, withRoom: 6 };
const MOST_ACROSS = 8;
const hasRoom = matchMedia("(min-width: 700px) and (min-height: 600px)");
const isCramped = matchMedia("(max-width: 639px) and (max-height: 359px)");

export class FeltView {
  /** @type {Map<string, SeatView | FriendView>} */
  #seats = new Map();
  /** @type {Felt | null} */
  #felt = null;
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
    for (const size of [hasRoom, isCramped]) {
      size.addEventListener("change", () => this.#felt && this.update(this.#felt, false));
    }
  }

  /** @param {Felt} felt @param {boolean} dealing Whether new cards fly in, or were there already. */
  update(felt, dealing) {
    this.#felt = felt;
    const isNotice = felt.rules.length + felt.podium.length > 0;
    this.#cloth.classList.toggle("notice", isNotice);
    this.#cloth.classList.toggle("with-board", felt.board.length > 0);
    this.#shoe.hidden = isNotice;
    setText(this.#count, String(felt.shoe ?? ""));
    setText(this.#shoeNote, felt.shoe_note);
    const seated = this.#arrange(felt);
    const shoe = dealing ? this.#shoe : null;
    this.#dealer.update(felt.dealer, shoe);
    felt.seats.forEach((seat, index) => seated[index].update(seat, shoe));
    redraw(this.#behind, [felt.behind, felt.tip, felt.again], () => drawBackers(felt));
    redraw(this.#ranking, [felt.rounds_left, felt.ranking], () => drawRanking(felt));
    const middle = [felt.podium, felt.rules, felt.board, felt.result, felt.motto];
    redraw(this.#middle, middle, () => [drawMiddle(felt)]);
  }

  /** @param {Felt} felt */
  #arrange({ seats }) {
    const size = hasRoom.matches ? "withRoom" : isCramped.matches ? "cramped" : "onPhone";
    const isStrip = seats.length - 1 > WITH_CARDS[size];
    const views = seats.map(({ name, side }) => {
      const [View, view] = [isStrip && side !== "foot" ? FriendView : SeatView, this.#seats.get(name)];
      return view instanceof View ? view : new View();
    });
    this.#seats = new Map(seats.map(({ name }, index) => [name, views[index]]));
    const order = [isStrip, seats.map(({ name, side, place }) => [name, side, place])];
    /** @param {boolean} atFoot */
    const place = (atFoot) => seats.flatMap(({ side, place }, index) => {
      Object.assign(views[index].element.dataset, { side, place });
      return (side === "foot") === atFoot ? [views[index].element] : [];
    });
    redraw(this.#own, order, () => place(true));
    redraw(this.#others, order, () => place(false));
    const friends = this.#others.children.length;
    this.#cloth.classList.toggle("strip", isStrip);
    this.#cloth.dataset.rows = String(isStrip ? 0 : Math.ceil(friends / 3));
    this.#others.style.setProperty("--across", String(Math.ceil(friends / Math.ceil(friends / MOST_ACROSS))));
    return views;
  }
}

/** @type {(place: Place) => HTMLElement} */
function drawPlace({ place, name, chips, colour, note }) {
  const parts = [html("b", {}, place), drawAnimal(), html("bdi", {}, name), html("span", {}, chips)];
  if (note) parts.push(html("small", {}, note));
  return html("li", { "data-rank": parseInt(place), "data-colour": colour }, ...parts);
}

/** @param {Felt} felt */
function drawRanking({ rounds_left, ranking, seats }) {
  if (!rounds_left) return [];
  const places = ranking.map(drawPlace);
  places[ranking.findIndex(({ name }) => name === seats.find((seat) => seat.me)?.name)]?.classList.add("me");
  const attributes = { "aria-label": "Stacks", class: places.length > MOST_ACROSS && "long" };
  return [html("strong", {}, rounds_left), html("ol", attributes, ...places)];
}

/** @param {Felt} felt */
function drawBackers({ behind, tip, again }) {
  if (again) return [button(again, () => sendLine("/back again"))];
  const named = behind.map((bet) => drawBehind(bet, true));
  return tip ? [...named, html("span", {}, tip)] : named;
}

/** @param {Felt} felt */
function drawMiddle({ podium, rules, board, has_awards: hasAwards, result, motto }) {
  if (podium.length) {
    const kinds = podium.length > MOST_ACROSS ? "podium long" : "podium";
    return html("ol", { class: kinds, "aria-label": "The podium" }, ...podium.map(drawPlace));
  }
  if (rules.length) {
    const kinds = `board ${hasAwards ? "awards" : ""} ${board.length > MOST_ACROSS ? "long" : ""}`;
    const list = board.length > 0 && html("ol", { class: kinds }, ...board.map(drawPlace));
    return html("div", { class: "rules" }, ...rules.map((text) => html("p", {}, text)), list);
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
