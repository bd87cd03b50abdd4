/** What the television shows: the table with all its seats alike, the way in, the scores, and the night's end. */

import { runClock } from "../dock/clock.js";
import { byId, html, redraw, setText } from "../dom.js";
import { playOut } from "../felt/effects.js";
import { drawMiddle, drawPlace } from "../felt/felt.js";
import { HandView } from "../felt/hand.js";
import { SeatView } from "../felt/seat.js";
import { drawCode, drawGraph } from "../sheets/graphs.js";
import { play } from "../sound.js";

/** @import { Felt, Invitation, Picture, Show } from "../types.js" */

/** The places are shown from the last to the first, this far apart, but all within the longer time. */
const PLACE_SECONDS = 0.6;
const PLACES_SECONDS = 4.2;

/** With more seats than this, each is low and wide. More places than this go in columns. */
const ROOMY = 8;
const MOST_SCORES = 16;

const dealer = new HandView();
/** @type {Map<string, SeatView>} */
let seats = new Map();
/** @type {Felt | null} */
let shown = null;

byId("dealer").append(dealer.element);

/** @type {(picture: Picture, changes: Partial<Picture>, isLive: boolean) => void} */
export function drawPicture(picture, changes, isLive) {
  const { felt, invitation, ranking, talk, show } = picture;
  byId("table").classList.toggle("empty", picture.is_empty);
  setText(byId("title"), picture.title);
  setText(byId("rounds"), felt?.rounds_left ?? "");
  setText(byId("status"), picture.status);
  if ("clock" in changes) runClock(picture.clock);
  if (changes.felt) drawFelt(changes.felt, isLive && !("title" in changes));
  if ("invitation" in changes) byId("invitation").replaceChildren(...(invitation ? drawInvitation(invitation) : []));
  redraw(byId("scores"), [picture.ranking_title, ranking], () => (ranking.length ? drawScores(picture) : []));
  byId("table").classList.toggle("many-scores", ranking.length > ROOMY);
  redraw(byId("talk"), talk, () =>
    talk.map(([name, text]) =>
      name ? html("li", {}, html("bdi", {}, name), ": ", html("bdi", {}, text)) : html("li", { class: "host" }, text),
    ),
  );
  byId("show").hidden = !show;
  redraw(byId("show"), show, () => (show ? drawShow(show) : []));
}

/** @param {Picture} picture */
function drawScores({ ranking_title, ranking }) {
  const more = ranking.length - MOST_SCORES;
  const title = html("h2", {}, ranking_title, more > 0 && html("small", {}, ` and ${more} more`));
  return [title, html("ol", {}, ...ranking.slice(0, MOST_SCORES).map(drawPlace))];
}

/** @type {(felt: Felt, dealing: boolean) => void} */
function drawFelt(felt, dealing) {
  const shoe = dealing ? byId("rounds") : null;
  seats = new Map(felt.seats.map(({ name }) => [name, seats.get(name) ?? new SeatView()]));
  redraw(byId("seats"), [...seats.keys()], () => [...seats.values()].map((view) => view.element));
  sizeAlike(felt);
  const isNotice = felt.podium.length + felt.rules.length > 0;
  byId("table").classList.toggle("notice", isNotice);
  byId("table").classList.toggle("over", felt.podium.length + felt.board.length > 0);
  redraw(byId("middle"), [felt.podium, felt.rules, felt.board], () => (isNotice ? [drawMiddle(felt)] : []));
  dealer.update(felt.dealer, shoe);
  for (const seat of felt.seats) seats.get(seat.name)?.update(seat, shoe);
  if (dealing && shown) playOut(shown, felt);
  shown = felt;
}

/** Every seat's words are as large as those of the seat that has the most. @param {Felt} felt */
function sizeAlike(felt) {
  const { style, classList, dataset } = byId("seats");
  const letters = Math.max(1, ...felt.seats.map(({ name }) => [...name].length));
  // Why a seat is not playing is set at half the size.
  const widths = felt.seats.map(({ chips, stake, note, tone }) =>
    chips.length + (stake.length || note.length / (tone === "dim" ? 2 : 1)),
  );
  const figures = Math.max(1, ...widths);
  style.setProperty("--letters", String(letters));
  style.setProperty("--figures", String(figures));
  classList.toggle("long-names", letters > 11);
  classList.toggle("long-figures", figures > 6);
  dataset.count = String(felt.seats.length);
  byId("table").classList.toggle("crowd", felt.seats.length > ROOMY);
  style.setProperty("--down", String(Math.ceil(felt.seats.length / 4)));
}

/** @param {Invitation} invitation */
function drawInvitation({ link, code }) {
  const parts = (link.match(/[^/#]*\/+|#?[^/#]+/g) ?? []).flatMap((part) => [part, html("wbr")]);
  return [html("h2", {}, "Scan to play"), drawCode(code), html("p", {}, ...parts)];
}

/** @param {Show} show */
function drawShow({ headline, places, moments, graph }) {
  const rows = places.map(drawPlace);
  const lead = html("header", {}, html("h2", {}, headline.text), html("p", {}, headline.detail));
  const feats = moments.map(([what, text]) => html("p", {}, html("b", {}, what), text));
  const story = html("div", { class: "story" }, graph && drawGraph(graph), ...feats);
  const confetti = html("div", { class: "confetti" }, ...Array.from({ length: 40 }, drawScrap));
  const inTurn = [...[...rows].reverse(), lead, story];
  const seconds = Math.min(PLACE_SECONDS, PLACES_SECONDS / rows.length);
  inTurn.forEach((part, index) => part.style.setProperty("--after", `${index * seconds}s`));
  confetti.style.setProperty("--after", `${rows.length * seconds}s`);
  play("fanfare", rows.length * seconds);
  const list = html("ol", { class: rows.length > ROOMY && "long" }, ...rows);
  list.style.setProperty("--down", String(Math.ceil(rows.length / 2)));
  return [confetti, lead, list, story];
}

function drawScrap() {
  const scrap = html("i");
  for (const name of ["--across", "--when"]) scrap.style.setProperty(name, Math.random().toFixed(2));
  return scrap;
}
