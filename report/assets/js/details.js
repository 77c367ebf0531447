// Lists all that is known of one sample.

import { fieldColumn } from "./column.js";
import { nameOf } from "./data.js";
import { html } from "./dom.js";

/** @import {Samples, View} from "./data.js" */

/**
 * @param {Samples} samples
 * @param {View} view
 * @param {number} sample
 * @returns {HTMLElement[]}
 */
export function detailsOf(samples, view, sample) {
  /** @param {string} word */
  const meaningOf = (word) => samples.terms?.find((term) => term.word === word)?.meaning ?? "";
  const values = html("dl", { class: "values" });
  const notes = [...(view.notes?.[sample] ?? [])];
  for (const field of view.fields ?? []) {
    const text = fieldColumn(field).text(sample);
    if (text === "") continue;
    if (field.numbers) {
      const meaning = html("dd", { class: "quiet" }, field.meaning ?? "");
      values.append(html("div", {}, html("dt", {}, field.name), html("dd", {}, text), meaning));
    } else {
      notes.push(...text.split("; ").map((flag) => `Flag ${flag}. ${meaningOf(flag)}`));
    }
  }
  const list = html("ul", {}, ...notes.map((note) => html("li", {}, note)));
  return [html("h3", {}, nameOf(samples, sample)), list, values];
}
