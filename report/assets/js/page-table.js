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
  const columns = [...table.querySelectorAll("th")].map((heading, index) =>
    textColumn(
      heading.textContent ?? "",
      heading.classList.contains("number"),
      (row) => lines[row].cells[index].textContent ?? "",
    ),
  );
  /** @type {string[][]} The ids in each group of samples that the rows stand for. */
  const groups = JSON.parse(holder.querySelector("script")?.textContent ?? "[]");
  const chooser = groups.length > 0 ? explorer : undefined;
  /** @param {number} row */
  const idsOf = (row) => (lines[row].dataset.groups?.match(/\d+/g) ?? []).flatMap((group) => groups[Number(group)]);
  const live = new DataTable({
    id,
    title: table.caption?.textContent ?? "",
    noun: "row",
    columns,
    rowCount: lines.length,
    selection: chooser?.selection,
    samplesOf: (row) => chooser?.samplesNamed(idsOf(row)) ?? [],
  });
  find(holder, ".scroll", HTMLElement).replaceWith(live.element);
  if (chooser) {
    const goTo = button("Go to the chart", () => chooser.reveal(), { class: "link" });
    live.element.append(html("p", { class: "hint" }, "Click a row to chart only it, or tick several. ", goTo));
  }
}
