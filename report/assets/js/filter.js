// Turns what a reader types, such as "strain=wild type rate>1 LB", into the rows that match all its parts.

import { leadingNumber } from "./column.js";

/** @import {Column} from "./column.js" */
/** @typedef {(row: number) => boolean} Test */

/** A mistake in a filter, whose message is for the reader. */
class FilterMistake extends Error {}

/** @type {Record<string, (value: number, limit: number) => boolean>} */
const comparisons = {
  "<": (value, limit) => value < limit,
  "<=": (value, limit) => value <= limit,
  ">": (value, limit) => value > limit,
  ">=": (value, limit) => value >= limit,
};

/**
 * Gives text one spelling, whatever its case, spaces, underscores and signs.
 * @param {string} text
 * @returns {string}
 */
function plain(text) {
  const signs = text.replaceAll("≤", "<=").replaceAll("≥", ">=").replaceAll("≠", "!=").replaceAll("−", "-");
  // The sign for an increment looks just like a capital delta, and is what some keyboards give.
  const letters = signs.normalize("NFKC").replaceAll("∆", "Δ").toLowerCase();
  return letters.replace(/[\s_]+/g, " ").trim();
}

/**
 * Returns every name by which a column can be called: its own, that without its unit, its key, and any word of its
 * name that no other column has.
 * @param {Column[]} columns
 * @returns {Map<string, Column>}
 */
function namesOf(columns) {
  /** @param {Column} column */
  const bareName = (column) => plain(column.name.replace(/ \(.*/, ""));
  /** @type {Map<string, Column>} */
  const names = new Map();
  for (const column of columns) {
    for (const word of bareName(column).split(/[ ,]+/)) {
      const having = columns.filter((other) => bareName(other).split(/[ ,]+/).includes(word));
      if (having.length === 1) names.set(word, column);
    }
  }
  // Each kind of name beats those before it, and an earlier column beats a later one.
  const reversed = [...columns].reverse();
  for (const column of reversed) names.set(bareName(column), column);
  for (const column of reversed) names.set(plain(column.key ?? ""), column);
  for (const column of reversed) names.set(plain(column.name), column);
  names.delete("");
  return names;
}

/**
 * Splits a filter into the words before its first condition, and its conditions.
 * @param {string} filter
 * @param {Map<string, Column>} names
 * @returns {{words: string, conditions: {column: Column, operator: string, value: string}[]}}
 */
function split(filter, names) {
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  const anyName = longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  const opening = new RegExp(`(?:^|,? and |[,;] ?| )(${anyName}) ?(<=|>=|!=|==?|<|>) ?`);
  const [words, ...parts] = filter.split(opening);
  const conditions = [];
  for (let i = 0; i < parts.length; i += 3) {
    const column = names.get(parts[i]);
    if (column) conditions.push({ column, operator: parts[i + 1], value: parts[i + 2] });
  }
  return { words, conditions };
}

/**
 * Returns the values of a row's cell: the whole of it, and each flag in it.
 * @param {Column} column
 * @param {number} row
 * @returns {string[]}
 */
function valuesIn(column, row) {
  const whole = plain(column.text(row));
  return [whole, ...whole.split("; ")];
}

/**
 * Tests a column of text for the longest start of what was typed that names one or more of its values. If none does,
 * a part of a value will do, as while the reader is still typing.
 * @param {Column} column
 * @param {string} typed
 * @param {number[]} rows
 * @returns {{test: Test, rest: string}} The rest is what was typed after the value.
 */
function equalsText(column, typed, rows) {
  const known = new Set(rows.flatMap((row) => valuesIn(column, row)));
  const words = typed.split(" ");
  for (let length = words.length; length > 0; length--) {
    const value = words.slice(0, length).join(" ");
    const alternatives = value.split(/ ?[,|] ?| or /).map((one) => one.replace(/^["'“‘](.*)["'”’]$/, "$1"));
    const wanted = known.has(value) ? [value] : alternatives;
    const isBegun = length < words.length && [...known].some((one) => one.startsWith(typed));
    if (wanted.every((one) => known.has(one)) && !isBegun) {
      /** @type {Test} */
      const test = (row) => valuesIn(column, row).some((one) => wanted.includes(one));
      return { test, rest: words.slice(length).join(" ") };
    }
  }
  // A number that no row has must not match the longer numbers that hold its digits.
  if (!Number.isNaN(Number(typed))) return { test: (row) => column.number(row) === Number(typed), rest: "" };
  return { test: (row) => plain(column.text(row)).includes(typed), rest: "" };
}

/**
 * Tests a column against a number. A row without one passes no comparison.
 * @param {Column} column
 * @param {string} operator
 * @param {string} typed
 * @param {number[]} rows
 * @returns {{test: Test, rest: string}}
 */
function comparesNumber(column, operator, typed, rows) {
  const [first, ...rest] = typed.split(" ");
  const limit = leadingNumber(first);
  if (Number.isNaN(limit)) throw new FilterMistake(`Put a number after ${column.name} ${operator}.`);
  if (!column.isNumeric) {
    const numbered = rows.filter((row) => column.number(row) > 0);
    const units = new Set(numbered.map((row) => plain(column.text(row)).replace(/^[\d.,:]+ ?/, "")));
    if (units.size > 1) throw new FilterMistake(`The values of ${column.name} are not numbers of one unit.`);
    if (units.has(rest[0])) rest.shift();
  }
  return { test: (row) => comparisons[operator](column.number(row), limit), rest: rest.join(" ") };
}

/**
 * @param {Column[]} columns
 * @param {string} word
 * @param {number[]} rows
 * @returns {Test} Whether any text of a row holds the word.
 */
function holdsWord(columns, word, rows) {
  const texts = columns.filter((column) => !column.isNumeric);
  /** @type {Test} */
  const test = (row) => texts.some((column) => plain(column.text(row)).includes(word));
  const unknown = /^([^<>=!]+)[<>=!]/.exec(word);
  if (unknown && !rows.some(test)) {
    const names = columns.map((column) => column.name).join(", ");
    throw new FilterMistake(`No single column is called “${unknown[1]}”. The columns are: ${names}.`);
  }
  return test;
}

/**
 * @param {string} filter
 * @param {Column[]} columns
 * @param {number[]} rows
 * @returns {Test[]}
 */
function testsOf(filter, columns, rows) {
  const { words, conditions } = split(plain(filter), namesOf(columns));
  const freeText = [words];
  /** @type {Test[]} */
  const tests = [];
  for (const { column, operator, value } of conditions.filter((condition) => condition.value !== "")) {
    const { test, rest } =
      operator in comparisons ? comparesNumber(column, operator, value, rows) : equalsText(column, value, rows);
    tests.push(operator === "!=" ? (row) => !test(row) : test);
    freeText.push(rest);
  }
  const freeWords = freeText.join(" ").replace(/ ?([<>=!]+) ?/g, "$1");
  for (const word of freeWords.split(" ").filter(Boolean)) tests.push(holdsWord(columns, word, rows));
  return tests;
}

/**
 * Returns the rows that a filter keeps or, if it has a mistake, none and a sentence on what is wrong.
 * @param {string} filter
 * @param {Column[]} columns
 * @param {number[]} rows
 * @returns {{rows: number[], mistake: string}}
 */
export function filterRows(filter, columns, rows) {
  try {
    const tests = testsOf(filter, columns, rows);
    return { rows: rows.filter((row) => tests.every((test) => test(row))), mistake: "" };
  } catch (error) {
    if (!(error instanceof FilterMistake)) throw error;
    return { rows: [], mistake: error.message };
  }
}
