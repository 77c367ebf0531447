// The form of one analysis, which is made from the list of its options.

import { button, html } from "/report/js/dom.js";
import { asProblem, Problem } from "./api.js";
import { fieldControl } from "./fields.js";
import { latestJob, Progress, startJob } from "./job.js";
import { tell, tellOfFailure } from "./notice.js";
import { addressOf, goTo, replacePlace } from "./places.js";
import { messageBox } from "./questions.js";

/** @import {Session} from "./session.js" */
/** @import {Analysis, Field, Form} from "./types.js" */

/**
 * @param {Session} session
 * @param {Form} form
 * @returns {Analysis} A new one, with a name that no folder of results has.
 */
export function newAnalysis({ state, layout }, { command, fields }) {
  const taken = [...state.folders, ...state.recipe.analyses.map(({ name }) => name)];
  let name = command;
  for (let number = 2; taken.includes(name); number++) name = `${command}-${number}`;
  /** @type {Analysis} */
  const analysis = { name, command, options: {} };
  // A column that is called after a required option, such as dose, is surely meant for it.
  for (const { option, kind, isRequired } of fields) {
    const column = layout.described().find((one) => one.name.toLowerCase() === option);
    if (isRequired && kind === "column" && column) analysis.options[option] = [column.name];
  }
  return analysis;
}

export class FormScreen {
  #fields = html("fieldset");
  #outcome = html("div");
  element = html("div");
  #isMoreOpen = false;
  #session;
  #form;
  #analysis;
  #signal;

  /**
   * @param {Session} session
   * @param {Form} form
   * @param {Analysis} analysis
   * @param {AbortSignal} signal It ends when the screen is left.
   */
  constructor(session, form, analysis, signal) {
    this.#session = session;
    this.#form = form;
    this.#analysis = structuredClone(analysis);
    this.#analysis.options = session.drafts.get(analysis.name) ?? this.#analysis.options;
    this.#signal = signal;
    const back = html("a", { href: addressOf(session.folder, "analyses") }, "All the analyses");
    const heading = html("h2", {}, form.question);
    this.element.append(html("p", {}, back), heading, html("p", {}, form.about), this.#outcome, this.#fields);
    this.#drawFields();
    this.#resume().catch(tellOfFailure);
  }

  /** Follows a job that was started before this screen was, or shows why it failed. */
  async #resume() {
    const { analysis, phase, revision } = await latestJob(this.#session);
    const hasJustFailed = phase === "failed" && revision === this.#session.state.revision;
    if (analysis === this.#analysis.name && (phase === "running" || hasJustFailed)) await this.#follow();
  }

  /**
   * @param {string} option
   * @returns {string[]} Its own values, or else those that it takes from the experiment.
   */
  #valuesOf(option) {
    const { options } = this.#analysis;
    const sharesOptions = (this.#form.takesCurves && !options.files?.length) || options.curves?.length;
    return options[option] ?? (sharesOptions ? this.#session.state.recipe.options[option] : undefined) ?? [];
  }

  /**
   * @param {string} option
   * @param {string[]} values
   */
  #set(option, values) {
    const { options } = this.#analysis;
    delete options[option];
    if (JSON.stringify(values) !== JSON.stringify(this.#valuesOf(option))) options[option] = values;
    this.#session.drafts.set(this.#analysis.name, options);
  }

  #drawFields() {
    /** @param {Field[]} fields */
    const controls = (fields) => {
      const each = fields.map((field) =>
        fieldControl(field, this.#session, this.#valuesOf(field.option), (values) => this.#set(field.option, values)),
      );
      return html("div", { class: "fields" }, ...each);
    };
    // The figures have a screen of their own.
    const fields = this.#form.fields.filter(({ option }) => !option.startsWith("figure"));
    const rest = fields.filter(({ isMain }) => !isMain).sort((a, b) => a.label.localeCompare(b.label));
    const more = html("details", {}, html("summary", {}, "More options"), controls(rest));
    more.open = this.#isMoreOpen;
    more.addEventListener("toggle", () => {
      this.#isMoreOpen = more.open;
    });
    const actions = html(
      "div",
      { class: "row" },
      button("Run", () => this.#run(), { class: "primary" }),
    );
    if (this.#session.analysisNamed(this.#analysis.name)) {
      actions.append(button("Remove from the list", () => this.#remove().catch(tellOfFailure)));
    }
    this.#fields.replaceChildren(controls(fields.filter(({ isMain }) => isMain)), actions, more);
  }

  async #remove() {
    const { name } = this.#analysis;
    await this.#session.changeRecipe((recipe) => {
      recipe.analyses = recipe.analyses.filter((analysis) => analysis.name !== name);
    });
    goTo(this.#session.folder, "analyses");
  }

  /** Throws what can be known to be missing without asking the server. */
  #check() {
    const { fields, takesCurves } = this.#form;
    if (takesCurves && !this.#session.survey && this.#valuesOf("files").length === 0) {
      throw new Problem({ text: "This analysis needs curves. Add a plate reader's file under Data first." });
    }
    const missing = fields.find(({ isRequired, option }) => isRequired && this.#valuesOf(option).length === 0);
    if (missing) {
      const advice = missing.kind === "column" ? " If the list lacks it, paint it under Layout first." : "";
      throw new Problem({ text: `Choose the “${missing.label}”.${advice}` });
    }
  }

  async #run() {
    const session = this.#session;
    const { name } = this.#analysis;
    try {
      this.#check();
      this.#fields.disabled = true;
      await session.saveAnalysis(this.#analysis);
      session.drafts.delete(name);
      replacePlace(session.folder, "form", name);
      await startJob(session, name);
    } catch (error) {
      this.#fail(error);
      return;
    }
    await this.#follow();
  }

  async #follow() {
    const progress = new Progress(this.#session);
    this.#fields.disabled = true;
    this.#outcome.replaceChildren(progress.element);
    try {
      if (await progress.follow(this.#signal)) goTo(this.#session.folder, "results", this.#analysis.name);
      else if (!this.#signal.aborted) tell("The analysis was cancelled. Any earlier results are as they were.");
      this.#outcome.replaceChildren();
      this.#fields.disabled = false;
      this.#drawFields();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    const box = messageBox(asProblem(error), {
      session: this.#session,
      fieldOf: (option) => this.#form.fields.find((field) => field.option === option),
      valuesOf: (option) => this.#valuesOf(option),
      answer: (option, values) => {
        this.#set(option, values);
        this.#run();
      },
    });
    this.#outcome.replaceChildren(box);
    this.#fields.disabled = false;
    this.#drawFields();
    box.scrollIntoView({ block: "nearest" });
  }
}
