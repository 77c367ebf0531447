// A column as tables and filters see it, whether it comes from a field of the samples or from text.

import { brief } from "./format.js";

/** @import {Field} from "./data.js" */

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {string} [key] Another name that a filter takes.
 * @property {boolean} isNumeric
 * @property {(row: number) => string} text What the table shows.
 * @property {(row: number) => number} number NaN if the row has none.
 * @property {(row: number) => string} saved What a CSV file holds.
 */

/**
 * Returns the number that a text starts with, after any sign of a bound, or NaN.
 * @param {string} text
 * @returns {number}
 */
export function leadingNumber(text) {
  // A dilution such as 1:64 is its share of the stock.
  const dilution = /^1 ?: ?([\d.]+)$/.exec(text);
  if (dilution) return 1 / Number(dilution[1]);
  const number = Number.parseFloat(text.replace(/^[<>≤≥=\s]+/, "").replace(/^(-?\d+),(\d)/, "$1.$2"));
  // A bound such as >128 lies just beyond its number, so that it passes >128 and fails <=128.
  const beyond = 1e-9 * Math.abs(number);
  if (/^>[^=]/.test(text)) return number + beyond;
  return /^<[^=]/.test(text) ? number - beyond : number;
}

/**
 * @param {string} name
 * @param {boolean} isNumeric
 * @param {(row: number) => string} text
 * @returns {Column}
 */
export function textColumn(name, isNumeric, text) {
  return { name, isNumeric, text, saved: text, number: (row) => leadingNumber(text(row)) };
}

/**
 * @param {Field} field
 * @returns {Column}
 */
export function fieldColumn(field) {
  const { name, key, numbers } = field;
  if (!numbers) return textColumn(name, false, (row) => field.levels?.[field.codes?.[row] ?? -1] ?? "");
  return {
    name,
    key,
    isNumeric: true,
    text: (row) => {
      const value = numbers[row];
      return value === null ? (field.ranges?.[row] ?? "") : brief(value);
    },
    number: (row) => numbers[row] ?? Number.NaN,
    saved: (row) => String(numbers[row] ?? ""),
  };
}

/**
 * Returns a column as a CSV file has it. One of estimates such as "0.8 (0.7 to 0.9)" becomes three columns of numbers.
 * @param {Column} column
 * @param {number[]} rows
 * @returns {{name: string, cells: string[]}[]}
 */
export function savedColumns(column, rows) {
  const cells = rows.map(column.saved);
  const estimates = cells.map(partsOfEstimate);
  if (!column.isNumeric || estimates.every(({ low, high }) => !low && !high)) return [{ name: column.name, cells }];
  const name = column.name.replace(/ \(95% CI\)|, with 95% CI/, "");
  return [
    { name, cells: estimates.map(({ value }) => value) },
    { name: `${name}, lower 95% limit`, cells: estimates.map(({ low }) => low) },
    { name: `${name}, upper 95% limit`, cells: estimates.map(({ high }) => high) },
  ];
}

/**
 * Takes apart what package phrase writes of an estimate.
 * @param {string} text
 * @returns {{value: string, low: string, high: string}}
 */
function partsOfEstimate(text) {
  const number = "-?[\\d.]+(?:e[-+]?\\d+)?";
  /** @param {string} pattern */
  const captured = (pattern) => new RegExp(pattern.replace("N", `(${number})`)).exec(text)?.[1] ?? "";
  return {
    value: captured("^N"),
    low: captured("\\(N to ") || captured("(?:\\(from|^between) N"),
    high: captured(" to N\\)") || captured("^between .* and N"),
  };
}

/** It orders names as people do, with 2 before 10. */
export const collator = new Intl.Collator("en", { numeric: true });

/**
 * Returns some rows in the order of a column. Those without a value come last in either direction.
 * @param {number[]} rows
 * @param {Column} column
 * @param {1 | -1} direction
 * @returns {number[]}
 */
export function sortedBy(rows, column, direction) {
  const keyed = rows.map((row) => ({ row, text: column.text(row), number: column.number(row) }));
  const byNumber = column.isNumeric || keyed.every(({ text, number }) => text === "" || !Number.isNaN(number));
  /** @param {typeof keyed[0]} item */
  const isMissing = (item) => (byNumber ? Number.isNaN(item.number) : item.text === "");
  const known = keyed.filter((item) => !isMissing(item));
  known.sort((a, b) => direction * (byNumber ? a.number - b.number : collator.compare(a.text, b.text)));
  return [...known, ...keyed.filter(isMissing)].map((item) => item.row);
}
