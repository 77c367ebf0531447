// Brings to life a table that the page holds as plain HTML.

import { textColumn } from "./column.js";
import { button, find, html } from "./dom.js";
import { DataTable } from "./table.js";

/** @import {Explorer} from "./explorer.js" */

/**
 * @param {HTMLElement} holder It has the table, and a template with the rows that were held back.
 * @param {string} id
 * @param {Explorer} [explorer] Rows that stand for its samples can choose them.
 */
export function enlivenTable(holder, id, explorer) {
  const table = find(holder, "table", HTMLTableElement);
  const later = find(holder, "template", HTMLTemplateElement).content.querySelectorAll("tr");
  const lines = [...table.tBodies[0].rows, ...later];
  const cells = lines.map((line) => [...line.cells].map((cell) => cell.textContent ?? ""));
  const columns = [...table.querySelectorAll("th")].map((heading, index) =>
    textColumn(heading.textContent ?? "", heading.classList.contains("number"), (row) => cells[row][index]),
  );
  const chooser = lines[0].dataset.samples ? explorer : undefined;
  const live = new DataTable({
    id,
    title: table.caption?.textContent ?? "",
    noun: "row",
    columns,
    rowCount: lines.length,
    selection: chooser?.selection,
    samplesOf: (row) => chooser?.samplesNamed(JSON.parse(lines[row].dataset.samples ?? "[]")) ?? [],
  });
  find(holder, ".scroll", HTMLElement).replaceWith(live.element);
  if (chooser) {
    const goTo = button("Go to the chart", () => chooser.reveal(), { class: "link" });
    live.element.append(html("p", { class: "hint" }, "Click a row to chart only it, or tick several. ", goTo));
  }
}
