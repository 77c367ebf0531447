// A table that can be filtered, sorted and saved, and whose rows can choose samples. It adds rows as the reader
// scrolls, so that it stays quick with any number.

import { savedColumns, sortedBy } from "./column.js";
import { button, html } from "./dom.js";
import { filterRows } from "./filter.js";
import { count } from "./format.js";
import { indices } from "./lists.js";
import { recall, remember } from "./memory.js";
import { onPrint } from "./print.js";
import { csvOf, saveButtons } from "./save.js";

/** @import {Column} from "./column.js" */
/** @import {Selection} from "./selection.js" */

const rowsAtOnce = 60;

/** A table of fewer rows is read at a glance, and gets no filter. */
const leastFiltered = 7;

/** The width of an A4 or Letter page within its margins, in pixels. */
const paperWidth = 700;

/** A printed table shrinks this far before its cells wrap. */
const leastZoom = 0.65;

/**
 * @typedef {object} TableOptions
 * @property {string} id It is unique in the page.
 * @property {string} title
 * @property {string} noun What one row is.
 * @property {Column[]} columns
 * @property {number} rowCount
 * @property {Selection} [selection]
 * @property {string} [tickName] What heads the boxes that choose. The default is "Show".
 * @property {(row: number) => number[]} [samplesOf] What a row chooses, if there is a selection.
 * @property {(rows: number[] | null) => void} [onFilter] It is told the rows of each filter, or null for none.
 */

export class DataTable {
  #options;
  #state;
  /** @type {number[]} The rows that pass the filter, in order. */
  #rows = [];
  #head = html("tr");
  #body = html("tbody");
  #status = html("span", { class: "count quiet", role: "status" });
  #input = html("input", { type: "search", autocomplete: "off", spellcheck: "false" });

  /** The box for the filter and the count of rows. Its owner may move it elsewhere. */
  filter = html("div", { class: "filter" });
  element = html("div", { class: "data-table" });

  /** @param {TableOptions} options */
  constructor(options) {
    this.#options = options;
    this.#state = recall(options.id, { filter: "", column: -1, direction: /** @type {1 | -1} */ (1) });
    const table = html("table", { "aria-label": options.title }, html("thead", {}, this.#head), this.#body);
    const scroller = html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": options.title }, table);
    const buttons = saveButtons(options.title, {
      name: () => options.title,
      element: this.element,
      csv: () => this.#csv(),
    });
    const heading = html("h3", {}, options.title);
    this.element.append(html("div", { class: "bar" }, heading, this.filter, buttons), scroller);
    if (options.rowCount >= leastFiltered) this.filter.append(html("label", {}, "Filter ", this.#input), this.#status);

    this.#input.value = this.#state.filter;
    this.#input.addEventListener("input", () => this.#onTyping());
    this.#body.addEventListener("click", (event) => this.#onClick(event));
    this.#body.addEventListener("keydown", (event) => this.#onKey(event));
    scroller.addEventListener("scroll", () => {
      if (scroller.scrollTop + 2 * scroller.clientHeight > scroller.scrollHeight) this.#addRows(rowsAtOnce);
    });
    options.selection?.onChange(() => this.#markChosen());
    onPrint((isPrinting) => this.#suitPaper(table, isPrinting));
    this.setColumns(options.columns);
  }

  /** @param {Column[]} columns These replace the others. The rows stay the same. */
  setColumns(columns) {
    this.#options.columns = columns;
    this.#input.placeholder = exampleFilter(columns);
    const headings = columns.map((column, index) => {
      const sorter = button(column.name, () => this.#sortBy(index));
      // A browser repeats a table's head on each sheet of paper, but not the buttons in it.
      const onPaper = html("span", { class: "on-paper" }, column.name);
      return html("th", { scope: "col", class: column.isNumeric ? "number" : undefined }, sorter, onPaper);
    });
    const chooser = this.#options.selection
      ? [html("th", { scope: "col", class: "tick" }, this.#options.tickName ?? "Show")]
      : [];
    this.#head.replaceChildren(...chooser, ...headings);
    this.#update();
  }

  /** @returns {number[]} The rows that pass the filter, in the order that they are shown. */
  listedRows() {
    return this.#rows;
  }

  #onTyping() {
    this.#state.filter = this.#input.value;
    remember();
    this.#update();
    this.#options.onFilter?.(this.#state.filter.trim() === "" ? null : this.#rows);
  }

  /** @param {number} column */
  #sortBy(column) {
    this.#state.direction = column === this.#state.column && this.#state.direction === 1 ? -1 : 1;
    this.#state.column = column;
    remember();
    this.#update();
  }

  #update() {
    const { columns, rowCount, noun } = this.#options;
    const { filter, column, direction } = this.#state;
    const { rows, remark } = filterRows(filter, columns, indices(rowCount));
    this.#rows = columns[column] ? sortedBy(rows, columns[column], direction) : rows;
    this.#status.textContent = `${rows.length} of ${count(rowCount, noun)}${remark && `. ${remark}`}`;
    this.element.dataset.filter = filter.trim() && `Only the rows that match: ${filter}`;
    this.#head.querySelectorAll("th:not(.tick)").forEach((heading, index) => {
      if (index === column) heading.setAttribute("aria-sort", direction === 1 ? "ascending" : "descending");
      else heading.removeAttribute("aria-sort");
    });
    this.#showFirstRows();
  }

  #showFirstRows() {
    this.#body.replaceChildren();
    this.#addRows(rowsAtOnce);
  }

  /** @param {number} most */
  #addRows(most) {
    const first = this.#body.rows.length;
    const added = document.createDocumentFragment();
    for (const row of this.#rows.slice(first, first + most)) added.append(this.#rowOf(row));
    this.#body.append(added);
    this.#markChosen();
  }

  /**
   * @param {number} row
   * @returns {HTMLTableRowElement}
   */
  #rowOf(row) {
    const { columns, selection } = this.#options;
    const cells = columns.map((column) =>
      html("td", { class: column.isNumeric ? "number" : undefined }, column.text(row)),
    );
    if (!selection) return html("tr", {}, ...cells);
    const names = columns.slice(0, 3).map((column) => column.text(row));
    // Tab stops at the first row only, and the arrow keys reach the others.
    const box = html("input", {
      type: "checkbox",
      autocomplete: "off",
      tabindex: row === this.#rows[0] ? 0 : -1,
      "aria-label": `Show ${names.join(", ")}`,
    });
    return html("tr", { class: "choosable" }, html("td", { class: "tick" }, box), ...cells);
  }

  /**
   * @param {HTMLTableRowElement} line
   * @returns {number[]}
   */
  #samplesIn(line) {
    return this.#options.samplesOf?.(this.#rows[line.sectionRowIndex]) ?? [];
  }

  #markChosen() {
    const { selection, samplesOf } = this.#options;
    this.#body.querySelectorAll("input").forEach((box, index) => {
      box.checked = selection?.hasAll(samplesOf?.(this.#rows[index]) ?? []) ?? false;
    });
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const line = event.target instanceof Element ? event.target.closest("tr") : null;
    if (!line) return;
    if (event.target instanceof HTMLInputElement) this.#options.selection?.toggle(this.#samplesIn(line));
    else this.#options.selection?.click(this.#samplesIn(line), event);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const line = event.target instanceof Element ? event.target.closest("tr") : null;
    if (!line) return;
    if (event.key === "Enter") this.#options.selection?.choose(this.#samplesIn(line));
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      const next = event.key === "ArrowDown" ? line.nextElementSibling : line.previousElementSibling;
      next?.querySelector("input")?.focus();
    }
  }

  /** @returns {Blob} Every row that passes the filter. */
  #csv() {
    const saved = this.#options.columns.flatMap((column) => savedColumns(column, this.#rows));
    const rows = this.#rows.map((_, i) => saved.map(({ cells }) => cells[i]));
    return csvOf([saved.map(({ name }) => name), ...rows]);
  }

  /**
   * Shows every row, and shrinks the table until all its columns fit on the paper.
   * @param {HTMLTableElement} table
   * @param {boolean} isPrinting
   */
  #suitPaper(table, isPrinting) {
    table.style.removeProperty("zoom");
    if (!isPrinting) {
      this.#showFirstRows();
      return;
    }
    const alone = document.querySelector(".printed-alone");
    if (alone && alone !== this.element) return;
    this.#addRows(this.#rows.length);
    const [wrappedWidth, wholeWidth] = ["min-content", "max-content"].map((width) => {
      table.style.width = width;
      return table.offsetWidth;
    });
    table.style.removeProperty("width");
    const withoutWrapping = Math.max(leastZoom, paperWidth / wholeWidth);
    table.style.zoom = String(Math.min(1, withoutWrapping, paperWidth / wrappedWidth));
  }
}

/**
 * Returns a filter that would work on some columns, as an example.
 * @param {Column[]} columns
 * @returns {string}
 */
function exampleFilter(columns) {
  /** @param {Column} column */
  const shortName = (column) => column.name.replace(/ \(.*/, "");
  const text = columns
    .filter((column) => !column.isNumeric && column.text(0) !== "" && Number.isNaN(column.number(0)))
    .slice(0, 2)
    .at(-1);
  const numeric = columns.find((column) => column.isNumeric);
  const parts = [text && `${shortName(text)}=${text.text(0)}`, numeric && `${shortName(numeric)}>1`];
  return parts.filter(Boolean).join("  ");
}
