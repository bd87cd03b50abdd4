/** A page's blocks: prose, terms, a grid of figures, a graph, a link and its QR code. */

import { drawChart } from "./chart.js";
import { button, html, svg } from "../dom.js";
import { drawGraph, drawSeries } from "./graphs.js";
import { sendLine } from "../visit/socket.js";

/** @import { Block, Code, Grid, Copyable } from "../types.js" */

/** @param {Block} block */
export function drawBlock(block) {
  if (block.type === "Series") return drawSeries(block);
  if (block.type === "Graph") return drawGraph(block);
  if (block.type === "Chart") return drawChart(block);
  if (block.type === "Commands") {
    return html("nav", { class: "menu" }, ...block.entries.map(([label, line]) => button(label, () => sendLine(line))));
  }
  if (block.type === "Code") return drawCode(block);
  if (block.type === "Copyable") return drawCopyable(block);
  const title = block.title ? html("h3", {}, block.title) : null;
  if (block.type === "Grid") return html("section", { class: "grid" }, title, drawGrid(block));
  if (block.type === "Terms") {
    const entries = block.entries.flatMap(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]);
    return html("section", { class: "terms" }, title, html("dl", {}, ...entries));
  }
  const parts = block.paragraphs.map((text) => html(block.bulleted ? "li" : "p", {}, text));
  return html("section", { class: "prose" }, title, ...(block.bulleted ? [html("ul", {}, ...parts)] : parts));
}

/** @param {Copyable} block */
function drawCopyable({ title, text }) {
  const [rows, attributes] = [text.split("\n").length, { readonly: true, "aria-label": title || "Link" }];
  const field = rows > 1 ? html("textarea", { ...attributes, rows }) : html("input", attributes);
  field.value = text;
  const copy = button("Copy", () => {
    field.select();
    // The newer way is not there on plain http.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  return html("section", { class: "copyable" }, title ? html("h3", {}, title) : null, field, copy);
}

/** @param {Code} code */
function drawCode({ modules }) {
  const squares = modules.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const box = `-2 -2 ${modules.length + 4} ${modules.length + 4}`;
  const attributes = { class: "code", viewBox: box, role: "img", "aria-label": "The link as a QR code" };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}

/** @param {Grid} grid */
function drawGrid({ columns, rows }) {
  const head = html("tr", {}, html("td"), ...columns.map((name) => html("th", { scope: "col" }, name)));
  const body = rows.map(({ name, cells: [net, ...rest], net: amount, mine }) =>
    html(
      "tr",
      { class: mine && "mine" },
      html("th", { scope: "row" }, name),
      html("td", { class: amount > 0 ? "win" : amount < 0 && "lose" }, net),
      ...rest.map((cell) => html("td", {}, cell)),
    ),
  );
  return html("div", { tabindex: 0 }, html("table", {}, html("thead", {}, head), html("tbody", {}, ...body)));
}
