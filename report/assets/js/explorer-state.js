// What the reader has asked the explorer to show. The controls and the pictures are both made from it.

import { colouringBy } from "./colouring.js";
import { recall, remember } from "./memory.js";
import { Selection } from "./selection.js";

/** @import {Colouring} from "./colouring.js" */
/** @import {Field, Samples, View} from "./data.js" */
/** @import {Grouping} from "./series.js" */

/**
 * @typedef {object} Settings
 * @property {number} view
 * @property {string} colourBy The name of a field, or nothing for a colour to each sample.
 * @property {Grouping} grouping
 * @property {boolean} isLog
 * @property {number | null} from The first hour on the chart.
 * @property {number | null} until
 * @property {number} picker The plate to choose on, or the map if it is past the last plate.
 * @property {number} across The component of the map.
 * @property {number} up
 * @property {number[]} chosen
 */

/**
 * @param {Samples} samples
 * @returns {Settings}
 */
function firstSettings(samples) {
  // A legend can name this many conditions.
  const mostMeans = 24;
  const chosen = samples.views[0].panels ? (samples.chosen ?? []) : [];
  const conditions = new Set(chosen.map((sample) => samples.conditions[sample]));
  const isReplicated = conditions.size > 1 && conditions.size < chosen.length && conditions.size <= mostMeans;
  // A mean would hide the samples whose colour is not that of their replicates.
  const codes = samples.fields?.find((field) => field.name === samples.colourBy)?.codes;
  const isUniform =
    codes && new Set(chosen.map((i) => `${codes[i]} ${samples.conditions[i]}`)).size === conditions.size;
  return {
    view: 0,
    colourBy: samples.colourBy,
    grouping: isReplicated && isUniform ? "condition" : "single",
    isLog: false,
    from: null,
    until: null,
    picker: samples.map && samples.noun !== "well" ? (samples.plates?.names.length ?? 0) : 0,
    across: 0,
    up: Math.min(1, (samples.map?.length ?? 1) - 1),
    chosen,
  };
}

export class ExplorerState {
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {Samples} samples */
  constructor(samples) {
    this.samples = samples;
    /** Read these freely, and change them with set. */
    this.settings = recall("explorer", firstSettings(samples));
    this.selection = new Selection(this.settings.chosen);
    this.selection.onChange(() => {
      this.settings.chosen = this.selection.list();
      remember();
    });
  }

  /** @param {Partial<Settings>} changes */
  set(changes) {
    Object.assign(this.settings, changes);
    remember();
    for (const listener of this.#listeners) listener();
  }

  /** @param {() => void} listener It is called after each change of the settings. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @returns {View} */
  view() {
    return this.samples.views[this.settings.view];
  }

  /** @returns {Field[]} Those of text, and then those of numbers. */
  fields() {
    const all = [...(this.samples.fields ?? []), ...(this.view().fields ?? [])];
    return [...all.filter((field) => !field.numbers), ...all.filter((field) => field.numbers)];
  }

  /** @returns {Field | undefined} The field that gives the colours, if the view has it. */
  colourField() {
    return this.fields().find((field) => field.name === this.settings.colourBy);
  }

  /** @returns {Colouring} */
  colouring() {
    return colouringBy(this.samples, this.colourField(), this.settings.chosen);
  }
}
