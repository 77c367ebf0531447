// Draws a plate: each well's curve on shared axes or, if there are no curves, its value.

import { linearAxis, logAxis, pathThrough, shareOn } from "./axes.js";
import { nameOf, timesOf } from "./data.js";
import { svg } from "./dom.js";
import { brief } from "./format.js";
import { addLegend } from "./legend.js";
import { extent, indices, spaced } from "./lists.js";
import { ink, label, Picture } from "./picture.js";

/** @import {Colouring} from "./colouring.js" */
/** @import {Field, Panel, Plates, Samples, View} from "./data.js" */

/**
 * @typedef {object} PlateOptions
 * @property {Samples} samples
 * @property {Plates} plates
 * @property {number} plate Which of them to draw.
 * @property {View} view
 * @property {Colouring} colouring
 * @property {Field} [field] What colours the wells.
 * @property {boolean} isLog
 * @property {(sample: number) => string} [textOf] What to write in each well, in place of any value.
 */

/**
 * @typedef {object} DrawnPlate
 * @property {SVGSVGElement} element
 * @property {Map<number, SVGElement>} wells The element of each sample on the plate.
 * @property {{left: number, top: number, side: number}} grid Where A1 starts, and the size of a well, in pixels.
 */

/** The room of the rows' letters and the columns' numbers. */
const margin = 22;
const flagColour = "#d52800";

/**
 * @param {number} row From 1.
 * @returns {string}
 */
export function rowName(row) {
  return (row > 26 ? "A" : "") + String.fromCharCode(65 + ((row - 1) % 26));
}

/**
 * Returns the function that draws a sample's curve in a well, and the sentence that gives the axes.
 * @param {PlateOptions} options
 * @param {Panel} panel
 * @param {number[]} members The samples on the plate.
 * @param {number} side
 * @returns {{pathOf: (sample: number) => string, axes: string}}
 */
function wellCurves({ samples, isLog }, panel, members, side) {
  const lines = panel.traces?.find((trace) => trace.role === "readings")?.lines ?? [];
  const onPlate = members.flatMap((sample) => lines[sample] ?? []);
  const range = extent(onPlate.map((line) => line.values));
  const hours = extent(onPlate.map((line) => timesOf(samples, line)));
  const up = isLog ? logAxis("", range, panel.logBottom) : linearAxis("", range);
  const [shareAcross, shareUp] = [shareOn(linearAxis("", hours)), shareOn(up)];
  /** @param {number} time */
  const x = (time) => side * (0.08 + 0.84 * shareAcross(time));
  /** @param {number} value */
  const y = (value) => side * (0.9 - 0.8 * shareUp(value));
  const points = Math.ceil(side);
  /** @param {number} sample */
  const pathOf = (sample) => {
    const line = lines[sample];
    return line ? pathThrough(spaced(timesOf(samples, line), points), spaced(line.values, points), x, y) : "";
  };
  const axes = `Each well spans ${brief(hours.low)} to ${brief(hours.high)} h, and shows ${panel.axis}`;
  return {
    pathOf,
    axes: onPlate.length > 0 ? `${axes}, up to ${brief(range.high)}${isLog ? " on a log axis" : ""}.` : "",
  };
}

/**
 * @param {string} colour As #rrggbb.
 * @returns {string} The colour in which text can be read on it.
 */
function textOn(colour) {
  const darkestUnderInk = 130;
  const [red, green, blue] = [1, 3, 5].map((start) => Number.parseInt(colour.slice(start, start + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < darkestUnderInk ? "#fff" : ink;
}

/**
 * Returns a well's value as a label at its centre, if it has one and there is room.
 * @param {number | null | undefined} value
 * @param {string} colour
 * @param {number} side
 * @returns {SVGElement[]}
 */
function valueLabel(value, colour, side) {
  const narrowestWell = 34;
  if (typeof value !== "number" || side < narrowestWell) return [];
  const text = Math.abs(value) < 10 ? value.toFixed(2).replace("-0.00", "0.00") : brief(value);
  const size = Math.min(13, (1.6 * side) / text.length);
  return [label(text, side / 2, side / 2, { "text-anchor": "middle", fill: textOn(colour), "font-size": size })];
}

/**
 * Returns a text at the foot of a well, shortened to fit, if there is room for any.
 * @param {string} text
 * @param {number} side
 * @returns {SVGElement[]}
 */
function textLabel(text, side) {
  const narrowestWell = 24;
  if (!text || side < narrowestWell) return [];
  const size = Math.min(11, side / 3);
  const room = Math.floor((1.7 * side) / size);
  const shown = text.length > room ? `${text.slice(0, room - 3)}…${text.slice(-2)}` : text;
  return [label(shown, side / 2, side - size, { "text-anchor": "middle", "font-size": size })];
}

/**
 * @param {Plates} plates
 * @param {DrawnPlate["grid"]} grid
 * @returns {SVGElement} The rows' letters and the columns' numbers.
 */
function drawEdges({ rows, columns }, { left, top, side }) {
  const edges = svg("g", { "text-anchor": "middle", "font-size": Math.min(13, 0.6 * side), "aria-hidden": "true" });
  for (const i of indices(columns)) edges.append(label(String(i + 1), left + (i + 0.5) * side, top - margin / 2));
  for (const i of indices(rows)) edges.append(label(rowName(i + 1), left - margin / 2, top + (i + 0.5) * side));
  return edges;
}

/**
 * @param {PlateOptions} options
 * @param {number} width In pixels.
 * @returns {DrawnPlate}
 */
export function drawPlate(options, width) {
  const widestWell = 64;
  const { samples, plates, plate, view, colouring, field } = options;
  const members = indices(samples.ids.length).filter((i) => plates.wells[i][0] === plate && plates.wells[i][1] > 0);
  const marked = new Set(view.marked);
  const picture = new Picture(width, "The plate");
  if (plates.names.length > 1)
    picture.write(`${plates.names[plate]} (plate ${plate + 1} of ${plates.names.length})`, { "font-weight": "bold" });
  const side = Math.min(widestWell, (width - margin - 2) / plates.columns);
  const grid = { left: margin, top: picture.height + margin, side };
  const curves = view.panels?.[0] && wellCurves(options, view.panels[0], members, side);

  /** @type {DrawnPlate["wells"]} */
  const wells = new Map();
  for (const sample of members) {
    const [, row, column] = plates.wells[sample];
    const colour = colouring.colourOf(sample);
    const transform = `translate(${grid.left + (column - 1) * side} ${grid.top + (row - 1) * side})`;
    const square = { x: 1.5, y: 1.5, width: side - 3, height: side - 3, rx: 2 };
    const well = svg(
      "g",
      { class: "well", id: `well-${sample}`, role: "option", transform },
      svg("title", {}, nameOf(samples, sample)),
      svg("rect", { ...square, fill: colour, "fill-opacity": curves || options.textOf ? 0.18 : 1 }),
    );
    const stroke = { fill: "none", stroke: colour, "stroke-width": Math.min(1.8, side / 16) };
    if (curves) well.append(svg("path", { d: curves.pathOf(sample), ...stroke }));
    if (options.textOf) well.append(...textLabel(options.textOf(sample), side));
    else if (!curves) well.append(...valueLabel(field?.numbers?.[sample], colour, side));
    const corner = Math.max(5, side / 4);
    if (marked.has(sample))
      well.append(svg("path", { d: `M1.5 1.5h${corner}l${-corner} ${corner}z`, fill: flagColour }));
    wells.set(sample, well);
  }
  picture.element.append(drawEdges(plates, grid), ...wells.values());
  picture.height = grid.top + plates.rows * side + 6;

  const notes = svg("g", { "aria-hidden": "true" });
  const drawn = picture.element.childNodes.length;
  colouring.explain(picture, members, curves ? "line" : "area");
  if (members.some((sample) => marked.has(sample))) {
    addLegend(picture, [{ label: "A red corner marks a quality flag." }]);
  }
  picture.write(`${curves ? `${curves.axes} ` : ""}Chosen wells have a frame.`);
  // A list may hold only its options, so all else is hidden from a screen reader.
  notes.append(...[...picture.element.childNodes].slice(drawn));
  picture.element.append(notes);
  return { element: picture.finish(), wells, grid };
}
