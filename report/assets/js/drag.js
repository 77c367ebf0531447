// Follows a click or a drag on a picture.

import { svg } from "./dom.js";

/** @typedef {{x: number, y: number}} Point In the picture's own pixels. */

/**
 * Shows the rectangle that the mouse drags over a picture, and reports it when the button is let go. A click or a tap
 * is a drag of no length.
 * @param {SVGSVGElement} picture
 * @param {(from: Point, to: Point, event: MouseEvent) => void} finish
 */
export function onDrag(picture, finish) {
  const outline = svg("path", { class: "cursor", fill: "#0072b2", "fill-opacity": 0.12, "aria-hidden": "true" });
  picture.append(outline);
  /** @type {Point | undefined} */
  let start;
  /** @param {MouseEvent} event */
  const pointOf = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());

  picture.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    start = pointOf(event);
    picture.setPointerCapture(event.pointerId);
  });
  picture.addEventListener("pointermove", (event) => {
    const { x, y } = pointOf(event);
    if (start) outline.setAttribute("d", `M${start.x} ${start.y}H${x}V${y}H${start.x}z`);
  });
  picture.addEventListener("lostpointercapture", () => outline.removeAttribute("d"));
  picture.addEventListener("pointercancel", () => {
    start = undefined;
  });
  picture.addEventListener("click", (event) => {
    const end = pointOf(event);
    const from = start ?? end;
    start = undefined;
    finish(from, end, event);
  });
}
