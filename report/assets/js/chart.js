// Draws the chosen samples on one chart, with a panel for each of their channels.

import { drawAxes, linearAxis, logAxis, pathThrough } from "./axes.js";
import { svg } from "./dom.js";
import { count } from "./format.js";
import { addLegend } from "./legend.js";
import { extent, spaced } from "./lists.js";
import { grey, ink, Picture } from "./picture.js";
import { curveOf, dashPatterns, seriesOf } from "./series.js";

/** @import {Box} from "./axes.js" */
/** @import {Colouring} from "./colouring.js" */
/** @import {Panel, Samples, Trace} from "./data.js" */
/** @import {Entry} from "./legend.js" */
/** @import {Curve} from "./mean.js" */
/** @import {Grouping, Series} from "./series.js" */

/**
 * @typedef {object} ChartOptions
 * @property {Samples} samples
 * @property {Panel[]} panels
 * @property {number[]} chosen
 * @property {Colouring} colouring
 * @property {Grouping} grouping
 * @property {boolean} isLog
 * @property {{from: number | null, until: number | null}} span The hours to show. An end that is null is open.
 * @property {{low: number, high: number}} [hours] The time axis, if it is not to follow the curves.
 * @property {(axes: ReturnType<typeof drawAxes>) => SVGElement} [overlay] Draws over each panel.
 */

/** @typedef {{series: Series, trace: Trace, curve: Curve}} Mark */

/** The panels share this many series. More would make a blot, and slow the page. */
const mostSeries = 400;
const bandOpacity = 0.16;
const asideColours = [ink, "#6b6b6b", "#882255", "#332288"];

/**
 * @param {Curve} curve
 * @param {ChartOptions["span"]} span
 * @returns {Curve} The part of it that lies within the span.
 */
function within(curve, { from, until }) {
  if (from === null && until === null) return curve;
  /** @type {(value: number | null, i: number) => boolean} */
  const isShown = (_, i) => curve.times[i] >= (from ?? -Infinity) && curve.times[i] <= (until ?? Infinity);
  const { times, values, low, high } = curve;
  return {
    times: times.filter(isShown),
    values: values.filter(isShown),
    low: low?.filter(isShown),
    high: high?.filter(isShown),
  };
}

/**
 * @param {Trace} trace
 * @returns {boolean} Whether its lines have bands of their own.
 */
function isBanded(trace) {
  return trace.lines.find((line) => line !== null)?.low !== undefined;
}

/**
 * Returns what a panel shows of some series. The asides would crowd it, unless one sample is shown alone.
 * @param {ChartOptions} options
 * @param {Panel} panel
 * @param {Series[]} series
 * @returns {Mark[]}
 */
function marksOf({ samples, chosen, span }, panel, series) {
  const traces = (panel.traces ?? []).filter((trace) => trace.role !== "aside" || chosen.length === 1);
  const hasOwnBands = traces.some(isBanded);
  return traces.flatMap((trace) =>
    series.flatMap((one) => {
      const curve = curveOf(samples, one, trace);
      if (!curve) return [];
      // Two kinds of band in one colour could not be told apart.
      const shown = hasOwnBands && !isBanded(trace) ? { times: curve.times, values: curve.values } : curve;
      return [{ series: one, trace, curve: within(shown, span) }];
    }),
  );
}

/**
 * Returns how a trace looks, but for its series' own colour and dashes. Readings are dots where a model has the line.
 * @param {Trace} trace
 * @param {Panel} panel
 * @param {boolean} isAlone Whether the panel has one series, which needs no colour to tell it from others.
 * @returns {{isDotted: boolean, colour?: string, dashes?: string}}
 */
function lookOf(trace, { traces = [] }, isAlone) {
  const hasModel = traces.some((other) => other.role === "model");
  if (trace.role === "readings") return { isDotted: hasModel, colour: hasModel && isAlone ? ink : undefined };
  if (trace.role === "model") return { isDotted: false };
  if (hasModel) return { isDotted: false, colour: grey, dashes: dashPatterns[1] };
  const place = traces.filter((other) => other.role === "aside").indexOf(trace);
  const colour = asideColours[place % asideColours.length];
  return { isDotted: false, colour, dashes: dashPatterns[place % dashPatterns.length] };
}

/**
 * @param {Mark} mark
 * @param {Panel} panel
 * @param {ReturnType<typeof drawAxes>} axes
 * @param {number} crowd How many series the panel has.
 * @returns {SVGElement}
 */
function drawMark({ series, trace, curve }, panel, { x, y }, crowd) {
  const { times, values, low, high } = curve;
  const look = lookOf(trace, panel, crowd === 1);
  const isCrowded = crowd > 24;
  const stroke = look.colour ?? series.colour;
  const group = svg("g", { class: "series", fill: "none", stroke }, svg("title", {}, series.name));
  if (series.samples.length === 1) group.dataset.sample = String(series.samples[0]);
  if (low && high && times.length > 0) {
    const outline = pathThrough([...times, ...[...times].reverse()], [...low, ...[...high].reverse()], x, y);
    group.append(svg("path", { class: "band", d: `${outline}Z`, fill: stroke, stroke: "none", opacity: bandOpacity }));
  }
  if (!look.isDotted) {
    const width = isCrowded ? 1 : 1.8;
    const dashes = look.colour ? look.dashes : series.dashes;
    const d = pathThrough(times, values, x, y);
    group.append(svg("path", { d, "stroke-width": width, "stroke-dasharray": dashes, opacity: isCrowded ? 0.6 : 1 }));
  }
  if (look.isDotted || (crowd === 1 && trace.role === "readings")) {
    const d = pathThrough(times, values, x, y, "h0M");
    group.append(svg("path", { d, "stroke-width": isCrowded ? 2 : 3.5, "stroke-linecap": "round" }));
  }
  return group;
}

/**
 * @param {ChartOptions} options
 * @param {Panel} panel
 * @param {Mark[]} marks
 * @param {Box} box
 * @returns {SVGElement}
 */
function drawPanel({ isLog, hours, overlay }, panel, marks, box) {
  const range = extent(marks.flatMap(({ curve }) => [curve.values, curve.low ?? [], curve.high ?? []]));
  const time = linearAxis("Time (h)", hours ?? extent(marks.map(({ curve }) => curve.times)));
  const axes = drawAxes(box, time, isLog ? logAxis(panel.axis, range, panel.logBottom) : linearAxis(panel.axis, range));
  const crowd = new Set(marks.map((mark) => mark.series)).size;
  const drawn = svg("g", {}, axes.element, ...marks.map((mark) => drawMark(mark, panel, axes, crowd)));
  if (overlay) drawn.append(overlay(axes));
  return drawn;
}

/**
 * Returns the entries that tell a panel's kinds of line apart, if it has several, and that explain a mean's band.
 * @param {Panel} panel
 * @param {Mark[]} marks
 * @returns {Entry[]}
 */
function traceEntries(panel, marks) {
  const traces = [...new Set(marks.map((mark) => mark.trace))];
  const areMeans = marks.some((mark) => mark.series.samples.length > 1);
  const isOneSeries = marks.every((mark) => mark.series === marks[0].series);
  /** @type {Entry[]} */
  const entries = traces.map((trace) => {
    const { isDotted, colour, dashes } = lookOf(trace, panel, isOneSeries);
    const label = trace.name;
    return {
      label,
      colour: colour ?? (isOneSeries ? marks[0].series.colour : ink),
      dashes,
      mark: isDotted ? "dot" : "line",
    };
  });
  const needed = traces.some((trace) => trace.role !== "readings") ? entries : [];
  if (!areMeans) return needed;
  if (traces.some(isBanded)) return [...needed, { label: "Each is a mean." }];
  return [...needed, { label: "mean ± one standard deviation", colour: "#d7d7d7", mark: "area" }];
}

/**
 * @param {ChartOptions} options
 * @param {number} width In pixels.
 * @returns {SVGSVGElement}
 */
export function drawChart(options, width) {
  const { samples, panels, chosen, colouring, grouping } = options;
  const picture = new Picture(width, `The curves of ${count(chosen.length, samples.noun)}`);
  const { series, areDistinct } = seriesOf(samples, chosen, chosen.length === 1 ? "single" : grouping, colouring);
  const shown = spaced(series, Math.ceil(mostSeries / panels.length));
  const marks = panels.map((panel) => marksOf(options, panel, shown));

  if (chosen.length === 0) picture.write(`No ${samples.noun} is chosen.`);
  else if (chosen.length === 1) picture.write(series[0].name, { "font-weight": "bold" });
  else if (areDistinct)
    addLegend(
      picture,
      series.map(({ name, colour, dashes }) => ({ label: name, colour, dashes })),
    );
  else colouring.explain(picture, chosen, "line");
  addLegend(picture, traceEntries(panels[0], marks[0]));

  const leastPanelWidth = 200;
  const columns = Math.max(1, Math.min(panels.length, Math.floor(width / leastPanelWidth)));
  const height = columns === 1 && panels.length === 1 ? 310 : 240;
  for (const [i, panel] of panels.entries()) {
    const left = (width * (i % columns)) / columns;
    const top = picture.height + height * Math.floor(i / columns);
    picture.element.append(drawPanel(options, panel, marks[i], { left, top, width: width / columns, height }));
  }
  picture.height += height * Math.ceil(panels.length / columns);
  if (shown.length < series.length) {
    picture.write(`This shows ${shown.length} of the ${series.length} chosen curves. The CSV has them all.`);
  }
  picture.write(samples.remark);
  return picture.finish();
}

/**
 * Returns the chart's data as rows of a table, with every chosen series.
 * @param {ChartOptions} options
 * @returns {string[][]}
 */
export function chartRows(options) {
  const { samples, panels, chosen, colouring, grouping } = options;
  const { series } = seriesOf(samples, chosen, chosen.length === 1 ? "single" : grouping, colouring);
  /** @param {number | null | undefined} value */
  const cell = (value) => (typeof value === "number" ? String(Number(value.toPrecision(6))) : "");
  const rows = [["series", "quantity", "line", "time_h", "value", "band_low", "band_high"]];
  for (const panel of panels) {
    for (const { series: one, trace, curve } of marksOf(options, panel, series)) {
      for (const [i, time] of curve.times.entries()) {
        const numbers = [time, curve.values[i], curve.low?.[i], curve.high?.[i]];
        rows.push([one.name, panel.axis, trace.name, ...numbers.map(cell)]);
      }
    }
  }
  return rows;
}
