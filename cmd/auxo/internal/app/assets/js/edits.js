// Works out what a paste, a dilution series or a copy does to a layout. What cannot be done throws a RangeError.

/** @import {Plates} from "/report/js/data.js" */
/** @import {Edit, Layout} from "./layout.js" */

/**
 * @param {string} column
 * @param {number[]} samples
 * @param {string} value
 * @returns {Edit[]}
 */
export function filled(column, samples, value) {
  return samples.map((sample) => ({ column, sample, value }));
}

/**
 * Returns the cells that a spreadsheet put on the clipboard.
 * @param {string} text
 * @returns {string[][]}
 */
export function cellsOf(text) {
  /** @type {string[][]} */
  const rows = [[]];
  // A cell is in quotes if it holds a line break.
  const cell = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n)/gy;
  for (const [, quoted, plain, end] of `${text.replace(/\r\n?/g, "\n").replace(/\n$/, "")}\n`.matchAll(cell)) {
    rows[rows.length - 1].push((quoted?.replaceAll('""', '"') ?? plain).trim());
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}

/**
 * @param {string} letters
 * @returns {number} The row from 1, or 0 if the letters name none.
 */
function rowOf(letters) {
  if (!/^(A[A-F]|[A-Z])$/i.test(letters)) return 0;
  return 26 * (letters.length - 1) + letters.toUpperCase().charCodeAt(letters.length - 1) - 64;
}

/**
 * @param {string[][]} cells
 * @returns {boolean} Whether they have a plate's numbers along the top, and its letters down the side.
 */
function hasPlateEdges([top, ...rows]) {
  const areNumbers = top.slice(1).every((cell, i) => /^\d+$/.test(cell) && Number(cell) === Number(top[1]) + i);
  const areLetters = rows.every(([cell], i) => rowOf(cell) > 0 && rowOf(cell) === rowOf(rows[0][0]) + i);
  return top.length > 1 && rows.length > 0 && areNumbers && areLetters;
}

/**
 * Pastes a block with its top left cell at that of the chosen wells, or where its own letters and numbers say.
 * @param {string[][]} cells
 * @param {{plates: Plates, plate: number, chosen: number[], column: string}} target
 * @returns {Edit[]}
 */
export function pastedOnPlate(cells, { plates, plate, chosen, column }) {
  const places = chosen.map((sample) => plates.wells[sample]);
  let top = places.length > 0 ? Math.min(...places.map(([, row]) => row)) : 1;
  let left = places.length > 0 ? Math.min(...places.map(([, , across]) => across)) : 1;
  let block = cells;
  if (hasPlateEdges(cells)) {
    top = rowOf(cells[1][0]);
    left = Number(cells[0][1]);
    block = cells.slice(1).map((row) => row.slice(1));
  }
  const width = Math.max(...block.map((row) => row.length));
  if (top + block.length - 1 > plates.rows || left + width - 1 > plates.columns) {
    throw new RangeError(
      `The block of ${block.length} by ${width} cells runs off the plate, so nothing was pasted. ` +
        "Choose the well of its top left cell, and paste again.",
    );
  }
  return plates.wells.flatMap(([own, row, across], sample) => {
    const value = own === plate ? block[row - top]?.[across - left] : undefined;
    return value === undefined ? [] : [{ column, sample, value }];
  });
}

/**
 * Pastes a block into a table: down some rows, and across some columns.
 * @param {string[][]} cells
 * @param {number[]} rows The samples, as they are listed from the first that is chosen.
 * @param {string[]} columns
 * @returns {Edit[]}
 */
export function pastedInTable(cells, rows, columns) {
  if (cells.length > rows.length || cells.some((row) => row.length > columns.length)) {
    throw new RangeError(
      "The block runs off the table, so nothing was pasted. Leave out its headings, add any columns that it needs, " +
        "and choose the row and column of its top left cell.",
    );
  }
  return cells.flatMap((row, i) => row.map((value, k) => ({ column: columns[k], sample: rows[i], value })));
}

/**
 * @typedef {object} Dilution
 * @property {string} column
 * @property {number} highest
 * @property {number} fold What each dose is divided by, for the next.
 * @property {string} unit
 * @property {boolean} endsWithZero
 */

/**
 * Fills a dilution series. Samples with the same position get the same dose, and the lowest position the highest.
 * @param {number[]} chosen
 * @param {(sample: number) => number} positionOf
 * @param {Dilution} dilution
 * @param {(sample: number) => boolean} isBlank A position that has only blanks is no step, unless they all have.
 * @returns {Edit[]}
 */
export function diluted(chosen, positionOf, { column, highest, fold, unit, endsWithZero }, isBlank) {
  const cultures = chosen.every(isBlank) ? chosen : chosen.filter((sample) => !isBlank(sample));
  const positions = [...new Set(cultures.map(positionOf))].sort((a, b) => a - b);
  if (!column || !(highest > 0) || !(fold > 1)) {
    throw new RangeError("Give the series a column, a highest dose above 0, and a dilution factor above 1.");
  }
  if (positions.length < 2) {
    throw new RangeError("A series needs two steps or more. Choose all its wells, and check its direction.");
  }
  const stepOf = new Map(positions.map((position, step) => [position, step]));
  return chosen.flatMap((sample) => {
    const step = stepOf.get(positionOf(sample));
    if (step === undefined) return [];
    const dose = endsWithZero && step === positions.length - 1 ? 0 : highest / fold ** step;
    return { column, sample, value: `${Number(dose.toPrecision(6))} ${unit}` };
  });
}

/**
 * Gives the wells of some plates the values that the same wells have on another.
 * @param {Layout} layout
 * @param {string[]} columns
 * @param {Plates} plates
 * @param {number} from
 * @param {number[]} to
 * @returns {Edit[]}
 */
export function copied(layout, columns, plates, from, to) {
  /** @type {Map<string, number>} */
  const sources = new Map();
  for (const [sample, [plate, row, across]] of plates.wells.entries()) {
    if (plate === from) sources.set(`${row} ${across}`, sample);
  }
  return plates.wells.flatMap(([plate, row, across], sample) => {
    const source = sources.get(`${row} ${across}`);
    if (source === undefined || !to.includes(plate)) return [];
    return columns.map((column) => ({ column, sample, value: layout.value(column, source) }));
  });
}
