// Lets a reader choose wells on a drawn plate, by mouse or by keyboard.

import { svg } from "./dom.js";
import { onDrag } from "./drag.js";
import { ink } from "./picture.js";

/** @import {Plates} from "./data.js" */
/** @import {DrawnPlate} from "./plate.js" */
/** @import {Selection} from "./selection.js" */

/** @typedef {{row: number, column: number}} Place Row 0 is the columns' numbers, and column 0 the rows' letters. */

/** @type {Record<string, Place>} */
const steps = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

/**
 * @param {number} value
 * @param {number} first
 * @param {number} last Either may be the lower.
 * @returns {boolean} Whether the value lies between them. If both are 0, which is the plate's edge, any value does.
 */
function isBetween(value, first, last) {
  return (first === 0 && last === 0) || (value >= Math.min(first, last) && value <= Math.max(first, last));
}

export class PlatePicker {
  /** @type {Place} Where the keyboard is. */
  #cursor = { row: 1, column: 1 };
  /** @type {Place} Where it was when Shift went down. */
  #anchor = this.#cursor;
  #mark = svg("rect", { class: "cursor keyboard", "aria-hidden": "true" });
  /** @type {DrawnPlate | undefined} */
  #drawn;
  #plates;
  #selection;

  /**
   * @param {Plates} plates
   * @param {Selection} selection
   */
  constructor(plates, selection) {
    this.#plates = plates;
    this.#selection = selection;
    selection.onChange(() => this.#markChosen());
  }

  /** @param {DrawnPlate} drawn It replaces any earlier drawing. */
  attach(drawn) {
    this.#drawn = drawn;
    const { element, grid } = drawn;
    element.setAttribute("role", "listbox");
    element.setAttribute("aria-multiselectable", "true");
    element.setAttribute("tabindex", "0");
    element.append(this.#mark);
    element.addEventListener("keydown", (event) => this.#onKey(event));

    /** @param {{x: number, y: number}} point */
    const placeOf = ({ x, y }) => ({
      row: Math.max(0, Math.ceil((y - grid.top) / grid.side)),
      column: Math.max(0, Math.ceil((x - grid.left) / grid.side)),
    });
    onDrag(element, (from, to, event) => {
      const block = this.#samplesBetween(placeOf(from), placeOf(to));
      if (block.length === 0) return;
      this.#anchor = placeOf(from);
      this.#moveTo(placeOf(to));
      this.#selection.click(block, event);
    });
    this.#moveTo(this.#cursor);
    this.#markChosen();
  }

  /**
   * @param {Place} from
   * @param {Place} to
   * @returns {number[]}
   */
  #samplesBetween(from, to) {
    return [...(this.#drawn?.wells.keys() ?? [])].filter((sample) => {
      const [, row, column] = this.#plates.wells[sample];
      return isBetween(row, from.row, to.row) && isBetween(column, from.column, to.column);
    });
  }

  /** @param {Place} place It is kept on the plate. */
  #moveTo(place) {
    if (!this.#drawn) return;
    const { element, grid, wells } = this.#drawn;
    const row = Math.min(this.#plates.rows, Math.max(1, place.row));
    const column = Math.min(this.#plates.columns, Math.max(1, place.column));
    this.#cursor = { row, column };
    this.#mark.setAttribute("x", String(grid.left + (column - 1) * grid.side));
    this.#mark.setAttribute("y", String(grid.top + (row - 1) * grid.side));
    this.#mark.setAttribute("width", String(grid.side));
    this.#mark.setAttribute("height", String(grid.side));
    const well = wells.get(this.#samplesBetween(this.#cursor, this.#cursor)[0]);
    if (well) element.setAttribute("aria-activedescendant", well.id);
    else element.removeAttribute("aria-activedescendant");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = steps[event.key];
    if (step && !event.altKey && !event.metaKey) {
      this.#moveTo({ row: this.#cursor.row + step.row, column: this.#cursor.column + step.column });
      if (event.shiftKey) this.#selection.choose(this.#samplesBetween(this.#anchor, this.#cursor));
      else this.#anchor = this.#cursor;
    } else if (event.key === "Enter") {
      this.#selection.choose(this.#samplesBetween(this.#cursor, this.#cursor));
    } else if (event.key === " ") {
      this.#selection.toggle(this.#samplesBetween(this.#cursor, this.#cursor));
    } else {
      return;
    }
    event.preventDefault();
  }

  #markChosen() {
    for (const [sample, well] of this.#drawn?.wells ?? []) {
      const isChosen = this.#selection.has(sample);
      well.setAttribute("aria-selected", String(isChosen));
      well.querySelector("rect")?.setAttribute("stroke", isChosen ? ink : "none");
    }
  }
}
