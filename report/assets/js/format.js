// Numbers and counts in words.

/** The page's data has about seven digits, so a number that is this near to 1 is 1. */
const roundingError = 1e-6;

/**
 * Returns a number in about three digits. One just under 1 gets as many as tell it from 1, since it may be a score.
 * @param {number} value
 * @returns {string}
 */
export function brief(value) {
  const size = Math.abs(value);
  if (size >= 999.5 && size < 1e7) return value.toFixed(0);
  if (value > 0.999 && value < 1 - roundingError) return value.toFixed(Math.ceil(-Math.log10(1 - value)) + 1);
  return value === 0 ? "0" : value.toPrecision(3);
}

/**
 * Returns a count with its noun, which must have a regular plural.
 * @param {number} n
 * @param {string} noun
 * @returns {string}
 */
export function count(n, noun) {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

/**
 * @param {string} words
 * @returns {string}
 */
export function capitalised(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
