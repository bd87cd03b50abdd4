/** A page's pictures: one player's chips as a filled chart, several players' as lines, and a QR code. */

import { html, svg } from "../dom.js";

/** @import { Code, Graph, Series } from "../types.js" */

// So that no line needs its colour.
const DASHES = ["none", "9 4", "2 4", "12 3 2 3", "5 5", "18 4", "2 3 2 9"];

/** @param {Series} series */
export function drawSeries(series) {
  const { amounts } = series;
  const [[heights], last] = [heightsOf([amounts]), amounts.length - 1];
  const parts = [
    svg("polygon", { points: `0,100 ${points(heights)} ${last},100` }),
    svg("line", { x1: 0, x2: last, y1: heights[0], y2: heights[0] }),
    svg("polyline", { points: points(heights) }),
  ];
  return drawFigure(series, last, [svg("g", { class: amounts[last] < amounts[0] ? "lose" : "win" }, ...parts)]);
}

/** @param {Graph} graph */
export function drawGraph(graph) {
  const lines = heightsOf(graph.lines.map(([, amounts]) => amounts));
  /** @type {(index: number, points: string) => SVGElement} */
  const drawLine = (index, points) =>
    svg("polyline", { "data-colour": graph.colours[index], "stroke-dasharray": DASHES[index % DASHES.length], points });
  const names = graph.lines.map(([name], index) =>
    html("span", {}, svg("svg", {}, drawLine(index, "0,5 30,5")), html("bdi", {}, name)),
  );
  const drawn = lines.map((heights, index) => drawLine(index, points(heights)));
  const figure = drawFigure(graph, lines[0].length - 1, drawn.reverse());
  figure.append(html("p", { class: "legend" }, ...names));
  return figure;
}

/** Each amount's distance from the top, out of 100, all on one scale. @param {number[][]} lines */
function heightsOf(lines) {
  const [least, most] = [Math.min(...lines.flat()), Math.max(...lines.flat())];
  return lines.map((amounts) => amounts.map((amount) => 100 - (100 * (amount - least)) / (most - least || 1)));
}

/** @param {number[]} heights */
const points = (heights) => heights.map((y, x) => `${x},${y.toFixed(1)}`).join(" ");

/** @type {(block: Series | Graph, last: number, parts: SVGElement[]) => HTMLElement} */
function drawFigure({ low, high, span, summary }, last, parts) {
  return html(
    "figure",
    { class: "series", role: "img", "aria-label": summary },
    html("div", {}, html("span", {}, high), html("span", {}, low)),
    svg("svg", { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none" }, ...parts),
    html("figcaption", {}, span),
  );
}

/** @param {Code} code */
export function drawCode({ modules }) {
  const squares = modules.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const box = `-2 -2 ${modules.length + 4} ${modules.length + 4}`;
  const attributes = { class: "code", viewBox: box, role: "img", "aria-label": "The link as a QR code" };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}
