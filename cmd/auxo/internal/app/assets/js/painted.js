// Gives the report's components the samples with the layout as it is now.

import { marks } from "./layout.js";

/** @import {Field, Samples} from "/report/js/data.js" */
/** @import {Layout} from "./layout.js" */

/**
 * @param {Layout} layout
 * @param {string} name
 * @param {string[]} palette
 * @returns {Field} A blank's values are listed too, but have no colour.
 */
export function columnField(layout, name, palette) {
  const coloured = layout.levels(name);
  const values = layout.column(name)?.values ?? Array(layout.size).fill("");
  const levels = [...new Set([...coloured, ...values])];
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  return {
    name,
    levels,
    codes: values.map((value) => codeOf.get(value) ?? -1),
    colours: coloured.map((_, i) => palette[i % palette.length]),
  };
}

/**
 * @param {Samples} samples As they were read.
 * @param {Layout} layout
 * @returns {Samples}
 */
export function paintedSamples(samples, layout) {
  const columns = layout.described();
  const titles = samples.ids.map((_, sample) => {
    const blank = layout.isBlank(sample) ? "blank" : "";
    const excluded = layout.value(marks.exclude, sample) ? "excluded" : "";
    return [...new Set([...columns.map(({ values }) => values[sample]), blank, excluded])].filter(Boolean).join(", ");
  });
  const conditionOf = new Map([...new Set(titles)].map((title, condition) => [title, condition]));
  /** @param {number} sample */
  const isCulture = (sample) => !layout.isBlank(sample) && !layout.value(marks.exclude, sample);
  const plate = samples.fields?.filter(({ name }) => name === "plate" && !layout.column(name)) ?? [];
  // A longer legend would push the curves off the screen.
  const colouring = columns.find(({ name }) => layout.levels(name).length <= samples.palette.length);
  return {
    ...samples,
    titles,
    conditions: titles.map((title, sample) => (isCulture(sample) ? (conditionOf.get(title) ?? 0) : -1)),
    fields: [...columns.map(({ name }) => columnField(layout, name, samples.palette)), ...plate],
    colourBy: samples.views[0].panels && colouring ? colouring.name : samples.colourBy,
  };
}
