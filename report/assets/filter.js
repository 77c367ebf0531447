// Gives each long table that the page holds whole a box that filters its rows.

for (const table of document.querySelectorAll(".scroll > table:not(#table)")) {
  const rows = [...table.rows].slice(1);
  if (rows.length <= 12) continue;
  const box = Object.assign(document.createElement("input"), { type: "search", placeholder: "Filter the rows", className: "filter", ariaLabel: "Filter the rows" });
  box.oninput = () => {
    const terms = box.value.toLowerCase().split(/\s+/);
    for (const row of rows) row.hidden = !terms.every((term) => [...row.cells].some((cell) => cell.textContent.toLowerCase().includes(term)));
  };
  table.parentElement.before(box);
}
