// Gives samples their colours by a field. Those of text come with the data, so they are the same in every figure.

import { nameOf } from "./data.js";
import { addColourScale, addLegend } from "./legend.js";
import { grey } from "./picture.js";

/** @import {Field, Samples} from "./data.js" */
/** @import {Entry} from "./legend.js" */
/** @import {Picture} from "./picture.js" */

/**
 * @typedef {object} Colouring
 * @property {(sample: number) => string} colourOf
 * @property {(sample: number) => string} [groupOf] The value that a sample shares with the others of its colour.
 * @property {(picture: Picture, shown: number[], mark: Entry["mark"]) => void} explain Adds the legend of some samples.
 */

/** A longer legend would leave no room for the picture. */
const mostListed = 40;

/**
 * @param {Samples} samples
 * @param {number} sample
 * @returns {boolean}
 */
function isCulture(samples, sample) {
  return samples.conditions[sample] >= 0;
}

/**
 * @param {Entry[]} entries
 * @returns {Entry[]}
 */
function firstListed(entries) {
  if (entries.length <= mostListed) return entries;
  return [...entries.slice(0, mostListed), { label: `and ${entries.length - mostListed} more` }];
}

/**
 * @param {Samples} samples
 * @param {Field} field
 * @returns {Colouring}
 */
function byText(samples, { name, codes = [], levels = [], colours = [] }) {
  // A blank's flags say something of it, whereas its layout values are those of no culture.
  const isFlags = name === "Flags";
  /** @param {number} sample */
  const levelOf = (sample) => ((isFlags || isCulture(samples, sample)) && colours[codes[sample]] ? codes[sample] : -1);
  const none = isFlags ? "none" : "blank, empty or none";
  return {
    colourOf: (sample) => colours[levelOf(sample)] ?? grey,
    groupOf: (sample) => levels[levelOf(sample)] ?? none,
    explain(picture, shown, mark) {
      const present = new Set(shown.map(levelOf));
      const entries = colours.map((colour, i) => ({ label: levels[i], colour, mark })).filter((_, i) => present.has(i));
      const uncoloured = present.has(-1) ? [{ label: none, colour: grey, mark }] : [];
      addLegend(picture, [{ label: `${name}:` }, ...firstListed(entries), ...uncoloured]);
    },
  };
}

/**
 * @param {string[]} ramp
 * @param {number} share From 0 to 1.
 * @returns {string}
 */
function rampColour(ramp, share) {
  // The last yellow is too pale for a thin line.
  const lightest = 0.88;
  const position = lightest * share * (ramp.length - 1);
  const [from, to] = ramp.slice(Math.floor(position));
  const primaries = [1, 3, 5].map((start) => {
    const [low, high] = [from, to].map((colour) => Number.parseInt(colour.slice(start, start + 2), 16));
    return Math.round(low + (position % 1) * (high - low));
  });
  return `#${primaries.map((primary) => primary.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * @param {Samples} samples
 * @param {string} name
 * @param {(number | null)[]} numbers
 * @returns {Colouring}
 */
function byNumber(samples, name, numbers) {
  // This share at each end is left off the scale, since a few outliers would give all the rest one colour.
  const outlierShare = 1 / 50;
  const values = numbers.map((value, sample) => (isCulture(samples, sample) ? value : null));
  const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
  const outliers = Math.floor(outlierShare * sorted.length);
  const low = sorted[outliers];
  const high = sorted[sorted.length - 1 - outliers];
  /** @param {number | null} value */
  const colourOf = (value) =>
    value === null ? grey : rampColour(samples.ramp, Math.min(1, Math.max(0, (value - low) / (high - low || 1))));
  return {
    colourOf: (sample) => colourOf(values[sample]),
    explain(picture, shown, mark) {
      if (sorted.length > 0) addColourScale(picture, { name, low, high, colourOf, isClipped: outliers > 0 });
      if (shown.some((sample) => values[sample] === null)) {
        addLegend(picture, [{ label: "blank, empty or no single value", colour: grey, mark }]);
      }
    },
  };
}

/**
 * Gives each chosen sample a colour of its own, or all one colour if they are too many for that.
 * @param {Samples} samples
 * @param {number[]} chosen
 * @returns {Colouring}
 */
function bySample(samples, chosen) {
  const areFew = chosen.length <= samples.palette.length;
  const colours = new Map(chosen.map((sample, i) => [sample, samples.palette[areFew ? i : 0]]));
  return {
    colourOf: (sample) => colours.get(sample) ?? grey,
    explain(picture, shown, mark) {
      const entries = areFew
        ? chosen.map((sample) => ({ label: nameOf(samples, sample), colour: colours.get(sample), mark }))
        : [{ label: `chosen ${samples.noun}`, colour: samples.palette[0], mark }];
      if (shown.some((sample) => !colours.has(sample))) entries.push({ label: "not chosen", colour: grey, mark });
      addLegend(picture, entries);
    },
  };
}

/**
 * @param {Samples} samples
 * @param {Field | undefined} field Without one, the chosen samples get colours of their own.
 * @param {number[]} chosen
 * @returns {Colouring}
 */
export function colouringBy(samples, field, chosen) {
  if (!field) return bySample(samples, chosen);
  return field.numbers ? byNumber(samples, field.name, field.numbers) : byText(samples, field);
}
