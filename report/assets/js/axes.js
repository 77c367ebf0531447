// Scales, their ticks, and the frame of a panel.

import { svg } from "./dom.js";
import { ink, label, lineHeight, widthOf, wrapped } from "./picture.js";

/** @typedef {{label: string, low: number, high: number, isLog?: boolean}} Axis */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/**
 * Returns where a value lies on an axis, from 0 to 1. On a logarithmic one, lower values lie at its start.
 * @param {Axis} axis
 * @returns {(value: number) => number}
 */
export function shareOn({ low, high, isLog }) {
  if (isLog) return (value) => Math.log(Math.max(value, low) / low) / Math.log(high / low);
  return (value) => (value - low) / (high - low);
}

/**
 * Returns an axis that holds a range of values, with a little room. It has a length even if the range has none.
 * @param {string} name
 * @param {{low: number, high: number}} range
 * @returns {Axis}
 */
export function linearAxis(name, { low, high }) {
  if (low > high) return { label: name, low: 0, high: 1 };
  const room = 0.03 * (high - low) || 0.1 * Math.abs(high) || 1;
  return { label: name, low: low - room, high: high + room };
}

/**
 * Returns a logarithmic axis that spans at least one power of ten.
 * @param {string} name
 * @param {{low: number, high: number}} range
 * @param {number} bottom Where it starts, or 0 to go by the range.
 * @returns {Axis}
 */
export function logAxis(name, { low, high }, bottom) {
  // Values that reach 0 set no bottom themselves.
  const widestToZero = 1e4;
  const top = high > 0 ? 1.2 * high : 1;
  const start = bottom || (low > 0 && low <= high ? low / 1.2 : top / widestToZero);
  return { label: name, low: start, high: Math.max(top, 10 * start), isLog: true };
}

/**
 * @param {Axis} axis
 * @param {number} most
 * @returns {number[]} Round values on the axis: about so many at most.
 */
export function ticksOf({ low, high, isLog }, most) {
  const [from, to] = isLog ? [Math.log10(low), Math.log10(high)] : [low, high];
  const power = 10 ** Math.floor(Math.log10((to - from) / most));
  const round = power * ([1, 2, 5].find((factor) => (to - from) / (power * factor) <= most) ?? 10);
  const step = isLog ? Math.max(1, round) : round;
  // This share of a step keeps a tick that rounding has put just past an end.
  const slack = 1e-9;
  const ticks = [];
  for (let i = Math.ceil(from / step - slack); i * step <= to + slack * step && ticks.length <= most; i++) {
    ticks.push(Number((isLog ? 10 ** (i * step) : i * step).toPrecision(8)));
  }
  return ticks;
}

/**
 * @param {number} tick
 * @returns {string}
 */
function tickText(tick) {
  const size = Math.abs(tick);
  return size >= 1e6 || (size > 0 && size < 1e-4) ? tick.toExponential() : String(tick);
}

/**
 * Draws two axes within a box.
 * @param {Box} box
 * @param {Axis} across
 * @param {Axis} up
 * @returns {{element: SVGGElement, x: (value: number) => number, y: (value: number) => number, top: number, bottom: number}}
 */
export function drawAxes(box, across, up) {
  const tickLength = 5;
  const pixelsPerTick = { across: 55, up: 32 };
  const top = box.top + 8;
  const bottom = box.top + box.height - 2 * lineHeight - tickLength;
  const upTicks = ticksOf(up, Math.max(2, Math.min(8, (bottom - top) / pixelsPerTick.up)));
  const upLines = wrapped(up.label, box.height - lineHeight);
  const tickRoom = Math.max(0, ...upTicks.map((tick) => widthOf(tickText(tick))));
  const left = box.left + lineHeight * upLines.length + tickRoom + 3 * tickLength;
  const right = box.left + box.width - 14;

  const [shareAcross, shareUp] = [shareOn(across), shareOn(up)];
  /** @param {number} value */
  const x = (value) => left + (right - left) * shareAcross(value);
  /** @param {number} value */
  const y = (value) => bottom - (bottom - top) * shareUp(value);

  const centred = { "text-anchor": "middle" };
  const element = svg("g", { class: "axes" });
  let lines = `M${left} ${top}V${bottom}H${right}`;
  for (const tick of ticksOf(across, Math.max(2, (right - left) / pixelsPerTick.across))) {
    lines += `M${x(tick)} ${bottom}v${tickLength}`;
    element.append(label(tickText(tick), x(tick), bottom + tickLength + lineHeight / 2, centred));
  }
  for (const tick of upTicks) {
    lines += `M${left} ${y(tick)}h${-tickLength}`;
    element.append(label(tickText(tick), left - tickLength - 3, y(tick), { "text-anchor": "end" }));
  }
  element.append(svg("path", { d: lines, fill: "none", stroke: ink }));
  element.append(label(across.label, (left + right) / 2, bottom + tickLength + 1.5 * lineHeight, centred));
  for (const [i, line] of upLines.entries()) {
    const transform = `translate(${box.left + lineHeight * (i + 0.6)} ${box.top + box.height / 2}) rotate(-90)`;
    element.append(label(line, 0, 0, { ...centred, transform }));
  }
  return { element, x, y, top, bottom };
}

/**
 * Returns an SVG path through some points. It leaves out those without a value.
 * @param {number[]} times
 * @param {(number | null)[]} values
 * @param {(time: number) => number} x
 * @param {(value: number) => number} y
 * @param {string} [after] What follows each point. "h0M" makes each a stroke of no length, which shows as a dot.
 * @returns {string}
 */
export function pathThrough(times, values, x, y, after = "L") {
  let path = "M";
  for (const [i, value] of values.entries()) {
    if (value !== null) path += `${Math.round(10 * x(times[i])) / 10} ${Math.round(10 * y(value)) / 10}${after}`;
  }
  return path.slice(0, -1);
}
