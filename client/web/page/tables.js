// Tables. What would not fit a phone as a column of its own goes under the name.

import { say } from "./game.js";
import { mark, name } from "./parts.js";
import { h } from "./preact.js";

/**
 * @import { Cell, Table } from "./description.js"
 * @import { Html } from "./parts.js"
 */

/** @param {Table} table */
export function table({ columns, rows }) {
  const has = (/** @type {number} */ column, /** @type {"name" | "bar"} */ kind) =>
    rows.some(({ cells }) => cells[column] !== "empty" && kind in cells[column]);
  const names = columns.findIndex((_, column) => has(column, "name"));
  const isUnderName = (/** @type {number} */ column) => names >= 0 && column > names && !columns[column].has_figures;
  const shown = columns.map((column, place) => ({ ...column, place })).filter(({ place }) => !isUnderName(place));
  const kind = (/** @type {typeof shown[0]} */ column) =>
    column.place === names ? "name" : column.has_figures ? "figure" : "";

  /** @param {Table["rows"][0]} row */
  const line = ({ cells, is_own }) => {
    const under = cells.filter((_, place) => isUnderName(place)).map((it) => h("small", {}, cell(it)));
    const isFree = under.length > 0 && cells[names] !== "empty" && cells[names]?.text?.text === "-";
    const you = is_own && h("span", { class: "unseen" }, ` (${say("page-you")})`);
    const boxes = shown.map((column) =>
      column.place === names
        ? h("th", { scope: "row", class: "name" }, !isFree && cell(cells[names]), you, under)
        : h("td", { class: kind(column) }, cell(cells[column.place])),
    );
    return h("tr", { class: is_own ? "own" : "" }, boxes);
  };
  const headings = shown.map((column) => h(column.heading ? "th" : "td", { class: kind(column) }, column.heading));
  const head = shown.some(({ heading }) => heading) && h("thead", {}, h("tr", {}, headings));
  return h("table", {}, head, h("tbody", {}, rows.map(line)));
}

/** @type {(cell: Cell) => Html} */
function cell(cell) {
  if (cell === "empty") return null;
  if (cell.text) return h("span", { class: cell.text.tone }, cell.text.text);
  if (cell.name) {
    const star = cell.name.has_won && h("span", { class: "notice", role: "img", "aria-label": say("page-won") }, " ★");
    const crown =
      cell.name.has_crown && h("span", { class: "notice", role: "img", "aria-label": say("page-crown") }, " ♛");
    return [name(cell.name.name), star, crown];
  }
  if (cell.rating) {
    const { rating, change } = cell.rating;
    return [rating, " ", h("small", { class: change < 0 ? "trouble" : "good" }, change < 0 ? change : `+${change}`)];
  }
  return cell.seat === undefined ? h("i", { class: "bar", style: { "--share": cell.bar } }) : mark(cell.seat);
}
