// One well's curve, with handles for the time range of the experiment and for the window of the well's rate.

import { drawChart } from "/report/js/chart.js";
import { colouringBy } from "/report/js/colouring.js";
import { timesOf } from "/report/js/data.js";
import { svg } from "/report/js/dom.js";
import { drawHandle } from "./handles.js";

/** @import {Samples, View} from "/report/js/data.js" */
/** @import {Handle} from "./handles.js" */

/** @typedef {{low: number, high: number}} Span In hours. */

/**
 * @typedef {object} WellChart
 * @property {Samples} samples
 * @property {View} view
 * @property {number} sample
 * @property {boolean} isLog
 * @property {Span} run The times of all the readings, with none dropped.
 * @property {(end: "low" | "high", hours: number) => void} moveRange
 * @property {(window: Span) => void} moveWindow
 * @property {Span | undefined} window The well's own, if it has one.
 */

/**
 * @param {WellChart} chart
 * @param {(name: string, role: string) => boolean} isWanted
 * @returns {Span | undefined} The times that one of the well's lines covers.
 */
function spanOf({ samples, view, sample }, isWanted) {
  const line = view.panels?.[0].traces?.find(({ name, role }) => isWanted(name, role))?.lines[sample];
  const times = line ? timesOf(samples, line) : [];
  return times.length > 1 ? { low: times[0], high: times[times.length - 1] } : undefined;
}

/**
 * @param {WellChart} chart
 * @returns {Handle[]}
 */
function handlesOf(chart) {
  const { run, moveRange, moveWindow } = chart;
  const range = spanOf(chart, (_, role) => role === "readings") ?? run;
  const third = (range.high - range.low) / 3;
  const found = spanOf(chart, (name) => name.includes("gave the growth rate"));
  const window = chart.window ?? found ?? { low: range.low + third, high: range.high - third };
  // The two ends of a span keep this far apart.
  const gap = (run.high - run.low) / 100;
  const ofRange = { colour: "#55606e", isGripOnTop: false };
  const ofWindow = { colour: "#c25400", isGripOnTop: true };
  return [
    {
      ...ofRange,
      id: "range-start",
      label: "Start time of all the wells",
      hours: range.low,
      limits: { low: run.low, high: range.high - gap },
      move: (hours) => moveRange("low", hours),
    },
    {
      ...ofRange,
      id: "range-end",
      label: "End time of all the wells",
      hours: range.high,
      limits: { low: range.low + gap, high: run.high },
      move: (hours) => moveRange("high", hours),
    },
    {
      ...ofWindow,
      id: "window-start",
      label: "Start of this well's window",
      hours: window.low,
      limits: { low: run.low, high: window.high - gap },
      move: (low) => moveWindow({ ...window, low }),
    },
    {
      ...ofWindow,
      id: "window-end",
      label: "End of this well's window",
      hours: window.high,
      limits: { low: window.low + gap, high: run.high },
      move: (high) => moveWindow({ ...window, high }),
    },
  ];
}

/**
 * @param {WellChart} chart
 * @param {number} width In pixels.
 * @returns {SVGSVGElement}
 */
export function drawWellChart(chart, width) {
  const { samples, view, sample, isLog, run } = chart;
  const drawn = drawChart(
    {
      samples,
      panels: view.panels ?? [],
      chosen: [sample],
      colouring: colouringBy(samples, undefined, [sample]),
      grouping: "single",
      isLog,
      span: { from: null, until: null },
      hours: run,
      overlay: (axes) => svg("g", {}, ...handlesOf(chart).map((handle) => drawHandle(handle, axes))),
    },
    width,
  );
  // An image would hide its handles from a screen reader.
  drawn.setAttribute("role", "group");
  return drawn;
}
