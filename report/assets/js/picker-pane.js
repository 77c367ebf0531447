// The explorer's plate or map, on which the reader chooses samples.

import { fieldColumn } from "./column.js";
import { menu } from "./dom.js";
import { indices } from "./lists.js";
import { drawMap } from "./map.js";
import { Pane } from "./pane.js";
import { drawPlate, rowName } from "./plate.js";
import { PlatePicker } from "./plate-picker.js";

/** @import {ExplorerState} from "./explorer-state.js" */

const plateHint =
  "Click a well, a row's letter or a column's number, or drag over several. Hold Ctrl or Shift to add more. " +
  "By keyboard: arrows move, Enter chooses, Space adds, and Shift with an arrow takes a block.";
const mapHint = "Click a dot, or drag over several. Hold Ctrl or Shift to add more. By keyboard, use the table.";

export class PickerPane extends Pane {
  #state;
  #platePicker;
  #componentMenus;

  /** @param {ExplorerState} state Its samples must have plates, or a map. */
  constructor(state) {
    super(
      "picker",
      () => (this.#showsMap() ? "map" : "plate"),
      () => this.#rows(),
    );
    this.#state = state;
    const { samples, settings, selection } = state;
    this.#platePicker = samples.plates && new PlatePicker(samples.plates, selection);

    const plates = samples.plates?.names ?? [];
    const pickers = [...(plates.length === 1 ? ["the plate"] : plates), ...(samples.map ? ["the map of curves"] : [])];
    const components = indices(samples.map?.length ?? 0).map((i) => String(i + 1));
    this.#componentMenus = [
      menu("Across", components, settings.across, (across) => state.set({ across })),
      menu("Up", components, settings.up, (up) => state.set({ up })),
    ];
    this.controls.append(
      menu("Choose on", pickers, settings.picker, (picker) => state.set({ picker })),
      ...this.#componentMenus,
    );
    // A plate marks its chosen wells by itself, unless they give it its colours.
    selection.onChange(() => {
      if (this.#showsMap() || !state.colourField()) this.draw();
    });
  }

  /** @returns {boolean} */
  #showsMap() {
    return this.#state.settings.picker >= (this.#state.samples.plates?.names.length ?? 0);
  }

  draw() {
    const state = this.#state;
    const { samples, settings, selection } = state;
    const { plates, map = [] } = samples;
    const colouring = state.colouring();
    for (const one of this.#componentMenus) one.hidden = !this.#showsMap() || map.length < 2;
    this.hint.textContent = this.#showsMap() ? mapHint : plateHint;
    if (!plates || this.#showsMap()) {
      const options = { samples, across: map[settings.across], up: map[settings.up], colouring, selection };
      this.show(drawMap(options, this.width()));
      return;
    }
    const { picker: plate, isLog } = settings;
    const options = { samples, plates, plate, view: state.view(), colouring, field: state.colourField(), isLog };
    const drawn = drawPlate(options, this.width());
    this.#platePicker?.attach(drawn);
    this.show(drawn.element);
  }

  /** @returns {string[][]} Where each sample is drawn, and the value that colours it. */
  #rows() {
    const { samples, settings } = this.#state;
    const { plates, map = [] } = samples;
    const field = this.#state.colourField();
    const places = this.#showsMap() ? [map[settings.across], map[settings.up]] : [];
    const columns = [...places, ...(field ? [field] : [])].map(fieldColumn);
    const all = indices(samples.ids.length);
    /** @param {number} sample */
    const cellsOf = (sample) => [samples.ids[sample], ...columns.map((column) => column.saved(sample))];
    const header = ["id", ...columns.map((column) => column.name)];
    if (!plates || this.#showsMap()) return [header, ...all.map(cellsOf)];
    const onPlate = all.filter((sample) => plates.wells[sample][0] === settings.picker && plates.wells[sample][1] > 0);
    const rows = onPlate.map((i) => [...cellsOf(i), rowName(plates.wells[i][1]), String(plates.wells[i][2])]);
    return [[...header, "row", "column"], ...rows];
  }
}
