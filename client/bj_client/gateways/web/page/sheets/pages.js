/** A page's blocks: prose, terms, a grid of figures, a graph, a link and its QR code. */

import { drawChart } from "./chart.js";
import { drawButton } from "./commands.js";
import { button, html } from "../dom.js";
import { drawCode, drawGraph, drawSeries } from "./graphs.js";
import { drawHands } from "./hands.js";

/** @import { Block, Copyable, Grid, Headline } from "../types.js" */

/** @param {Block} block */
export function drawBlock(block) {
  if (block.type === "Series") return drawSeries(block);
  if (block.type === "Graph") return drawGraph(block);
  if (block.type === "Chart") return drawChart(block);
  if (block.type === "Headline") return drawHeadline(block);
  if (block.type === "Hands") return drawHands(block);
  if (block.type === "Code") return drawCode(block);
  if (block.type === "Copyable") return drawCopyable(block);
  if (block.type === "Grid") return section("grid", block, drawGrid(block));
  if (block.type === "Commands") {
    return section("", block, html("nav", { class: "menu" }, ...block.entries.map(drawButton)));
  }
  if (block.type === "Terms") {
    const entries = block.entries.flatMap(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]);
    return section("terms", block, html("dl", {}, ...entries));
  }
  const parts = block.paragraphs.map((text) => html(block.bulleted ? "li" : "p", {}, text));
  return section("prose", block, ...(block.bulleted ? [html("ul", {}, ...parts)] : parts));
}

/** @type {(kind: string, block: {title: string, folded?: boolean}, ...content: Node[]) => HTMLElement} */
function section(kind, { title, folded }, ...content) {
  if (folded) return html("details", { class: `fold ${kind}` }, html("summary", {}, title), ...content);
  return html("section", { class: kind }, title ? html("h3", {}, title) : null, ...content);
}

/** @param {Headline} headline */
const drawHeadline = ({ text, detail }) =>
  html("section", { class: "headline" }, html("h3", {}, text), html("p", {}, detail));

/** @param {Copyable} block */
function drawCopyable({ title, text }) {
  // A link may have to be read out, so it wraps. Only some browsers fit the rows to the text.
  const rows = Math.max(2, text.split("\n").length);
  const field = html("textarea", { readonly: true, "aria-label": title || "Link", rows });
  field.value = text;
  const copy = button("Copy", () => {
    field.select();
    // The newer way is not there on plain http.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  return html("section", { class: "copyable" }, title ? html("h3", {}, title) : null, field, copy);
}

/** @param {Grid} grid */
function drawGrid({ columns, rows }) {
  const head = html("tr", {}, html("td"), ...columns.map((name) => html("th", { scope: "col" }, name)));
  const body = rows.map(({ name, cells: [net, ...rest], net: amount, mine, colour }) =>
    html(
      "tr",
      { class: mine && "mine" },
      html("th", { scope: "row", "data-colour": colour || false }, name),
      html("td", { class: amount > 0 ? "win" : amount < 0 && "lose" }, net),
      ...rest.map((cell) => html("td", {}, cell)),
    ),
  );
  return html("div", { tabindex: 0 }, html("table", {}, html("thead", {}, head), html("tbody", {}, ...body)));
}
