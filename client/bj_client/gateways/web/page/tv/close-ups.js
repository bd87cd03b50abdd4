/** The two close-ups: a trick, and the dealer's draw. */

import { html, redraw, refill } from "../dom.js";
import { play } from "../sound.js";
import { drawCards, layCards, setTotal } from "./hands.js";
import { at, box, drawFigurine, drawPill, drawWho, enter, fitted, grid, offset, POP } from "./parts.js";

/** @import { Draw, Hand, Party, Trick } from "../types.js" */
/** @import { Box } from "./parts.js" */

const [BY, ON] = [box(40, 224, 520, 430), box(720, 224, 520, 430)];
const PARTYS_CARDS = box(20, 84, 480, 220);
const TRAVEL_MS = 700;
const HER_CARDS = box(190, 212, 760, 230);
const HER_TOTAL = box(970, 257, 150, 140);
const RANKS = box(24, 456, 1232, 50);
const HOPES = box(24, 520, 1232, 152);

/** @type {(stage: HTMLElement) => (scene: Trick, before: Trick | null) => void} */
export const trick = (stage) => ({ number, kind, by, on }, before) => {
  const [giver, taker] = [drawParty(by, BY), drawParty(on, ON)];
  const arrow = fitted(110, 150, html("b", {}, kind === "swap" ? "⇄" : "→"));
  const label = fitted(40, 150, html("b", {}, kind.toUpperCase()));
  const signs = [arrow, label].map((sign, row) =>
    at(box(560, 330 + 110 * row, 160, 110), html("p", { class: "caption" }, sign)),
  );
  refill(stage, ...signs, giver, taker);
  if (before?.number !== number) {
    enter(giver, offset(-300, 0, 0));
    enter(taker, offset(300, 0, 0));
    play("swish");
  }
  if (!on.after || !on.before) return;
  const [given, taken] = [giver, taker].map((party) => [...party.querySelectorAll(".card")]);
  /** @type {(cards: Element[], way: number) => void} */
  const travel = (cards, way) => cards.forEach((card) => enter(card, offset(way * (BY.x - ON.x), 0), TRAVEL_MS));
  if (kind === "undo") {
    const aside = drawCards(on.before.cards.slice(-1), box(BY.x + BY.width - 140, BY.y + 20, 120, 168));
    stage.append(aside);
    travel([aside], -1);
  } else {
    travel(given, -1);
    travel(kind === "swap" ? taken : taken.slice(-1), 1);
  }
  play("card", TRAVEL_MS / 2000);
};

/** @param {Hand} hand */
const worth = ({ total, note, tone }) => (tone === "win" ? note : tone ? `${total} ${note}` : total);

/** @type {(party: Party, where: Box) => HTMLElement} */
function drawParty(party, where) {
  const { before, after } = party;
  const element = at(where, html("div", { class: "party", "data-colour": party.colour, "data-name": party.name }));
  if (!before) {
    element.append(drawFigurine(party, box(20, 60, where.width - 40, 300)));
    return element;
  }
  const words = after ? [html("s", {}, worth(before)), ` → ${worth(after)}`] : [worth(before)];
  const change = fitted(64, where.width - 30, html("span", {}, ...words));
  element.append(
    at(box(16, 8, where.width - 32, 68), html("div", { class: "who" }, ...drawWho(party, 48, where.width - 32))),
    drawCards((after ?? before).cards, PARTYS_CARDS),
    at(box(0, 316, where.width, 104), html("p", { class: "caption change" }, after ? enter(change, POP) : change)),
  );
  return element;
}

/** @type {(stage: HTMLElement) => (scene: Draw, before: Draw | null) => void} */
export function draw(stage) {
  const [cards, total, ranks, hopes] = [html("div", { class: "dealer" }), html("div"), html("ol"), html("div")];
  ranks.className = "ranks";
  stage.append(cards, total, at(RANKS, ranks), hopes);
  return ({ dealer, busting, hopes: waiting }, before) => {
    layCards(cards, busting.length ? [...dealer.cards, null] : dealer.cards, HER_CARDS, 1.06);
    setTotal(total, dealer, HER_TOTAL);
    if (busting.length) {
      const drawRank = (/** @type {string} */ rank) =>
        html("li", { class: busting.includes(rank) && "busts" }, rank.replace("T", "10"));
      refill(ranks, ...[..."A23456789TJQK"].map(drawRank));
    }
    const places = grid(waiting.length, Math.min(waiting.length, 4), HOPES, [302, 56], 6);
    redraw(hopes, waiting, () =>
      waiting.map((hope, index) => {
        const pill = drawPill(hope, places[index], hope.total);
        pill.classList.toggle("safe", !hope.is_saved);
        return pill;
      }),
    );
    if (dealer.cards.length !== before?.dealer.cards.length || busting.length !== before.busting.length) {
      play(busting.length ? "drum" : "card");
    }
  };
}
