// Decides what the chart shows of the chosen samples: which lines, under what names, and in what colours.

import { nameOf, timesOf } from "./data.js";
import { count } from "./format.js";
import { grouped } from "./lists.js";
import { meanOf } from "./mean.js";
import { ink } from "./picture.js";

/** @import {Colouring} from "./colouring.js" */
/** @import {Samples, Trace} from "./data.js" */
/** @import {Curve} from "./mean.js" */

/** @typedef {"single" | "condition" | "colour"} Grouping Single curves, or the mean of each condition or colour. */
/** @typedef {{name: string, samples: number[], colour: string, dashes: string | undefined}} Series */

/** These tell apart the series of one colour. The first is a whole line. */
export const dashPatterns = [undefined, "7 3", "2 3", "10 3 2 3", "14 5", "5 2 2 2 2 2"];

/**
 * @param {Samples} samples
 * @param {number[]} chosen
 * @param {Grouping} grouping
 * @param {Colouring} colouring
 * @returns {{name: string, samples: number[]}[]}
 */
function groupsOf(samples, chosen, grouping, colouring) {
  if (grouping === "single") return chosen.map((sample) => ({ name: nameOf(samples, sample), samples: [sample] }));
  /** @param {number} sample */
  const titleOf = (sample) => (grouping === "condition" ? samples.titles[sample] : colouring.groupOf?.(sample));
  // Blanks are never averaged with cultures, and two conditions may have one title.
  /** @param {number} sample */
  const keyOf = (sample) =>
    `${grouping === "condition" ? samples.conditions[sample] : samples.conditions[sample] < 0} ${titleOf(sample)}`;
  return [...grouped(chosen, keyOf).values()].map((members) => {
    const untitled = grouping === "condition" ? `like ${samples.ids[members[0]]}` : "all";
    const title = titleOf(members[0]) || (samples.conditions[members[0]] < 0 ? "blank or empty" : untitled);
    return { name: `${title} (${count(members.length, samples.noun)})`, samples: members };
  });
}

/**
 * Returns a series for each chosen sample, or for each group of them. One that mixes colours gets its own.
 * @param {Samples} samples
 * @param {number[]} chosen
 * @param {Grouping} grouping
 * @param {Colouring} colouring
 * @returns {{series: Series[], areDistinct: boolean}} They are distinct if a legend can tell them all apart.
 */
export function seriesOf(samples, chosen, grouping, colouring) {
  const mostNamed = 24;
  const groups = groupsOf(samples, chosen, grouping, colouring);
  /** @type {Series[]} */
  const series = groups.map((group, i) => {
    const colour = colouring.colourOf(group.samples[0]);
    const isMixed = group.samples.some((sample) => colouring.colourOf(sample) !== colour);
    const own = groups.length <= samples.palette.length ? samples.palette[i] : ink;
    return { ...group, colour: isMixed ? own : colour, dashes: undefined };
  });
  const byColour = [...grouped(series, (one) => one.colour).values()];
  const areDistinct = series.length <= mostNamed && byColour.every((alike) => alike.length <= dashPatterns.length);
  for (const alike of areDistinct ? byColour : []) {
    for (const [i, one] of alike.entries()) one.dashes = dashPatterns[i];
  }
  return { series, areDistinct };
}

/**
 * Returns a series' curve in a trace: its sample's own, or the mean of its samples'. The band of a mean is its
 * spread, unless the lines have bands of their own, as forecasts do. It is then the mean of those.
 * @param {Samples} samples
 * @param {Series} series
 * @param {Trace} trace
 * @returns {Curve | undefined}
 */
export function curveOf(samples, series, trace) {
  const lines = series.samples.map((sample) => trace.lines[sample]).filter((line) => line !== null);
  const curves = lines.map((line) => ({ ...line, times: timesOf(samples, line) }));
  if (curves.length < 2) return curves[0];
  const mean = meanOf(curves);
  if (!curves[0].low) return mean;
  /** @param {"low" | "high"} edge */
  const meanEdge = (edge) =>
    meanOf(curves.map((curve) => ({ ...curve, values: curve[edge] ?? [] }))).values.map(Number);
  return { ...mean, low: meanEdge("low"), high: meanEdge("high") };
}
