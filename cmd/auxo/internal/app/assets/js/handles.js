// Upright lines on a chart that are dragged along its time axis, or moved with the arrow keys.

import { svg } from "/report/js/dom.js";

/** @import {drawAxes} from "/report/js/axes.js" */

/**
 * @typedef {object} Handle
 * @property {string} id
 * @property {string} label
 * @property {number} hours
 * @property {{low: number, high: number}} limits
 * @property {string} colour
 * @property {boolean} isGripOnTop So that two handles at one time can both be reached.
 * @property {(hours: number) => void} move It is called when the handle is let go.
 */

/** An arrow key moves a handle this many pixels. */
const keyPixels = 6;

/**
 * @param {Handle} handle
 * @param {ReturnType<typeof drawAxes>} axes
 * @returns {SVGElement}
 */
export function drawHandle({ id, label, hours, limits, colour, isGripOnTop, move }, { x, top, bottom }) {
  const gripHeight = 22;
  const middle = (top + bottom) / 2;
  const element = svg(
    "g",
    { id, class: "handle", role: "slider", tabindex: 0, "aria-label": label },
    svg("title", {}, label),
    svg("rect", { x: -8, y: isGripOnTop ? top : middle, width: 16, height: middle - top, fill: "transparent" }),
    svg("path", { d: `M0 ${top}V${bottom}`, stroke: colour, "stroke-dasharray": "4 3", "pointer-events": "none" }),
    svg("rect", {
      x: -5,
      y: isGripOnTop ? top : bottom - gripHeight,
      width: 10,
      height: gripHeight,
      rx: 3,
      fill: colour,
    }),
  );
  element.setAttribute("aria-valuemin", String(limits.low));
  element.setAttribute("aria-valuemax", String(limits.high));
  const hoursInPixel = 1 / (x(1) - x(0));
  let at = hours;
  /** @param {number} wanted */
  const place = (wanted) => {
    at = Math.min(limits.high, Math.max(limits.low, Number(wanted.toFixed(2))));
    element.setAttribute("transform", `translate(${x(at)} 0)`);
    element.setAttribute("aria-valuenow", at.toFixed(2));
  };
  place(hours);
  const start = at;

  element.addEventListener("pointerdown", (event) => element.setPointerCapture(event.pointerId));
  element.addEventListener("pointermove", (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const point = new DOMPoint(event.clientX, 0).matrixTransform(element.ownerSVGElement?.getScreenCTM()?.inverse());
    place((point.x - x(0)) * hoursInPixel);
  });
  element.addEventListener("pointerup", () => at !== start && move(at));
  element.addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    place(at + direction * keyPixels * hoursInPixel);
  });
  element.addEventListener("keyup", (event) => event.key.startsWith("Arrow") && at !== start && move(at));
  return element;
}
