// Step 2: say what is in each well.

import { button, html } from "/report/js/dom.js";
import { count } from "/report/js/format.js";
import { ask } from "./dialog.js";
import { cellsOf, filled } from "./edits.js";
import { fileButton } from "./files.js";
import { marks } from "./layout.js";
import { PlateCanvas, TableCanvas } from "./layout-canvas.js";
import { copyTool, dilutionTool } from "./layout-tools.js";
import { asSentence, busy, clearNotice, tell, tellOfFailure } from "./notice.js";
import { addressOf, redraw } from "./places.js";

/** @import {Edit} from "./layout.js" */
/** @import {Painting} from "./layout-canvas.js" */
/** @import {Session} from "./session.js" */
/** @import {Survey} from "./types.js" */

/** A new layout offers these columns. */
const usualColumns = ["strain", "medium", "drug"];

/** More values than this are typed sooner than they are found. */
const mostOffered = 60;

export class LayoutScreen {
  element = html("div");
  #session;
  #noun;
  #canvas;
  /** @type {string[]} The columns that are offered, though they may have no value yet. */
  #offered;
  #column;
  #columnButtons = html("div", { class: "row", role: "group", "aria-label": "Column to fill" });
  #valueBox = html("input", { type: "text", name: "value", autocomplete: "off" });
  #prompt = html("span", { id: "prompt", "aria-live": "polite" });
  #valuesUsed = html("div", { class: "row values-used" });
  #controls = html("p", { id: "controls", class: "hint" });
  #remover = button("", () => this.#removeColumn(), { class: "link" });
  #undo = button("Undo", () => this.#step((layout) => layout.undo()));
  #redo = button("Redo", () => this.#step((layout) => layout.redo()));

  /**
   * @param {Session} session
   * @param {Survey} survey
   * @param {AbortSignal} signal It ends when the screen is left.
   */
  constructor(session, { samples, layoutProblem }, signal) {
    this.#session = session;
    this.#noun = samples.noun;
    const described = session.layout.described().map(({ name }) => name);
    this.#offered = described.length > 0 ? described : usualColumns;
    this.#column = this.#offered[0];
    const listeners = { onChoice: () => this.#drawPrompt(), onPlate: () => this.draw() };
    const { plates } = samples;
    const haveWells = plates?.wells.every(([, row]) => row > 0);
    this.#canvas =
      plates && haveWells ? new PlateCanvas(samples, plates, listeners) : new TableCanvas(samples, listeners);

    if (layoutProblem) {
      const remedy = "If you paint a new layout, the old one is kept among the files.";
      this.element.append(
        html("div", { class: "message problem" }, html("p", {}, `${asSentence(layoutProblem.text)} ${remedy}`)),
      );
    }
    this.element.append(html("div", { class: "columns wide-left" }, this.#canvas.element, this.#tools()));
    addEventListener("layoutchange", () => this.draw(), { signal });
    document.addEventListener("paste", (event) => this.#onPaste(event), { signal });
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /** @returns {HTMLElement} */
  #tools() {
    const { path, folder } = this.#session;
    /** @type {import("./layout-tools.js").Paint} */
    const paint = (makeEdits, column) => this.#paint(makeEdits, column);
    const canvas = this.#canvas;
    const hasPlates = canvas instanceof PlateCanvas && canvas.plates.names.length > 1;
    const exportLink = html("a", { class: "button", href: `/api/${path}/layout.csv`, download: "" }, "Export");
    const next = html("a", { class: "button primary end", href: addressOf(folder, "review") }, "Next: review");
    const importer = fileButton("Import…", ([file]) => this.#import(file), { isSingle: true });
    return html(
      "div",
      { id: "tools" },
      html("div", { class: "row" }, this.#undo, this.#redo, importer, exportLink, next),
      html("h2", {}, `What is in each ${this.#noun}?`),
      this.#columnButtons,
      html(
        "div",
        { class: "row" },
        html("label", {}, this.#prompt, " ", this.#valueBox),
        button("Fill", () => this.#fillTyped()),
      ),
      this.#valuesUsed,
      html("p", { class: "hint" }, "You can also paste a block of cells from a spreadsheet. An empty value clears."),
      html(
        "div",
        { class: "row" },
        "Mark the chosen as",
        button("Blank", () => this.#toggle(marks.blank)),
        button("Control", () => this.#markControls()),
        button("Excluded", () => this.#toggle(marks.exclude)),
      ),
      this.#controls,
      dilutionTool(canvas, () => this.#session.layout, paint),
      hasPlates ? copyTool(canvas, () => this.#session.layout, paint) : "",
    );
  }

  /** @returns {Painting} */
  #painting() {
    const { layout } = this.#session;
    const columns = new Set([...this.#offered, ...layout.described().map(({ name }) => name)]);
    return { layout, columns: [...columns], column: this.#column };
  }

  draw() {
    const { layout, columns } = this.#painting();
    this.#canvas.draw(this.#painting());
    if (!this.#columnButtons.querySelector("input:focus:not(:placeholder-shown)")) this.#drawColumns(columns);
    this.#drawPrompt();
    const levels = layout.levels(this.#column).slice(0, mostOffered);
    this.#valuesUsed.replaceChildren(...levels.map((level) => button(level, () => this.#fill(level))));
    this.#undo.disabled = !layout.canUndo();
    this.#redo.disabled = !layout.canRedo();
    this.#drawControls();
  }

  #drawControls() {
    const controls = this.#session.state.recipe.options.control ?? [];
    const meanings = "A blank holds medium without cells. A control is what the others are compared with.";
    const { layout } = this.#session;
    const present = layout.described().flatMap(({ name }) => layout.levels(name).map((level) => `${name}=${level}`));
    const lack = controls.some((one) => present.includes(one))
      ? ""
      : `, but no ${this.#noun} has that now. Mark them again`;
    const chosen = `The controls have ${controls.join(" or ").replaceAll("=", ": ")}${lack}. `;
    this.#controls.className = lack && controls.length > 0 ? "message" : "hint";
    const clear = button("Clear", () => this.#setControls([]), { class: "link" });
    this.#controls.replaceChildren(...(controls.length > 0 ? [chosen, clear] : [meanings]));
  }

  /** @param {string[]} columns */
  #drawColumns(columns) {
    const buttons = columns.map((name) =>
      button(name, () => this.#turnTo(name), { "aria-pressed": String(name === this.#column) }),
    );
    const adder = html("input", { type: "text", size: 12, placeholder: "New column", "aria-label": "New column" });
    adder.addEventListener("change", () => {
      const name = adder.value.trim();
      adder.value = "";
      if (name) queueMicrotask(() => this.#turnTo(name));
    });
    this.#columnButtons.replaceChildren(...buttons, adder, this.#remover);
    this.#remover.textContent = `Remove ${this.#column}`;
    this.#remover.hidden = !this.#session.layout.described().some(({ name }) => name === this.#column);
  }

  #drawPrompt() {
    const { length } = this.#canvas.chosen;
    this.#prompt.textContent = `${this.#column} of ${length > 0 ? count(length, this.#noun) : `the ${this.#noun}s you choose`}:`;
  }

  /** @param {string} name A column, which is added if it is new. */
  #turnTo(name) {
    const { columns } = this.#painting();
    this.#column = columns.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name;
    this.#offered = [...new Set([...columns, this.#column])];
    this.draw();
    this.#valueBox.focus();
  }

  async #removeColumn() {
    const removed = this.#column;
    if (!(await ask(`Remove the ${removed} of every ${this.#noun} in the experiment?`, ["Yes, remove it"]))) return;
    const others = this.#painting().columns.filter((name) => name !== removed);
    this.#offered = others.length > 0 ? others : usualColumns;
    this.#column = this.#offered[0];
    this.#step((layout) => layout.replace(layout.columns.filter(({ name }) => name !== removed)));
  }

  /** @param {(layout: Session["layout"]) => void} change */
  #step(change) {
    clearNotice();
    this.#session.paint(change);
    this.draw();
  }

  /**
   * @param {() => Edit[]} makeEdits
   * @param {string} [column] To turn to.
   */
  #paint(makeEdits, column) {
    try {
      const edits = makeEdits();
      if (edits.length === 0) throw new RangeError(`Choose some ${this.#noun}s first.`);
      this.#step((layout) => layout.apply(edits));
      if (column) this.#turnTo(column);
      this.#canvas.focus();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      tell(error.message);
    }
  }

  /** @param {string} value */
  #fill(value) {
    const { chosen } = this.#canvas;
    this.#paint(() => filled(this.#column, chosen, value));
    const areMarked = chosen.length > 0 && chosen.every((sample) => this.#session.layout.value(marks.blank, sample));
    if (value && areMarked && this.#column !== "medium")
      tell("These are still blanks. If they hold cells, click Blank again.");
  }

  #fillTyped() {
    this.#fill(this.#valueBox.value);
    if (this.#canvas.chosen.length > 0) this.#valueBox.value = "";
  }

  /** @param {string} mark The chosen samples get it or, if they all have it, lose it. */
  #toggle(mark) {
    const { chosen } = this.#canvas;
    const haveIt = chosen.every((sample) => this.#session.layout.value(mark, sample));
    this.#paint(() => filled(mark, chosen, haveIt ? "" : "yes"));
  }

  #markControls() {
    const values = new Set(this.#canvas.chosen.map((sample) => this.#session.layout.value(this.#column, sample)));
    if (values.size === 1 && !values.has("")) this.#setControls([`${this.#column}=${[...values][0]}`]);
    else
      tell(
        `Choose ${this.#noun}s that have one ${this.#column}. Every ${this.#noun} with that value is then a control.`,
      );
  }

  /** @param {string[]} control */
  async #setControls(control) {
    clearNotice();
    await this.#session.share({ control }).catch(tellOfFailure);
    this.#drawControls();
  }

  /** @param {File} file */
  async #import(file) {
    clearNotice();
    this.element.replaceChildren(busy(`Reading ${file.name}…`));
    try {
      await this.#session.importLayout((await this.#session.copyIn(file)).path);
    } catch (error) {
      tellOfFailure(error);
    }
    redraw();
  }

  /** @param {ClipboardEvent} event */
  #onPaste(event) {
    const cells = cellsOf(event.clipboardData?.getData("text/plain") ?? "");
    const isOneCell = cells.length === 1 && cells[0].length === 1;
    const isInBox = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
    if (isInBox && (isOneCell || event.target !== this.#valueBox)) return;
    event.preventDefault();
    if (!isOneCell) this.#paint(() => this.#canvas.paste(cells, this.#painting()));
    else if (cells[0][0]) this.#fill(cells[0][0]);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    const isCommand = event.ctrlKey || event.metaKey;
    const isOnPlate = target instanceof SVGElement;
    const isTyping = target instanceof HTMLInputElement && target.value !== "" && target.type !== "checkbox";
    if (key === "Enter" && target === this.#valueBox) this.#fillTyped();
    else if (isCommand && !isTyping && key.toLowerCase() === "z") (event.shiftKey ? this.#redo : this.#undo).click();
    else if (isCommand && !isTyping && key === "y") this.#redo.click();
    else if (isOnPlate && (key === "Delete" || key === "Backspace")) this.#fill("");
    // A letter typed on the plate starts a value, as in a spreadsheet.
    else if (isOnPlate && !isCommand && key.length === 1 && key !== " ") this.#startValue();
  }

  #startValue() {
    this.#valueBox.value = "";
    this.#valueBox.focus();
  }
}
