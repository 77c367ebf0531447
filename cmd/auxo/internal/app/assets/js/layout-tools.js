// The folded tools of the layout: a dilution series, and a copy to other plates.

import { button, html, menu } from "/report/js/dom.js";
import { copied, diluted } from "./edits.js";
import { marks } from "./layout.js";

/** @import {Edit, Layout} from "./layout.js" */
/** @import {PlateCanvas, TableCanvas} from "./layout-canvas.js" */

/** @typedef {(makeEdits: () => Edit[], column?: string) => void} Paint It then turns to the column, if one is given. */

/**
 * @param {string} label
 * @param {HTMLElement} input
 * @returns {HTMLElement}
 */
function labelled(label, input) {
  return html("label", {}, `${label} `, input);
}

/**
 * @param {PlateCanvas | TableCanvas} canvas
 * @param {() => Layout} layoutNow
 * @param {Paint} paint
 * @returns {HTMLElement}
 */
export function dilutionTool(canvas, layoutNow, paint) {
  const column = html("input", { type: "text", name: "dose-column", size: 10, value: "dose" });
  const highest = html("input", { type: "number", name: "highest", step: "any", min: 0 });
  const unit = html("input", { type: "text", name: "unit", size: 6, placeholder: "µg/mL" });
  const fold = html("input", { type: "number", name: "fold", step: "any", min: 1, value: 2 });
  const endsWithZero = html("input", { type: "checkbox", name: "zero", checked: "" });
  let direction = canvas.directions[0];
  const names = canvas.directions.map(({ name }) => name);
  const directions = menu("The dose falls from", names, 0, (i) => {
    direction = canvas.directions[i];
  });
  const fill = () => {
    const dilution = {
      column: column.value.trim(),
      highest: highest.valueAsNumber,
      fold: fold.valueAsNumber,
      unit: unit.value.trim(),
      endsWithZero: endsWithZero.checked,
    };
    /** @param {number} sample */
    const isBlank = (sample) => layoutNow().isBlank(sample);
    paint(() => diluted(canvas.chosen, direction.positionOf, dilution, isBlank), dilution.column);
  };
  return html(
    "details",
    { id: "dilution" },
    html("summary", {}, "Fill a dilution series"),
    html(
      "div",
      { class: "row" },
      labelled("Highest dose", highest),
      labelled("Unit", unit),
      labelled("Divide by", fold),
    ),
    html("div", { class: "row" }, directions),
    html("div", { class: "row" }, html("label", {}, endsWithZero, " The last step has no drug (dose 0)")),
    html("p", { class: "hint" }, "A row or column of blanks is no step, so mark any blanks first."),
    html("div", { class: "row" }, labelled("Column", column), button("Fill the series", fill)),
  );
}

/**
 * @param {PlateCanvas} canvas
 * @param {() => Layout} layoutNow
 * @param {Paint} paint
 * @returns {HTMLElement}
 */
export function copyTool(canvas, layoutNow, paint) {
  const { plates } = canvas;
  let target = 0;
  const targets = menu("Copy this plate to", ["all the others", ...plates.names], target, (i) => {
    target = i;
  });
  const copy = () => {
    const layout = layoutNow();
    const columns = [...layout.described(), ...[layout.column(marks.blank) ?? []].flat()].map(({ name }) => name);
    const to = target === 0 ? [...plates.names.keys()] : [target - 1];
    paint(() =>
      copied(
        layout,
        columns.filter((name) => name.toLowerCase() !== "plate"),
        plates,
        canvas.plate(),
        to,
      ),
    );
  };
  const hint = "That replaces their values and blanks. Each plate keeps its own excluded wells.";
  return html(
    "div",
    { id: "copy" },
    html("div", { class: "row" }, targets, button("Copy", copy)),
    html("p", { class: "hint" }, hint),
  );
}
