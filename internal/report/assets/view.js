// The data, and what the reader has chosen to look at. The scripts are joined into one module.

/** @typedef {{name: string, times: number[], values: number[]}} Line */
/**
 * @typedef {object} Curve
 * @property {string} id
 * @property {string} plate
 * @property {number} row From 1, or 0 without a well.
 * @property {number} column
 * @property {boolean} blank
 * @property {number} cluster From 1, or 0 for none.
 * @property {string[]} meta
 * @property {(number|null)[]} traits
 * @property {string} flags
 * @property {number|null} floor
 * @property {number} clock
 * @property {number[]} values
 * @property {Line|null} window
 * @property {Line[]} fits
 */
/** @typedef {{name: string, logBottom: number, curves: Curve[]}} Channel */
/** @typedef {{name: string, numeric: boolean, of: (curve: Curve) => string|number|null}} Field */

/**
 * @type {{traits: string[], columns: string[], palette: string[], ramp: number[][], plate: number[],
 *   clocks: number[][], channels: Channel[]}}
 */
const data = JSON.parse(byId("data").textContent);

/** @type {Field[]} What a curve can be coloured or sorted by. */
const fields = [
  ...data.traits.map((name, i) => ({ name, numeric: true, of: (c) => c.traits[i] })),
  ...(data.channels[0].curves.some((c) => c.cluster) ? [{ name: "Cluster", numeric: false, of: (c) => c.cluster || null }] : []),
  ...data.columns.map((name, i) => ({ name, numeric: false, of: (c) => c.meta[i] || null })),
];

/** @type {{channel: Channel, curves: Curve[], chosen: Curve, log: boolean, colour: (curve: Curve) => string}} */
const view = { channel: data.channels[0], curves: [], chosen: data.channels[0].curves[0], log: true, colour: () => "" };

const missingColour = "#aab2bd";
const collator = new Intl.Collator("en", { numeric: true });

/** @param {string} id @returns {HTMLElement} */
function byId(id) {
  return document.getElementById(id);
}

/** Users' text enters the page only through here, as text.
 * @param {string} tag @param {string} text @param {string} [className] @returns {HTMLElement} */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @param {number|null} value @returns {string} */
function brief(value) {
  return value === null ? "" : Math.abs(value) >= 999.5 && Math.abs(value) < 1e7 ? value.toFixed(0) : value.toPrecision(3);
}

/** @param {string|number} a @param {string|number} b @returns {number} */
function compare(a, b) {
  return Number.isNaN(a - b) ? collator.compare(a, b) : a - b;
}

/** @returns {{start: number, end: number, low: number, high: number}} The axes that all curves share. */
function extent() {
  let [start, end, low, high] = [0, 1e-9, 0, 1e-9];
  for (const c of view.channel.curves) {
    const times = data.clocks[c.clock];
    [start, end] = [Math.min(start, times[0] ?? 0), Math.max(end, times.at(-1) ?? 0)];
    for (const v of c.values) [low, high] = [Math.min(low, v), Math.max(high, v)];
  }
  if (!view.log) return { start, end, low, high: high * 1.04 };
  low = view.channel.logBottom;
  return { start, end, low, high: Math.max(high * 1.3, low * 10) };
}

/** @param {number} share From 0 to 1. @returns {string} */
function rampColour(share) {
  const at = 0.88 * share * (data.ramp.length - 1); // the last yellow is too pale for a thin line
  const [from, to] = data.ramp.slice(Math.floor(at));
  return `rgb(${from.map((v, i) => Math.round(v + (at % 1) * (to[i] - v)))})`;
}

/** Sets the curves' colours, and writes their legend. @param {Field} field */
function colourBy(field) {
  const values = [...new Set(view.channel.curves.filter((c) => !c.blank).map(field.of))].filter((v) => v !== null).sort(compare);
  const outliers = Math.floor(values.length / 30); // they would leave all the rest one colour
  const [low, high] = [values[outliers], values.at(-1 - outliers)];
  const rank = new Map(values.map((v, i) => [v, i]));
  const colour = field.numeric ? (v) => rampColour(Math.min(1, Math.max(0, (v - low) / (high - low || 1)))) : (v) => data.palette[rank.get(v) % data.palette.length];
  view.colour = (c) => (c.blank || field.of(c) === null ? missingColour : colour(field.of(c)));

  const steps = values.length > 1 ? [0, 0.25, 0.5, 0.75, 1].map((s) => low + s * (high - low)) : values;
  const keys = field.numeric ? steps.map((v) => [brief(v), colour(v)]) : values.slice(0, 20).map((v) => [v, colour(v)]);
  const spans = [...keys, ["blank, or no value", missingColour]].map(([label, fill]) => {
    const key = element("span", label);
    key.prepend(element("span", "", "swatch"));
    key.firstChild.style.background = fill;
    return key;
  });
  byId("legend").replaceChildren(element("span", `${field.name}:`), ...spans);
}

/**
 * @param {CanvasRenderingContext2D} pen @param {number[]} times @param {number[]} values
 * @param {(time: number) => number} x @param {(value: number) => number} y
 */
function strokeLine(pen, times, values, x, y) {
  pen.beginPath();
  times.forEach((t, i) => pen.lineTo(x(t), y(values[i])));
  pen.stroke();
}
