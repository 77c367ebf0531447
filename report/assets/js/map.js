// Draws the map of an embedding, on which a reader can choose samples.

import { drawAxes, linearAxis, pathThrough } from "./axes.js";
import { nameOf } from "./data.js";
import { svg } from "./dom.js";
import { onDrag } from "./drag.js";
import { extent, grouped, indices } from "./lists.js";
import { ink, Picture } from "./picture.js";

/** @import {Colouring} from "./colouring.js" */
/** @import {Field, Samples} from "./data.js" */
/** @import {Point} from "./drag.js" */
/** @import {Selection} from "./selection.js" */

/** @typedef {{samples: Samples, across: Field, up: Field, colouring: Colouring, selection: Selection}} MapOptions */

/** A pointer this many pixels from a dot is on it. */
const reach = 10;

/**
 * @param {Map<number, Point>} places
 * @param {Point} point
 * @returns {number[]} The sample under the point, if there is one.
 */
function sampleAt(places, point) {
  /** @type {number[]} */
  let nearest = [];
  let least = reach;
  for (const [sample, { x, y }] of places) {
    const distance = Math.hypot(x - point.x, y - point.y);
    if (distance < least) {
      nearest = [sample];
      least = distance;
    }
  }
  return nearest;
}

/**
 * @param {Map<number, Point>} places
 * @param {Point} from
 * @param {Point} to
 * @returns {number[]} The samples within a dragged rectangle, or the one under a click.
 */
function samplesIn(places, from, to) {
  if (Math.hypot(from.x - to.x, from.y - to.y) < reach / 2) return sampleAt(places, to);
  const inside = [...places].filter(([, { x, y }]) => (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0);
  return inside.map(([sample]) => sample);
}

/**
 * @param {MapOptions} options
 * @param {number} width In pixels.
 * @returns {SVGSVGElement}
 */
export function drawMap({ samples, across, up, colouring, selection }, width) {
  const height = 340;
  const [xs, ys] = [across.numbers ?? [], up.numbers ?? []];
  const mapped = indices(samples.ids.length).filter((sample) => xs[sample] !== null);
  const picture = new Picture(width, "A map on which samples with like curves lie close together");
  colouring.explain(picture, mapped, "dot");
  const box = { left: 0, top: picture.height, width, height };
  const { element, x, y } = drawAxes(box, linearAxis(across.name, extent([xs])), linearAxis(up.name, extent([ys])));
  const diameter = Math.max(3, 11 - 2 * Math.log10(mapped.length));

  /**
   * @param {number[]} members
   * @param {string} stroke
   * @param {number} size
   */
  const dots = (members, stroke, size) => {
    const d = pathThrough(
      members.map((i) => xs[i] ?? 0),
      members.map((i) => ys[i]),
      x,
      y,
      "h0M",
    );
    return svg("path", { d, stroke, "stroke-width": size, "stroke-linecap": "round" });
  };
  const chosen = mapped.filter((sample) => selection.has(sample));
  // If all are chosen, rings would single out none.
  const ringed = chosen.length < mapped.length ? chosen : [];
  /** @param {number[]} members */
  const coloured = (members) =>
    [...grouped(members, colouring.colourOf)].map(([colour, alike]) => dots(alike, colour, diameter));
  const tip = svg("title");
  picture.element.append(tip, element, ...coloured(mapped), dots(ringed, ink, diameter + 4), ...coloured(ringed));
  picture.height += height;
  picture.write(
    `Each dot is a ${samples.noun}. Like curves lie close together.${ringed.length > 0 ? " Chosen ones have a ring." : ""}`,
  );

  const places = new Map(mapped.map((sample) => [sample, { x: x(xs[sample] ?? 0), y: y(ys[sample] ?? 0) }]));
  picture.element.addEventListener("mousemove", (event) => {
    tip.textContent = sampleAt(places, { x: event.offsetX, y: event.offsetY })
      .map((i) => nameOf(samples, i))
      .join("");
  });
  onDrag(picture.element, (from, to, event) => {
    const picked = samplesIn(places, from, to);
    if (picked.length > 0) selection.click(picked, event);
  });
  return picture.finish();
}
