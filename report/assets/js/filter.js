// Turns what a reader types, such as "strain=wild type rate>1 LB", into the rows that match all its parts.

import { leadingNumber } from "./column.js";

/** @import {Column} from "./column.js" */
/** @typedef {(row: number) => boolean} Test */
/** @typedef {{test: Test, rest: string, remark?: string}} Parsed The rest is what was typed after the value. */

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
  const signs = text
    .replaceAll("≤", "<=")
    .replaceAll("≥", ">=")
    .replaceAll("≠", "!=")
    .replaceAll("−", "-")
    .replace(/=([<>])(?= ?[-\d.])/g, "$1=");
  // The sign for an increment looks just like a capital delta, and is what some keyboards give.
  const letters = signs.normalize("NFKC").replaceAll("∆", "Δ").toLowerCase();
  return letters.replace(/[\s_]+/g, " ").trim();
}

/**
 * Returns every name by which a column can be called: its own, that without its unit, its key, and any word of its
 * name that no other column has, or ends in.
 * @param {Column[]} columns
 * @returns {Map<string, Column>}
 */
function namesOf(columns) {
  /** @param {Column} column */
  const bareName = (column) => plain(column.name.replace(/ \(.*/, ""));
  /** @param {Column} column */
  const wordsOf = (column) => bareName(column).split(/[ ,]+/);
  /** @type {Map<string, Column>} */
  const names = new Map();
  for (const column of columns) {
    for (const word of wordsOf(column)) {
      const having = columns.filter((other) => wordsOf(other).includes(word));
      const endingInIt = having.filter((other) => wordsOf(other).at(-1) === word);
      const named = having.length === 1 ? having : endingInIt;
      if (named.length === 1 && named[0] === column) names.set(word, column);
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
 * @param {Map<string, Column>} names
 * @returns {string} The pattern of any of them.
 */
function patternOf(names) {
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  return longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
}

/**
 * Splits a filter into the words before its first condition, and its conditions.
 * @param {string} filter
 * @param {Map<string, Column>} names
 * @returns {{words: string, conditions: {column: Column, operator: string, value: string}[]}}
 */
function split(filter, names) {
  const [words, ...parts] = filter.split(new RegExp(`(?:^|,? and |[,;] ?| )(${patternOf(names)}) ?(<=|>=|!=|=|<|>) ?`));
  const conditions = [];
  for (let i = 0; i < parts.length; i += 3) {
    const column = names.get(parts[i]);
    if (column && parts[i + 2] !== "") conditions.push({ column, operator: parts[i + 1], value: parts[i + 2] });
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
 * @returns {Parsed}
 */
function equalsText(column, typed, rows) {
  const known = new Set(rows.flatMap((row) => valuesIn(column, row)));
  const words = typed.split(" ");
  for (let length = words.length; length > 0; length--) {
    const value = words.slice(0, length).join(" ");
    // A programmer may type == for =, and a value may have quotes.
    const alternatives = value.split(/ ?[,|] ?| or /).map((one) => one.replace(/^= ?|^["'“‘]|["'”’]$/g, ""));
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
  const remark = `No ${column.name} is just “${typed}”, so any that holds those letters counts.`;
  return { test: (row) => plain(column.text(row)).includes(typed), rest: "", remark };
}

/**
 * Returns the unit that the values of a column have after their numbers, which is empty if they have none.
 * @param {Column} column
 * @param {number[]} rows
 * @returns {string}
 */
function unitOf(column, rows) {
  if (column.isNumeric) return plain(/\((.*)\)/.exec(column.name)?.[1] ?? "");
  const numbered = rows.filter((row) => column.number(row) > 0);
  const units = new Set(numbered.map((row) => plain(column.text(row)).replace(/^[\d.,:]+ ?/, "")));
  if (units.size > 1) throw new FilterMistake(`The values of ${column.name} are not numbers of one unit.`);
  return [...units][0] ?? "";
}

/**
 * Tests a column against a number. A row without one passes no comparison.
 * @param {Column} column
 * @param {string} operator
 * @param {string} typed
 * @param {number[]} rows
 * @returns {Parsed}
 */
function comparesNumber(column, operator, typed, rows) {
  const [, number = "", after = ""] = /^(-?[\d.,:]+(?:e[-+]?\d+)?)(.*)/.exec(typed) ?? [];
  const limit = leadingNumber(number);
  if (Number.isNaN(limit)) throw new FilterMistake(`Put a number after ${column.name} ${operator}.`);
  const unit = unitOf(column, rows);
  const rest = unit !== "" && `${after.trim()} `.startsWith(`${unit} `) ? after.trim().slice(unit.length) : after;
  // What touches the number, or has a slash, can only be another unit.
  if (/^[^ %]|^ \S*\//.test(rest)) throw new FilterMistake(`Give the number alone, in the unit of ${column.name}.`);
  return { test: (row) => comparisons[operator](column.number(row), limit), rest: rest.replace(/^%/, "") };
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
 * Returns the test of a filter that has no "or" between its conditions.
 * @param {string} filter
 * @param {Column[]} columns
 * @param {number[]} rows
 * @returns {{test: Test, remarks: string[]}}
 */
function allOf(filter, columns, rows) {
  const { words, conditions } = split(filter, namesOf(columns));
  const parsed = conditions.map(({ column, operator, value }) =>
    operator in comparisons ? comparesNumber(column, operator, value, rows) : equalsText(column, value, rows),
  );
  /** @type {Test[]} */
  const tests = parsed.map(({ test }, i) => (conditions[i].operator === "!=" ? (row) => !test(row) : test));
  const freeText = [words, ...parsed.map(({ rest }) => rest)].join(" ").replace(/ ?([<>=!]+) ?/g, "$1");
  const freeWords = freeText.split(" ").filter((word) => word !== "" && word !== "and");
  tests.push(...freeWords.map((word) => holdsWord(columns, word, rows)));
  return { test: (row) => tests.every((test) => test(row)), remarks: parsed.flatMap(({ remark }) => remark ?? []) };
}

/**
 * Returns the rows that a filter keeps, with a sentence on any doubt. A filter that has a mistake keeps none.
 * @param {string} filter
 * @param {Column[]} columns
 * @param {number[]} rows
 * @returns {{rows: number[], remark: string}}
 */
export function filterRows(filter, columns, rows) {
  const beforeCondition = new RegExp(` or (?=(?:${patternOf(namesOf(columns))}) ?[<>=!])`);
  try {
    const alternatives = plain(filter)
      .split(beforeCondition)
      .map((part) => allOf(part, columns, rows));
    const kept = rows.filter((row) => alternatives.some(({ test }) => test(row)));
    return { rows: kept, remark: alternatives.flatMap(({ remarks }) => remarks).join(" ") };
  } catch (error) {
    if (!(error instanceof FilterMistake)) throw error;
    return { rows: [], remark: error.message };
  }
}
