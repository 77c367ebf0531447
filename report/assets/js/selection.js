// The samples that the reader has chosen, which the plate, the map, the tables and the chart share.

export class Selection {
  /** @type {Set<number>} */
  #samples;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {Iterable<number>} samples */
  constructor(samples) {
    this.#samples = new Set(samples);
  }

  /** @returns {number[]} The samples, in their own order. */
  list() {
    return [...this.#samples].sort((a, b) => a - b);
  }

  /**
   * @param {number} sample
   * @returns {boolean}
   */
  has(sample) {
    return this.#samples.has(sample);
  }

  /**
   * @param {number[]} samples
   * @returns {boolean} Whether there are any, and all are chosen.
   */
  hasAll(samples) {
    return samples.length > 0 && samples.every((sample) => this.has(sample));
  }

  /** @param {Iterable<number>} samples These replace the others. */
  choose(samples) {
    this.#samples = new Set(samples);
    for (const listener of this.#listeners) listener();
  }

  /** @param {number[]} samples These are added or, if all are chosen already, removed. */
  toggle(samples) {
    const toggled = new Set(samples);
    if (this.hasAll(samples)) this.choose(this.list().filter((sample) => !toggled.has(sample)));
    else this.choose([...this.#samples, ...samples]);
  }

  /**
   * Does what a click on some samples does: it toggles them if a modifier key is down, and else chooses only them.
   * @param {number[]} samples
   * @param {MouseEvent | KeyboardEvent} event
   */
  click(samples, event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) this.toggle(samples);
    else this.choose(samples);
  }

  /** @param {() => void} listener It is called after each change. */
  onChange(listener) {
    this.#listeners.push(listener);
  }
}
