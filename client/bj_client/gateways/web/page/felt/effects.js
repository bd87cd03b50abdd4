/** What moves over the felt and sounds: chips being paid, reactions, and the moments. Nothing waits for these. */

import { byId, html } from "../dom.js";
import { play } from "../sound.js";
import { stillness } from "./hand.js";
import { drawChip } from "./seat.js";

/** @import { Felt, Message } from "../types.js" */
/** @typedef {Extract<Message, {type: "moment"}>} Moment */

const SLIDE_MS = 550;
const RISE_MS = 2200;
const CALL_MS = 2000;
/** By then a card that came with a moment is on its way. */
const SET_OFF_MS = 300;
const MOST_CALLS = 3;
const MOST_SOUNDS = 10;
/** @type {Moment[]} */
const calls = [];

/** @param {string} name */
const seatOf = (name) =>
  [...byId("table").querySelectorAll(".seat, .friend")].find((seat) => seat.getAttribute("data-name") === name);

/** @param {Element | null | undefined} element */
function centreOf(element) {
  const { x, y, width, height } = (element ?? byId("table")).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** @type {(x: number, y: number, more?: string) => string} */
const at = (x, y, more = "") => `translate(${x}px, ${y}px) translate(-50%, -50%) ${more}`;

/** @type {(piece: HTMLElement, frames: PropertyIndexedKeyframes, timing: KeyframeAnimationOptions) => void} */
function fly(piece, frames, timing) {
  byId("effects").append(piece);
  piece.animate(frames, { fill: "both", easing: "ease-out", ...timing }).onfinish = () => piece.remove();
}

/** @param {Felt} felt */
const handsOf = ({ dealer, seats }) => [dealer, ...seats.flatMap(({ hands }) => hands)];

/** @param {Felt} felt */
const hasPodium = (felt) => felt.podium.length > 0 || felt.has_awards;

/** Show and sound what has changed on the felt. @param {Felt} before @param {Felt} now */
export function playOut(before, now) {
  if (document.hidden) return;
  const was = new Map(before.seats.map((seat) => [seat.name, seat]));
  const settled = now.seats.filter((seat) => seat.paid.length && was.get(seat.name)?.paid.length === 0);
  const cards = (/** @type {Felt} */ felt) => handsOf(felt).flatMap((hand) => hand.cards.filter(Boolean)).length;
  const delays = handsOf(now).flatMap((hand) => hand.delays);
  if (delays.length ? now.deal !== before.deal || !cards(before) : cards(now) > cards(before)) {
    const heard = delays.filter((_, index) => index % Math.ceil(delays.length / MOST_SOUNDS) === 0);
    for (const delay of delays.length ? heard : [0]) play("card", delay / 1000);
  }
  const isRaised = now.seats.some(({ name, stake }) => Number(stake) > Number(was.get(name)?.stake));
  if (settled.length || isRaised) play("chips");
  if (now.result && now.result.amount !== before.result?.amount) {
    if (now.result.tone) play(now.result.tone === "win" ? "win" : "loss", 0.15);
    if (now.result.is_blackjack) burst(byId("table").querySelector(".result"));
  }
  if (hasPodium(now) && !hasPodium(before)) {
    play("fanfare");
    byId("table").querySelectorAll(".podium li:nth-child(-n + 3), .board li:first-child").forEach(burst);
  }
  const paid = settled.filter(({ name }) => seatOf(name)?.matches(".seat"));
  if (stillness.matches || !paid.length) return;
  // Every place is measured before any chip is added, so that the page is laid out once.
  const dealer = centreOf(byId("table").querySelector(".dealer"));
  const ends = paid.map(({ name }) => centreOf(seatOf(name)?.querySelector(".base")));
  paid.forEach(({ paid: chips, won }, index) => {
    const [[x, y], [toX, toY]] = won ? [dealer, ends[index]] : [ends[index], dealer];
    const frames = { transform: [at(x, y), at(toX, toY), at(toX, toY)], opacity: [1, 1, 0], offset: [0, 0.8, 1] };
    // She takes the stakes first, and then pays.
    const pile = html("span", { class: "pile" }, ...chips.map(drawChip));
    pile.style.opacity = "0";
    fly(pile, frames, { duration: SLIDE_MS * 1.3, delay: won ? SLIDE_MS / 2 : 0, fill: "forwards" });
  });
}

/** @param {Element | null | undefined} element */
function burst(element) {
  if (stillness.matches || !element) return;
  const [[x, y], reach] = [centreOf(element), Math.min(innerWidth, innerHeight) / 3];
  for (let index = 0; index < 14; index++) {
    const [angle, far] = [index * 0.45, reach * (0.5 + Math.random() / 2)];
    const [toX, toY] = [x + far * Math.cos(angle), y + far * Math.sin(angle)];
    const transform = [at(x, y), at(toX, toY, "rotate(300deg)"), at(toX, toY + reach / 3, "rotate(500deg)")];
    fly(html("i", { "data-colour": 1 + (index % 10) }), { transform, opacity: [1, 1, 0] }, { duration: 1200 });
  }
}

/** @param {Moment} moment */
export function show(moment) {
  if (document.hidden) return;
  if (moment.kind === "reaction") rise(moment);
  else if (calls.length < MOST_CALLS && calls.push(moment) === 1) callNext();
}

/** A watcher has no seat, so theirs rises from the table's edge, with their name. @param {Moment} reaction */
function rise({ names: [name], colour, words }) {
  const seat = seatOf(name);
  const piece = html("span", { class: "reaction", "data-colour": colour }, words, !seat && html("bdi", {}, name));
  const cloth = (byId("table").querySelector(".cloth") ?? byId("table")).getBoundingClientRect();
  const from = seat?.querySelector(".base") ?? seat;
  const [middle, y] = from ? centreOf(from) : [cloth.x + cloth.width / 7, cloth.bottom - 50];
  const [x, lift] = [middle + 30 * (Math.random() - 0.5), innerHeight / 9];
  const path = [at(x, y, "scale(.4)"), at(x, y - lift / 3, "scale(1.15)"), at(x, y - 0.9 * lift), at(x, y - lift)];
  const transform = stillness.matches ? path.map(() => at(x, y - lift / 3)) : path;
  fly(piece, { transform, opacity: [1, 1, 1, 0], offset: [0, 0.12, 0.8, 1] }, { duration: RISE_MS, easing: "linear" });
}

async function cardsLanded() {
  await new Promise((go) => setTimeout(go, SET_OFF_MS));
  const flights = [...byId("table").querySelectorAll(".card")].flatMap((card) => card.getAnimations());
  await Promise.allSettled(flights.map((flight) => flight.finished));
}

/** Moments that come together are called one after another, and none before its card has landed. */
async function callNext() {
  const [moment] = calls;
  byId("callout").replaceChildren();
  if (!moment) return;
  if (moment.kind !== "all_in") await cardsLanded();
  byId("callout").append(html("b", { class: moment.kind, "data-colour": moment.colour }, moment.words));
  if (!["bust", "all_in", "trick"].includes(moment.kind)) burst(seatOf(moment.names[0]));
  setTimeout(() => {
    calls.shift();
    callNext();
  }, CALL_MS);
}
