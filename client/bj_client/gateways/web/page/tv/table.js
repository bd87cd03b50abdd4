/** The table: the dealer's hand, and a tile for each seat with its bet, its cards or its result. */

import { html, redraw, refill } from "../dom.js";
import { play } from "../sound.js";
import { FLIGHT_MS, layCards, setTotal } from "./hands.js";
import {
  at, box, drawAnimal, drawWho, enter, fitted, FLOOR, grid, offset, POP, sized, TURN_OVER, wrapped,
} from "./parts.js";

/** @import { Hand, Tile, Tiles } from "../types.js" */
/** @import { Box } from "./parts.js" */

const DEALER = box(680, 12, 400, 112);
const PAYOFF = box(200, 136, 880, 56);
/** A lower tile has its figures beside its cards, and not under them. */
const ROOMY_HEIGHT = 200;
const MOST_SOUNDS = 10;

/** @type {(stage: HTMLElement) => (scene: Tiles, before: Tiles | null) => void} */
export function table(stage) {
  const [dealer, payoff] = [html("div", { class: "dealer" }), html("div", { class: "payoff" })];
  const seats = html("div", { id: "seats" });
  stage.append(at(DEALER, dealer), payoff, seats);
  return (scene, before) => {
    const count = scene.tiles.length;
    const places = grid(count, count === 5 || count === 6 ? 3 : Math.min(count, 4), FLOOR, [480, 330], 14);
    const isSameTable = redrawSeats(seats, scene, places);
    const isLive = Boolean(before);
    const dealt = setHands(dealer, scene.dealer.cards.length ? [scene.dealer] : [], DEALER, isLive);
    scene.tiles.forEach((tile, index) => {
      const old = isSameTable ? before?.tiles[index] : undefined;
      if (tile !== old) dealt.push(...setTile(seats.children[index], tile, places[index], Boolean(scene.deal), isLive));
    });
    redraw(payoff, scene.payoff, () => scene.payoff.map(drawPayoff));
    const heard = dealt.filter((_, index) => index % Math.ceil(dealt.length / MOST_SOUNDS) === 0);
    for (const delay of heard) play("card", delay / 1000);
    if (scene.payoff.length && !before?.payoff.length) play(scene.dealer.tone === "lose" ? "win" : "chips");
  };
}

/** Returns whether the seats could be kept. @type {(seats: HTMLElement, scene: Tiles, places: Box[]) => boolean} */
function redrawSeats(seats, { deal, tiles }, places) {
  const first = seats.firstElementChild;
  redraw(seats, [deal, tiles.map(({ name, colour }) => [name, colour])], () =>
    tiles.map((tile, index) => {
      const { width, height } = places[index];
      const head = height < ROOMY_HEIGHT ? 32 : height / 5.4;
      const who = html("div", { class: "who" }, ...drawWho(tile, Math.floor(0.74 * head), width - 16));
      const attributes = { role: "group", "aria-label": tile.name, "data-name": tile.name, "data-colour": tile.colour };
      const parts = [at(box(8, 0, width - 16, head), who), html("div"), html("div", { class: "figures" })];
      return at(places[index], html("div", attributes, ...parts));
    }),
  );
  return first === seats.firstElementChild;
}

/**
 * Returns when each new card lands.
 * @type {(seat: Element, tile: Tile, place: Box, hasCards: boolean, isLive: boolean) => number[]}
 */
function setTile(seat, tile, { x, y, width, height }, hasCards, isLive) {
  const [, middle, figures] = /** @type {HTMLElement[]} */ ([...seat.children]);
  const isCompact = height < ROOMY_HEIGHT;
  const [head, foot] = isCompact ? [32, 0] : [height / 5.4 + 2, height * 0.3];
  const inner = box(8, head, width - (isCompact ? 118 : 16), height - head - (foot || 6));
  const outer = isCompact ? box(width - 108, head - 2, 104, height - head) : box(12, height - foot, width - 24, foot);
  seat.className = `at seat ${tile.state} ${isCompact ? "compact" : ""}`;
  const figure = hasCards ? tile.figure : "";
  redraw(at(outer, figures), [figure, tile.chips, tile.note, tile.trick], () => {
    const [size, room] = isCompact ? [22, 102] : [foot / 2.3, outer.width / 2 - 4];
    const words = [tile.note, tile.trick].filter(Boolean).join(" ");
    const aside = html("span", { class: "aside" }, tile.note, tile.trick && html("i", { class: "trick" }, tile.trick));
    return [
      Boolean(figure) && fitted(size, room - 16, html("b", { class: `figure ${tile.tone}` }, figure)),
      fitted(0.82 * size, figure ? room : outer.width, html("span", { class: "chips-left" }, tile.chips)),
      Boolean(words) && fitted(0.76 * size, outer.width - (tile.trick ? 24 : 0), aside),
    ];
  });
  at(inner, middle);
  if (hasCards) return setHands(middle, tile.hands, { ...inner, x: x + inner.x, y: y + inner.y }, isLive);
  redraw(middle, [tile.figure, tile.state], () => [enter(drawWager(tile, inner), isLive ? TURN_OVER : {}, 500)]);
  return [];
}

/** @type {(tile: Tile, room: Box) => HTMLElement} */
function drawWager({ figure, state }, room) {
  const width = Math.min(room.width, 1.9 * room.height);
  const [kind, word, sign] = figure ? ["", "bets", figure] : state === "sealed" ? [state, "", "?"] : ["open", "", "…"];
  const parts = [
    sized(room.height / 4.5, html("small", {}, word)),
    fitted(room.height / 1.7, width - 12, html("b", {}, sign)),
  ];
  return at(box((room.width - width) / 2, 0, width, room.height), html("div", { class: `wager ${kind}` }, ...parts));
}

/**
 * `where` is the holder's place on the stage, from which the way to the dealer is known.
 * @type {(holder: HTMLElement, hands: Hand[], where: Box, isLive: boolean) => number[]}
 */
function setHands(holder, hands, where, isLive) {
  if (holder.children.length !== hands.length) {
    refill(holder, ...hands.map(() => html("div", { class: "hand", role: "img" }, html("div"), html("div"))));
  }
  const [width, { height }] = [where.width / hands.length, where];
  return hands.flatMap((hand, index) => {
    const element = at(box(index * width, 0, width, height), /** @type {HTMLElement} */ (holder.children[index]));
    const [row, badge] = /** @type {HTMLElement[]} */ ([...element.children]);
    const side = Math.min(0.82 * height, 0.3 * width);
    const [cards, total] = hands.length === 1
      ? [box(0, 0, width - side - 6, height), box(width - side, (height - side) / 2, side, side)]
      : [box(2, 0, width - 4, height - 16), box(width / 2 - 20, height - 26, 40, 26)];
    element.setAttribute("aria-label", [hand.said, hand.total, hand.note].filter(Boolean).join(", "));
    setTotal(badge, hand, total);
    const added = layCards(row, hand.cards, cards, ...(holder.matches(".dealer") ? [1.06, 1] : []));
    return (isLive ? added : []).map((card, nth) => {
      const delay = hand.delays[hand.cards.length - added.length + nth] ?? 0;
      enter(card, offset(100 - where.x - index * width, 130 - where.y, 0), FLIGHT_MS, delay);
      return delay;
    });
  });
}

/** @type {(payoff: [string, number, string], index: number) => HTMLElement} */
function drawPayoff([words, colour, tone], index) {
  const where = grid(2, 2, PAYOFF, [410, 56], 12)[index];
  const animal = colour > 0 && drawAnimal({ name: words, colour }, 34);
  const parts = [animal, wrapped(34, 23, where.width - (animal ? 70 : 26), html("span", {}, words))];
  const pill = at({ ...where, x: where.x - 24 }, html("p", { class: `pill ${tone}` }, ...parts));
  pill.dataset.colour = String(colour);
  return enter(pill, POP, 300, 200 * index);
}
