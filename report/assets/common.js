// What the scripts of every section share. Each section joins it into a module of its own.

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

/** @param {string} id @param {string[]} names A single one offers no choice, and is hidden. */
function fillSelect(id, names) {
  byId(id).replaceChildren(...names.map((name) => new Option(name, name)));
  byId(id).parentElement.hidden = names.length < 2;
}

/** @param {number[][]} ramp @param {number} share From 0 to 1. @returns {string} */
function rampColour(ramp, share) {
  const at = 0.88 * share * (ramp.length - 1); // the last yellow is too pale for a thin line
  const [from, to] = ramp.slice(Math.floor(at));
  return `rgb(${from.map((v, i) => Math.round(v + (at % 1) * (to[i] - v)))})`;
}

/**
 * Chooses the colours of a field's values, and writes their legend.
 * @param {{palette: string[], ramp: number[][]}} colours @param {(string|number|null)[]} all
 * @param {{name: string, numeric: boolean}} field @param {HTMLElement} legend @param {string} missing What null stands for.
 * @returns {(value: string|number|null) => string}
 */
function colourScale({ palette, ramp }, all, field, legend, missing) {
  const values = [...new Set(all)].filter((v) => v !== null).sort(compare);
  const outliers = Math.floor(values.length / 30); // they would leave all the rest one colour
  const [low, high] = [values[outliers], values.at(-1 - outliers)];
  const rank = new Map(values.map((v, i) => [v, i]));
  const colour = field.numeric ? (v) => rampColour(ramp, Math.min(1, Math.max(0, (v - low) / (high - low || 1)))) : (v) => palette[rank.get(v) % palette.length];

  const steps = values.length > 1 ? [0, 0.25, 0.5, 0.75, 1].map((s) => low + s * (high - low)) : values;
  const keys = field.numeric ? steps.map((v) => [brief(v), colour(v)]) : values.slice(0, 20).map((v) => [v, colour(v)]);
  const spans = [...keys, ...(all.includes(null) ? [[missing, missingColour]] : [])].map(([label, fill]) => {
    const key = element("span", label);
    key.prepend(element("span", "", "swatch"));
    key.firstChild.style.background = fill;
    return key;
  });
  const repeats = !field.numeric && values.length > palette.length ? ` (${values.length} values, so colours repeat)` : "";
  legend.replaceChildren(element("span", `${field.name}${repeats}:`), ...spans);
  return (value) => (value === null ? missingColour : colour(value));
}
