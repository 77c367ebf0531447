// Styles an analysis's figures for a paper. Each change is saved with the experiment, and the files are drawn again,
// so the picture here is the very file that is saved.

import { html, menu } from "/report/js/dom.js";
import { FigureStyle } from "./figure-style.js";
import { latestJob, Progress, startJob } from "./job.js";
import { problemBox } from "./notice.js";
import { addressOf } from "./places.js";

/** @import {Session} from "./session.js" */
/** @import {Analysis, Figure} from "./types.js" */

const formats = ["svg", "pdf", "png", "csv"];

/** The analyses whose figures set conditions side by side. */
const commandsWithGroups = ["traits", "dose", "reporter"];

export class FigureScreen {
  #axes = html("div");
  #links = html("div", { class: "row" });
  #status = html("div");
  #image = html("div", { class: "image", tabindex: 0, role: "group", "aria-label": "The figure" });
  #preview = html("div", { id: "preview", class: "preview" }, this.#links, this.#status, this.#image);
  element = html("div");
  #session;
  #analysis;
  #signal;
  #style;
  /** @type {Figure} */
  #figure;
  #isUpdating = false;
  #isUpdateDue = false;

  /**
   * @param {Session} session
   * @param {Analysis} analysis
   * @param {Figure[]} figures
   * @param {AbortSignal} signal It ends when the screen is left.
   */
  constructor(session, analysis, figures, signal) {
    this.#session = session;
    this.#analysis = structuredClone(analysis);
    this.#signal = signal;
    this.#figure = figures[0];
    this.#style = new FigureStyle(this.#analysis.options, () => this.#update());
    const titles = figures.map(({ title }) => title);
    const chooser = menu("Figure", titles, 0, (i) => {
      this.#figure = figures[i];
      this.#drawAxes();
      this.#drawFigure();
    });
    const back = html("a", { href: addressOf(session.folder, "results", analysis.name) }, "Back to the results");
    const left = html(
      "div",
      {},
      html("p", {}, back),
      html("div", { class: "row" }, chooser),
      this.#style.sizeAndScale(),
      this.#axes,
    );
    // Doses lie along an axis, and their figures have no colours by group.
    const doses = analysis.options.dose ?? [];
    const column = doses.length > 0 ? "" : session.state.results[analysis.name].coloured_by;
    const columns = session.layout.described().flatMap(({ name }) => (doses.includes(name) ? [] : name));
    const groups = this.#style.groups(session.layout, columns, {
      column,
      palette: session.survey?.samples.palette ?? [],
    });
    if (commandsWithGroups.includes(analysis.command) && groups.length > 0) {
      const hint = "Untick a group to leave it out of the figures that compare groups. The statistics still count it.";
      left.append(html("p", { class: "hint" }, hint), ...groups);
    }
    this.element.append(html("div", { class: "columns wide-right" }, left, this.#preview));
    this.#drawAxes();
    if (session.state.results[analysis.name].isOutOfDate) this.#update();
    else this.#drawFigure();
  }

  #drawAxes() {
    this.#axes.replaceChildren(this.#style.axisLabels(this.#figure.axes ?? []));
  }

  /** Shows the figure, and offers its files only if they have the present style. */
  #drawFigure() {
    const { state } = this.#session;
    const { outputs, isOutOfDate } = state.results[this.#analysis.name];
    const isCurrent = !this.#isUpdating && !isOutOfDate;
    const { name, title } = this.#figure;
    /** @param {string} format */
    const address = (format) =>
      `${state.resultsAddress}${this.#analysis.name}/figures/${name}.${format}?${state.revision}`;
    const links = formats
      .filter((format) => outputs.includes(`figures/${name}.${format}`))
      .map((format) => {
        const target = isCurrent
          ? { href: address(format), download: `${name}.${format}` }
          : { "aria-disabled": "true" };
        return html("a", { class: format === "csv" ? "button" : "button primary", ...target }, format.toUpperCase());
      });
    this.#links.replaceChildren("Save as", ...links);
    this.#preview.classList.toggle("is-updating", !isCurrent);
    if (isCurrent) this.#image.replaceChildren(html("img", { src: address("svg"), alt: title }));
  }

  /** Draws the files again. Changes that come meanwhile are drawn together afterwards. */
  async #update() {
    this.#isUpdateDue = true;
    const saving = this.#session.saveAnalysis(this.#analysis);
    if (this.#isUpdating) return saving.catch((error) => this.#showProblem(error));
    this.#isUpdating = true;
    this.#drawFigure();
    const progress = new Progress(this.#session);
    this.#links.append(progress.element);
    this.#status.replaceChildren();
    try {
      await saving;
      // A job from an earlier visit may still be running.
      if ((await latestJob(this.#session)).phase === "running") await progress.follow(this.#signal);
      while (this.#isUpdateDue && !this.#signal.aborted) {
        this.#isUpdateDue = false;
        await startJob(this.#session, this.#analysis.name);
        await progress.follow(this.#signal);
      }
    } catch (error) {
      this.#showProblem(error);
    }
    this.#isUpdating = false;
    this.#drawFigure();
  }

  /** @param {unknown} error */
  #showProblem(error) {
    this.#status.replaceChildren(problemBox(error));
  }
}
