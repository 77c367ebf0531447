// The part of a page in which a reader chooses any samples and sees them: on a plate or a map, in a chart and in a
// table.

import { ChartPane } from "./chart-pane.js";
import { fieldColumn, textColumn } from "./column.js";
import { detailsOf } from "./details.js";
import { button, html, menu } from "./dom.js";
import { ExplorerState } from "./explorer-state.js";
import { capitalised, count } from "./format.js";
import { indices } from "./lists.js";
import { PickerPane } from "./picker-pane.js";
import { DataTable } from "./table.js";

/** @import {Column} from "./column.js" */
/** @import {Samples} from "./data.js" */

export class Explorer {
  element = html("div", { class: "explorer", tabindex: -1 });
  #state;
  #sampleOf;
  #table;
  #picker;
  #chart;
  /** @type {number[] | null} What was chosen before the reader began the present filter. */
  #beforeFilter = null;
  #colourMenu = html("span");
  #tally = html("span", { id: "chosen", role: "status" });
  #details = html("div", { id: "details" });

  /** @param {Samples} samples Call draw once the element is in the page. */
  constructor(samples) {
    const state = new ExplorerState(samples);
    this.#state = state;
    this.selection = state.selection;
    this.#sampleOf = new Map(samples.ids.map((id, sample) => [id, sample]));
    this.#picker = samples.plates || samples.map ? new PickerPane(state) : undefined;
    this.#chart = samples.views[0].panels ? new ChartPane(state) : undefined;
    this.#table = new DataTable({
      id: "samples",
      title: `Every ${samples.noun}`,
      noun: samples.noun,
      columns: this.#columns(),
      rowCount: samples.ids.length,
      selection: state.selection,
      samplesOf: (row) => [row],
      onFilter: (rows) => this.#chooseFiltered(rows),
    });
    this.#arrange();
    this.#listColours();

    state.onChange(() => this.draw());
    state.selection.onChange(() => this.#drawChosen());
    let drawnWidth = 0;
    new ResizeObserver(([{ contentRect }]) => {
      if (drawnWidth > 0 && contentRect.width !== drawnWidth) requestAnimationFrame(() => this.draw());
      drawnWidth = contentRect.width;
    }).observe(this.element);
  }

  /** @param {number[] | null} rows With no filter, the earlier choice comes back. */
  #chooseFiltered(rows) {
    const earlier = this.#beforeFilter ?? this.selection.list();
    this.#beforeFilter = rows && earlier;
    this.selection.choose(rows ?? earlier);
  }

  /** Lays out the controls, the pictures and the table. Without a plate or a map, the table stands beside the chart. */
  #arrange() {
    const state = this.#state;
    const views = state.samples.views.map((view) => view.name);
    const viewMenu = menu("View", views, state.settings.view, (view) => {
      state.set({ view });
      this.#listColours();
      this.#table.setColumns(this.#columns());
    });
    const controls = html("div", { class: "controls" }, this.#table.filter, viewMenu, this.#colourMenu);
    const left = this.#picker?.element ?? this.#table.element;
    const pair = html("div", { class: "pair" }, left, this.#chart?.element ?? this.#details);
    this.element.append(controls, html("div", { class: "controls" }, this.#tally, ...this.#shortcuts()), pair);
    if (this.#chart) this.element.append(this.#details);
    if (this.#picker) this.element.append(this.#table.element);
  }

  /** @returns {HTMLElement[]} The buttons that choose many samples at once. */
  #shortcuts() {
    const { samples, selection } = this.#state;
    const all = indices(samples.ids.length);
    const addReplicates = () => {
      const conditions = new Set(selection.list().map((sample) => samples.conditions[sample]));
      selection.choose(all.filter((sample) => conditions.has(samples.conditions[sample])));
    };
    const conditions = new Set(samples.conditions.filter((condition) => condition >= 0));
    const isReplicated = conditions.size > 1 && conditions.size < samples.conditions.filter((one) => one >= 0).length;
    return [
      button("All", () => selection.choose(all)),
      button("None", () => selection.choose([])),
      ...(isReplicated ? [button("Add their replicates", addReplicates)] : []),
      ...(samples.shortcuts ?? []).map(({ name, samples: members }) =>
        button(`${name} (${members.length})`, () => {
          selection.choose(members);
          this.#chart?.showSingleCurves();
        }),
      ),
    ];
  }

  /** Fills the menu of colours with the view's fields. */
  #listColours() {
    const state = this.#state;
    const names = state.fields().map((field) => field.name);
    const choices = [...names, `each chosen ${state.samples.noun}`];
    const chosen = state.colourField() ? names.indexOf(state.settings.colourBy) : names.length;
    this.#colourMenu.replaceChildren(
      menu("Colour by", choices, chosen, (i) => state.set({ colourBy: names[i] ?? "" })),
    );
  }

  /** @returns {Column[]} */
  #columns() {
    const { noun, ids } = this.#state.samples;
    const id = { ...textColumn(capitalised(noun), false, (row) => ids[row]), key: "id" };
    return [id, ...this.#state.fields().map(fieldColumn)];
  }

  draw() {
    this.#picker?.draw();
    this.#drawChosen();
  }

  #drawChosen() {
    const { samples, settings } = this.#state;
    const { chosen } = settings;
    this.#chart?.draw();
    this.#tally.textContent = `Chosen: ${chosen.length} of ${count(samples.ids.length, samples.noun)}`;
    const details = chosen.length === 1 ? detailsOf(samples, this.#state.view(), chosen[0]) : [];
    this.#details.replaceChildren(...details);
  }

  /**
   * @param {string[]} ids
   * @returns {number[]} The samples that have them.
   */
  samplesNamed(ids) {
    return ids.flatMap((id) => this.#sampleOf.get(id) ?? []);
  }

  /** Brings the chart into view, and the keyboard's focus with it. */
  reveal() {
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView();
  }
}
