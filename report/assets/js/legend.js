// Draws legends and colour scales into a picture.

import { svg } from "./dom.js";
import { brief } from "./format.js";
import { indices } from "./lists.js";
import { label, lineHeight, widthOf, wrapped } from "./picture.js";

/** @import {Picture} from "./picture.js" */

/**
 * @typedef {object} Entry
 * @property {string} label
 * @property {string} [colour] Without one, the entry is a heading.
 * @property {"line" | "dot" | "area"} [mark]
 * @property {string} [dashes] Those of a line, as SVG spells them.
 */

const markWidth = 32;
const gap = 14;

/**
 * @param {Entry} entry
 * @param {number} left
 * @param {number} y
 * @returns {SVGElement}
 */
function markOf({ mark, colour, dashes }, left, y) {
  const width = markWidth - 5;
  if (mark === "dot") return svg("circle", { cx: left + width - 5, cy: y, r: 4, fill: colour });
  if (mark === "area") return svg("rect", { x: left, y: y - 5, width, height: 10, fill: colour });
  return svg("path", { d: `M${left} ${y}h${width}`, stroke: colour, "stroke-width": 2, "stroke-dasharray": dashes });
}

/**
 * Adds entries from left to right, in as many lines as they need. No label is cut.
 * @param {Picture} picture
 * @param {Entry[]} entries
 */
export function addLegend(picture, entries) {
  if (entries.length === 0) return;
  const legend = svg("g", { class: "legend" });
  const margin = 4;
  let left = margin;
  for (const entry of entries) {
    const offset = entry.colour ? markWidth : 0;
    const lines = wrapped(entry.label, picture.width - markWidth - 2 * margin);
    const width = lines.length > 1 ? picture.width : offset + widthOf(entry.label);
    if (left > margin && left + width > picture.width - margin) {
      left = margin;
      picture.height += lineHeight;
    }
    if (entry.colour) legend.append(markOf(entry, left, picture.height + lineHeight / 2));
    for (const [i, line] of lines.entries()) {
      if (i > 0) picture.height += lineHeight;
      legend.append(label(line, left + offset, picture.height + lineHeight / 2));
    }
    left += width + gap;
  }
  picture.height += lineHeight;
  picture.element.append(legend);
}

/**
 * Adds a bar of colours, with the values at its ends and its middle.
 * @param {Picture} picture
 * @param {{name: string, low: number, high: number, isClipped: boolean, colourOf: (value: number) => string}} scale
 */
export function addColourScale(picture, { name, low, high, isClipped, colourOf }) {
  const steps = 40;
  const left = 40;
  const barHeight = 10;
  const length = Math.min(240, picture.width - 2 * left);
  picture.write(name);
  const bar = svg("g", { class: "legend" });
  for (const step of indices(steps)) {
    // Each step reaches the end, under those that follow, so that no seam shows.
    const start = (length * step) / steps;
    const fill = colourOf(low + ((high - low) * step) / (steps - 1));
    bar.append(svg("rect", { x: left + start, y: picture.height, width: length - start, height: barHeight, fill }));
  }
  const y = picture.height + barHeight + lineHeight / 2;
  const signs = isClipped ? ["≤ ", "", "≥ "] : ["", "", ""];
  for (const [i, sign] of signs.entries()) {
    const share = i / 2;
    bar.append(label(sign + brief(low + share * (high - low)), left + share * length, y, { "text-anchor": "middle" }));
  }
  picture.element.append(bar);
  picture.height += barHeight + lineHeight;
}
