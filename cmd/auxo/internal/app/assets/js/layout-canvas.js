// What a layout is painted on: a plate or, for curves that have no wells, a table.

import { textColumn } from "/report/js/column.js";
import { html } from "/report/js/dom.js";
import { Selection } from "/report/js/selection.js";
import { DataTable } from "/report/js/table.js";
import { pastedInTable, pastedOnPlate } from "./edits.js";
import { marks } from "./layout.js";
import { columnField, paintedSamples } from "./painted.js";
import { PlateView } from "./plate-view.js";

/** @import {Plates, Samples} from "/report/js/data.js" */
/** @import {Edit, Layout} from "./layout.js" */

/** @typedef {{name: string, positionOf: (sample: number) => number}} Direction In which a dilution series falls. */
/** @typedef {{layout: Layout, columns: string[], column: string}} Painting Every column, and the present one. */

export class PlateCanvas {
  /** @type {number[]} */
  chosen = [];
  #samples;
  #view;

  /**
   * @param {Samples} samples
   * @param {Plates} plates
   * @param {{onChoice: () => void, onPlate: () => void}} listeners
   */
  constructor(samples, plates, { onChoice, onPlate }) {
    this.#samples = samples;
    this.plates = plates;
    const choose = (/** @type {number[]} */ chosen) => {
      this.chosen = chosen;
      onChoice();
    };
    this.#view = new PlateView(choose, () => {
      this.chosen = [];
      onPlate();
    });
    const hint = "Drag over wells, or click a row's letter or a column's number. Hold Ctrl or Shift to add more.";
    this.element = html("div", {}, html("p", { class: "hint" }, hint), this.#view.element);
    /** @type {Direction[]} */
    this.directions = [
      { name: "left to right", positionOf: (sample) => plates.wells[sample][2] },
      { name: "right to left", positionOf: (sample) => -plates.wells[sample][2] },
      { name: "top to bottom", positionOf: (sample) => plates.wells[sample][1] },
      { name: "bottom to top", positionOf: (sample) => -plates.wells[sample][1] },
    ];
  }

  plate() {
    return this.#view.plate;
  }

  /** @param {Painting} painting */
  draw({ layout, column }) {
    const samples = paintedSamples(this.#samples, layout);
    /** @param {number} sample */
    const textOf = (sample) => {
      if (layout.value(marks.exclude, sample)) return "✕";
      return layout.isBlank(sample) ? "blank" : layout.value(column, sample);
    };
    const field = columnField(layout, column, samples.palette);
    this.#view.draw({ samples, plates: this.plates, view: samples.views[0], field, textOf }, this.chosen);
  }

  /**
   * @param {string[][]} cells
   * @param {Painting} painting
   * @returns {Edit[]}
   */
  paste(cells, { column }) {
    return pastedOnPlate(cells, { plates: this.plates, plate: this.plate(), chosen: this.chosen, column });
  }

  focus() {
    this.#view.focus();
  }
}

export class TableCanvas {
  /** @type {number[]} */
  chosen = [];
  /** @type {Direction[]} */
  directions = [
    { name: "first to last", positionOf: (sample) => sample },
    { name: "last to first", positionOf: (sample) => -sample },
  ];
  #ids;
  #table;

  /**
   * @param {Samples} samples
   * @param {{onChoice: () => void}} listeners
   */
  constructor({ ids, noun }, { onChoice }) {
    this.#ids = ids;
    const selection = new Selection([]);
    selection.onChange(() => {
      this.chosen = selection.list();
      onChoice();
    });
    this.#table = new DataTable({
      id: "layout",
      title: `Every ${noun}`,
      noun,
      columns: [],
      rowCount: ids.length,
      selection,
      tickName: "Choose",
      samplesOf: (row) => [row],
      onFilter: (rows) => selection.choose(rows ?? []),
    });
    const hint = "These curves have no wells. Tick some rows, or type a filter to choose all that match it.";
    this.element = html("div", {}, html("p", { class: "hint" }, hint), this.#table.element);
  }

  /** @param {Painting} painting */
  draw({ layout, columns }) {
    const marked = [marks.blank, marks.exclude].filter((name) => layout.column(name));
    const shown = [...columns, ...marked].map((name) => textColumn(name, false, (row) => layout.value(name, row)));
    this.#table.setColumns([textColumn("id", false, (row) => this.#ids[row]), ...shown]);
  }

  /**
   * @param {string[][]} cells
   * @param {Painting} painting
   * @returns {Edit[]}
   */
  paste(cells, { columns, column }) {
    const listed = this.#table.listedRows();
    const first = Math.max(
      0,
      listed.findIndex((row) => this.chosen.includes(row)),
    );
    return pastedInTable(cells, listed.slice(first), columns.slice(columns.indexOf(column)));
  }

  focus() {}
}
