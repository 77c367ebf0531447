// The shapes of the data that a report holds. Package report's explorer.go writes them, and explains each member.

/**
 * @typedef {object} Field A column of the samples: of numbers, or of text by its codes.
 * @property {string} name
 * @property {string} [key]
 * @property {string} [meaning]
 * @property {(number | null)[]} [numbers]
 * @property {Record<number, string>} [ranges]
 * @property {number[]} [codes]
 * @property {string[]} [levels]
 * @property {string[]} [colours]
 */

/** @typedef {{clock: number, values: (number | null)[], low?: number[], high?: number[]}} Line */
/** @typedef {"readings" | "model" | "aside"} Role */
/** @typedef {{name: string, role: Role, lines: (Line | null)[]}} Trace */
/** @typedef {{axis: string, logBottom: number, traces?: Trace[]}} Panel */
/** @typedef {{name: string, fields?: Field[], panels?: Panel[], notes?: (string[] | null)[], marked?: number[]}} View */
/** @typedef {{names: string[], rows: number, columns: number, wells: [number, number, number][]}} Plates */

/**
 * @typedef {object} Samples
 * @property {string} noun
 * @property {string[]} ids
 * @property {string[]} titles
 * @property {number[]} conditions
 * @property {Plates} [plates]
 * @property {Field[]} [map]
 * @property {Field[]} [fields]
 * @property {View[]} views
 * @property {number[][]} [clocks]
 * @property {{name: string, samples: number[]}[]} [shortcuts]
 * @property {number[]} [chosen]
 * @property {string} colourBy
 * @property {string[]} palette
 * @property {string[]} ramp
 * @property {string} remark
 * @property {{word: string, meaning: string}[]} [terms]
 */

/**
 * Returns a sample's id, with what it is.
 * @param {Samples} samples
 * @param {number} sample
 * @returns {string}
 */
export function nameOf(samples, sample) {
  const id = samples.ids[sample];
  const title = samples.titles[sample];
  return title && title !== id ? `${id}: ${title}` : id;
}

/**
 * Returns the times of a line, in hours.
 * @param {Samples} samples
 * @param {Line} line
 * @returns {number[]}
 */
export function timesOf(samples, line) {
  return samples.clocks?.[line.clock] ?? [];
}
