// The layout that is being painted, with its history.

/** @import {LayoutColumn} from "./types.js" */

/** @typedef {{column: string, sample: number, value: string}} Edit */

/** The columns that mark a well, and do not describe it. */
export const marks = { blank: "blank", exclude: "exclude", windowStart: "fit_from", windowEnd: "fit_until" };

/** Older steps than this cannot be undone. */
const mostSteps = 200;

export class Layout {
  /** @type {LayoutColumn[]} No step changes a column in place, so the history can share them. */
  columns;
  /** @type {LayoutColumn[][]} */
  #past = [];
  /** @type {LayoutColumn[][]} */
  #future = [];
  /** @type {{columns: LayoutColumn[], isBlank: boolean[]}} */
  #asRead = { columns: [], isBlank: [] };

  /**
   * @param {LayoutColumn[]} columns
   * @param {number} size The number of samples.
   */
  constructor(columns, size) {
    this.columns = columns;
    this.size = size;
  }

  /**
   * @param {string} name In any letter case.
   * @returns {LayoutColumn | undefined}
   */
  column(name) {
    return this.columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
  }

  /**
   * @param {string} name
   * @param {number} sample
   * @returns {string}
   */
  value(name, sample) {
    return this.column(name)?.values[sample] ?? "";
  }

  /** @returns {LayoutColumn[]} Those that have a value, and say what a well holds. */
  described() {
    const markNames = Object.values(marks);
    return this.columns.filter(({ name, values }) => !markNames.includes(name.toLowerCase()) && values.some(Boolean));
  }

  /**
   * @param {number} sample
   * @returns {boolean}
   */
  isBlank(sample) {
    const { columns, isBlank } = this.#asRead;
    if (columns === this.columns) return isBlank[sample] ?? false;
    // Until Auxo has read a change, only the plainest marks count.
    const marking = (/** @type {LayoutColumn[]} */ some) =>
      some.flatMap(({ name, values }) => (values[sample] ? `${name}=${values[sample]}` : [])).join("\n");
    const now = marking(this.columns);
    return now === marking(columns) ? (isBlank[sample] ?? false) : /=blank$|^blank=yes$/im.test(now);
  }

  /** @param {boolean[]} isBlank Which samples Auxo takes for blanks, with the layout as it is now. */
  knowBlanks(isBlank) {
    this.#asRead = { columns: this.columns, isBlank };
  }

  /** @returns {() => void} What takes the layout and its history back to where they are now. */
  checkpoint() {
    const columns = this.columns;
    const past = [...this.#past];
    return () => {
      this.columns = columns;
      this.#past = [...past];
      this.#future = [];
    };
  }

  /**
   * @param {string} name
   * @returns {string[]} The distinct values that the cultures have. Numbers are in order.
   */
  levels(name) {
    const values = this.column(name)?.values ?? [];
    const levels = [...new Set(values.filter((value, sample) => value && !this.isBlank(sample)))];
    const areNumbers = levels.every((level) => /^-?[\d.]+(e[-+]?\d+)?( .*)?$/.test(level));
    return areNumbers ? levels.sort((a, b) => Number.parseFloat(a) - Number.parseFloat(b)) : levels;
  }

  /**
   * @param {LayoutColumn[]} columns
   * @returns {{column: string, sample: number, value: string} | undefined} The first cell in which they differ from this.
   */
  firstDifference(columns) {
    const other = new Layout(columns, this.size);
    for (const { name } of [...this.columns, ...columns]) {
      const [own, others] = [this.column(name)?.values ?? [], other.column(name)?.values ?? []];
      for (let sample = 0; sample < this.size; sample++) {
        const value = others[sample] ?? "";
        if ((own[sample] ?? "") !== value) return { column: name, sample, value };
      }
    }
    return undefined;
  }

  /** @param {Edit[]} edits They make one step. A column that is not there is added. */
  apply(edits) {
    const next = new Layout([...this.columns], this.size);
    for (const name of new Set(edits.map((edit) => edit.column))) {
      const old = next.column(name);
      const column = { name: old?.name ?? name, values: old ? [...old.values] : Array(this.size).fill("") };
      for (const edit of edits) {
        if (edit.column === name) column.values[edit.sample] = edit.value.replace(/\s+/g, " ").trim();
      }
      if (old) next.columns[next.columns.indexOf(old)] = column;
      else next.columns.push(column);
    }
    this.replace(next.columns);
  }

  /** @param {LayoutColumn[]} columns */
  replace(columns) {
    this.#past = [...this.#past.slice(-mostSteps), this.columns];
    this.#future = [];
    this.columns = columns;
  }

  canUndo() {
    return this.#past.length > 0;
  }

  canRedo() {
    return this.#future.length > 0;
  }

  undo() {
    if (this.canUndo()) this.#future.push(this.columns);
    this.columns = this.#past.pop() ?? this.columns;
  }

  redo() {
    if (this.canRedo()) this.#past.push(this.columns);
    this.columns = this.#future.pop() ?? this.columns;
  }
}
