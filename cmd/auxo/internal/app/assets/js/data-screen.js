// Step 1: the files, what was recognised in them, and their curves.

import { collator } from "/report/js/column.js";
import { button, html } from "/report/js/dom.js";
import { Explorer } from "/report/js/explorer.js";
import { fileButton, shownName } from "./files.js";
import { answersGiven, readCurvesAndLayouts, readingOptions } from "./intake.js";
import { asSentence, busy, clearNotice, tellOfFailure } from "./notice.js";
import { paintedSamples } from "./painted.js";
import { addressOf, redraw } from "./places.js";
import { messageBox } from "./questions.js";
import { sharedAnswerer, sharedFields } from "./shared-options.js";

/** @import {Session} from "./session.js" */
/** @import {Message} from "./types.js" */

export class DataScreen {
  element = html("div");
  #session;
  #answerer;
  /** @type {Explorer | undefined} */
  #explorer;

  /**
   * @param {Session} session
   * @param {(files: File[]) => void} take
   */
  constructor(session, take) {
    this.#session = session;
    this.#answerer = sharedAnswerer(session, (option, values) => this.#readAfter(session.share({ [option]: values })));
    const { survey, problem, state, folder } = session;
    const next = survey
      ? html("a", { class: "button primary end", href: addressOf(folder, "layout") }, "Next: say what is in each well")
      : "";
    this.element.append(
      html("div", { class: "row" }, html("h2", {}, "Files"), fileButton("Add files…", take), next),
      html("ul", { class: "list files" }, ...state.inputs.map((path) => this.#fileLine(path))),
    );
    if (problem) this.element.append(this.#box(problem));
    if (state.recipe.files.length === 0) {
      const link = html("a", { href: addressOf(folder, "analyses") }, "choose an analysis");
      this.element.append(
        html("p", {}, "This experiment has no curves. Add a plate reader's file or, for genomes, ", link, "."),
      );
      return;
    }
    const notes = survey?.notes ?? [];
    this.element.append(
      ...notes.filter((note) => note.isWarning).map((note) => this.#box(note)),
      this.#readingFold(notes),
    );
    if (survey) {
      this.#explorer = new Explorer(paintedSamples(survey.samples, session.layout));
      this.element.append(this.#explorer.element);
    }
  }

  draw() {
    this.#explorer?.draw();
  }

  /** @param {Promise<void>} change The files are read again once it is made. */
  async #readAfter(change) {
    clearNotice();
    this.element.replaceChildren(busy("Reading the files…"));
    await change.then(() => readCurvesAndLayouts(this.#session)).catch(tellOfFailure);
    redraw();
  }

  /**
   * @param {string} path
   * @returns {HTMLElement}
   */
  #fileLine(path) {
    const { state, survey } = this.#session;
    const tick = html("input", { type: "checkbox" });
    tick.checked = state.recipe.files.includes(path);
    tick.addEventListener("change", () => {
      const change = this.#session.changeRecipe((recipe) => {
        const others = recipe.files.filter((other) => other !== path);
        // The order counts where files are the parts of one run, so a file goes back among the others by its name.
        const later = others.findIndex((other) => collator.compare(other, path) > 0);
        recipe.files = tick.checked ? others.toSpliced(later < 0 ? others.length : later, 0, path) : others;
      });
      this.#readAfter(change);
    });
    const about = tick.checked
      ? (survey?.read[path] ?? "untick it to leave it out")
      : "kept with the experiment; tick it only if it holds curves";
    const label = html("label", {}, tick, " ", html("b", {}, shownName(path)));
    return html("li", {}, label, " ", html("span", { class: "quiet" }, about));
  }

  /**
   * @param {Message} message
   * @returns {HTMLElement}
   */
  #box(message) {
    const session = this.#session;
    const box = messageBox(message, this.#answerer);
    const { length } = session.state.recipe.files;
    if (length > 1 && box.querySelector(".row")) {
      box.append(html("p", {}, `Your answer will hold for all ${length} files. Untick any for which it is not true.`));
    }
    const layout = message.settings?.find(({ option }) => option === "layout")?.choices?.[0];
    if (layout && session.survey) {
      const use = button("Use it as the layout", () => this.#readAfter(session.importLayout(layout)));
      box.append(html("div", { class: "row" }, use));
    }
    return box;
  }

  /**
   * @param {Message[]} notes
   * @returns {HTMLElement}
   */
  #readingFold(notes) {
    const assumed = notes.filter((note) => !note.isWarning).map((note) => html("li", {}, asSentence(note.text)));
    const answers = answersGiven(this.#session);
    const summary = html("summary", {}, `How the files are read${answers && ` (${answers})`}`);
    return html("details", {}, summary, html("ul", {}, ...assumed), sharedFields(readingOptions, this.#answerer));
  }
}
