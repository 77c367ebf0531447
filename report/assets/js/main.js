// Starts a report's page.

import { Explorer } from "./explorer.js";
import { enlivenFigures } from "./page-figure.js";
import { enlivenTable } from "./page-table.js";

/** @returns {Explorer | undefined} */
function startExplorer() {
  const data = document.getElementById("samples")?.textContent;
  if (!data) return undefined;
  const explorer = new Explorer(JSON.parse(data));
  document.getElementById("explorer")?.append(explorer.element);
  explorer.draw();
  return explorer;
}

const explorer = startExplorer();
for (const [i, holder] of document.querySelectorAll("div.table").entries()) {
  if (holder instanceof HTMLElement) enlivenTable(holder, `table ${i}`, explorer);
}
for (const [i, holder] of document.querySelectorAll("div.figures").entries()) {
  if (holder instanceof HTMLElement) enlivenFigures(holder, `figures ${i}`);
}
