/** The stage: the scene in its middle, and the headline, clock, code, chat and reactions around that. */

import { byId, html, refill, setText } from "../dom.js";
import { drawCode } from "../sheets/graphs.js";
import { draw, trick } from "./close-ups.js";
import { say, setMood } from "./dealer.js";
import { enter, fitted, hasEmoji, POP, wrapped } from "./parts.js";
import { opening, waitingRoom } from "./rooms.js";
import { podium, scores } from "./scores.js";
import { table } from "./table.js";

/** @import { Clock, Invitation, Message, Picture } from "../types.js" */
/** @typedef {Extract<Message, {type: "moment"}>} Moment */
/** @typedef {Picture["scene"]} Scene */

/** @type {Record<Scene["type"], (stage: HTMLElement) => (scene: any, before: any) => void>} */
const SCENES = { waiting: waitingRoom, opening, tiles: table, trick, draw, scores, podium };
/** An unusual headline's size on one line and on two, and its room. @type {Record<string, number[]>} */
const HEADLINES = { waiting: [68, 33, 620], opening: [60, 33, 780], podium: [60, 33, 860], draw: [60, 46, 860] };
const CALL_MS = 1600;
const MOST_CALLS = 3;
const REACTION_MS = 3000;
const MOST_REACTIONS = 6;
const TALK_MS = 30000;
const SHORT_TALK = 80;
const HURRY_SECONDS = 5;
/** A set's screen saver starts when its picture has been still for two minutes. */
const TURN_MS = 15000;

/** @type {{scene: Scene, update: (scene: Scene, before: Scene | null) => void} | null} */
let shown = null;
/** @type {Moment[]} */
let calls = [];
let [ticking, calling, talking, turned] = [0, 0, 0, 0];

/** @type {(picture: Picture, changes: Partial<Picture>) => void} */
export function drawPicture(picture, changes) {
  if (changes.scene) drawScene(picture.scene);
  if (changes.scene || "headline" in changes || "detail" in changes) drawHeading(picture);
  if ("corner" in changes) refill(byId("corner"), fitted(22, 168, html("span", {}, picture.corner)));
  if ("invitation" in changes) drawInvitation(picture.invitation);
  if ("clock" in changes) runClock(picture.clock);
  if ("mood" in changes) setMood(picture.mood);
  if ("says" in changes) say(picture.says);
  if ("talk" in changes) drawTalk(picture.talk);
}

/** @param {Scene} scene */
function drawScene(scene) {
  const before = shown?.scene.type === scene.type ? shown.scene : null;
  if (!shown || !before) {
    document.body.dataset.scene = scene.type;
    refill(byId("scene"));
    shown = { scene, update: SCENES[scene.type](byId("scene")) };
    calls = [];
    callNext();
  }
  shown.scene = scene;
  shown.update(scene, before);
  byId("table").classList.toggle("paid", scene.type === "tiles" && scene.payoff.length > 0);
}

/** @param {Picture} picture */
function drawHeading({ scene, headline, detail }) {
  const [size, small, width] = HEADLINES[scene.type] ?? [46, 33, 780];
  const title = wrapped(size, small, width, html("h1", {}, headline));
  refill(byId("heading"), title, fitted(26, width, html("p", {}, detail)));
}

/** @param {Invitation | null} invitation */
function drawInvitation(invitation) {
  if (!invitation) return refill(byId("invitation"));
  const parts = (invitation.link.match(/[^/#]*\/+|#?[^/#]+/g) ?? []).flatMap((part) => [part, html("wbr")]);
  refill(byId("invitation"), html("h2", {}, "Scan to play"), drawCode(invitation.code), html("p", {}, ...parts));
}

/** @param {Clock | null} clock */
function runClock(clock) {
  const endsAt = performance.now() + 1000 * (clock?.seconds ?? 0);
  const tick = () => {
    const left = Math.ceil((endsAt - performance.now()) / 1000);
    byId("seconds").hidden = !clock || left <= 0 || left > clock.whole;
    byId("seconds").classList.toggle("hurry", left <= HURRY_SECONDS);
    setText(byId("seconds"), String(left));
  };
  clearInterval(ticking);
  if (clock) ticking = setInterval(tick, 250);
  tick();
}

/** @param {Picture["talk"]} talk */
function drawTalk(talk) {
  const [[name, text], lane] = [talk ?? ["", ""], byId("talk")];
  const parts = name ? [html("bdi", {}, name), ": ", html("bdi", {}, text)] : [html("span", { class: "host" }, text)];
  refill(lane, ...(talk ? parts : []));
  lane.classList.toggle("long", (name + text).length > SHORT_TALK);
  clearTimeout(talking);
  talking = setTimeout(() => refill(lane), TALK_MS);
}

/** @param {Moment} moment */
export function showMoment(moment) {
  if (moment.kind === "reaction") return react(moment);
  const hasRoom = shown?.scene.type === "tiles" && !shown.scene.payoff.length;
  if (hasRoom && calls.length < MOST_CALLS && calls.push(moment) === 1) callNext();
}

function callNext() {
  const [moment] = calls;
  clearTimeout(calling);
  byId("table").classList.toggle("calling", Boolean(moment));
  if (!moment) return refill(byId("callout"));
  const words = fitted(38, 720, html("b", { class: moment.kind, "data-colour": moment.colour }, moment.words));
  refill(byId("callout"), enter(words, POP));
  calling = setTimeout(() => {
    calls.shift();
    callNext();
  }, CALL_MS);
}

/** @param {Moment} reaction */
function react({ names: [name], colour, words }) {
  const [lane, piece] = [byId("reactions"), html("span", { class: "reaction", "data-colour": colour }, words)];
  piece.append(html("bdi", {}, name));
  lane.prepend(enter(piece, POP));
  lane.children[MOST_REACTIONS]?.remove();
  setTimeout(() => piece.remove(), REACTION_MS);
}

function fitToScreen() {
  byId("table").style.setProperty("--scale", String(Math.min(innerWidth / 1280, innerHeight / 720)));
}

addEventListener("resize", fitToScreen);
fitToScreen();
document.body.classList.toggle("no-emoji", !hasEmoji());
setInterval(() => byId("rays").style.setProperty("--turn", `${++turned}deg`), TURN_MS);
