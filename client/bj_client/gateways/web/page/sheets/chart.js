/** A strategy chart, with the cell of the player's hand marked. */

import { html } from "../dom.js";

/** @import { Cell, Chart } from "../types.js" */

/** @param {Chart} chart */
export function drawChart({ sheet: { blocks, legend, up_cards: ups }, spot }) {
  /** @type {(cell: Cell, marked: boolean) => HTMLElement} */
  const drawCell = ({ code, move, mark }, marked) => {
    const meaning = legend.find(({ cell }) => cell.code === code)?.text ?? code;
    const attributes = { "data-move": move, "data-mark": mark, "aria-current": marked && "true" };
    return html("td", { ...attributes, "aria-label": `${meaning} ${mark}`.trim() }, code, html("sup", {}, mark));
  };
  const tables = blocks.map(({ title, lines }, block) => {
    const head = html("tr", {}, html("td"), ...ups.map((up) => html("th", { scope: "col" }, up)));
    const rows = lines.map(({ label, cells }, line) => {
      const drawn = cells.map((cell, column) => drawCell(cell, spot?.join() === [block, line, column].join()));
      return html("tr", {}, html("th", { scope: "row" }, label), ...drawn);
    });
    return html("table", {}, html("caption", {}, title), head, ...rows);
  });
  if (spot) tables.unshift(...tables.splice(spot[0], 1));
  const meanings = legend.map(({ cell: { move, code }, text }) =>
    html("li", {}, html("b", { "data-move": move }, code), text),
  );
  return html("section", { class: "chart" }, ...tables, html("ul", {}, ...meanings));
}
