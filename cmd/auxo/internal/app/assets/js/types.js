// The shapes of what the app's server sends. Package app explains each member.

/** @import {Samples} from "/report/js/data.js" */

/** @typedef {{option: string, value?: string, choices?: string[]}} Setting */
/** @typedef {{text: string, isWarning?: boolean, settings?: Setting[]}} Message */

/**
 * @typedef {object} Field
 * @property {string} option
 * @property {string} label
 * @property {string} help
 * @property {"text" | "number" | "hours" | "switch" | "choice" | "channel" | "column" | "condition" | "file"} kind
 * @property {string[]} [choices]
 * @property {boolean} isMain
 * @property {boolean} isRequired
 * @property {boolean} isRepeatable
 */

/** @typedef {{command: string, question: string, about: string, fields: Field[], takesCurves: boolean}} Form */
/** @typedef {{folder: string, name: string, changed: string}} Listing */
/** @typedef {{shelf: string, recent: Listing[], forms: Form[], examples: {key: string, label: string}[]}} Home */

/** @typedef {Record<string, string[]>} Options */
/** @typedef {{name: string, command: string, options: Options}} Analysis */
/** @typedef {{format: number, name: string, files: string[], options: Options, analyses: Analysis[]}} Recipe */
/** @typedef {{name: string, title: string, axes: string[] | null}} Figure */

/**
 * @typedef {object} Results
 * @property {string} title
 * @property {string[] | null} summary
 * @property {Figure[] | null} figures
 * @property {string[]} outputs
 * @property {string} command
 * @property {string} coloured_by
 * @property {boolean} isOutOfDate
 * @property {string} waitsFor
 */

/**
 * @typedef {object} State
 * @property {string} path
 * @property {string} revision
 * @property {Recipe} recipe
 * @property {string[]} inputs
 * @property {string[] | null} reusable
 * @property {string[]} folders
 * @property {Record<string, Results>} results
 * @property {string} resultsAddress
 * @property {Message[]} [notes]
 */

/** @typedef {{name: string, values: string[]}} LayoutColumn */

/**
 * @typedef {object} Survey
 * @property {Record<string, string>} read
 * @property {Message[] | null} notes
 * @property {Samples} samples
 * @property {LayoutColumn[] | null} columns
 * @property {string[]} channels
 * @property {Message} [layoutProblem]
 */

/** @typedef {{notes: Message[] | null, samples: Samples}} Review */
/** @typedef {{path: string, role: "curves" | "unclear" | "layout" | "other"}} Added */

/**
 * @typedef {object} Job
 * @property {string} analysis
 * @property {"idle" | "running" | "finished" | "failed" | "cancelled"} phase
 * @property {string} revision
 * @property {string} stage
 * @property {number} done
 * @property {number} total
 * @property {Message} [problem]
 */

export {};
