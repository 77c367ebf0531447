// The experiment that is open. Every change goes to the server at once, and in order.

import { asProblem, call, Problem, upload } from "./api.js";
import { Layout } from "./layout.js";
import { tell, tellOfFailure } from "./notice.js";
import { redraw } from "./places.js";

/** @import {Added, Analysis, Field, Form, LayoutColumn, Options, Recipe, State, Survey} from "./types.js" */

/** The painted layout is checked once the user has paused for this long. */
const checkDelayMilliseconds = 700;

/**
 * Gives a state an empty list wherever Go has sent null.
 * @param {State} state
 * @returns {State}
 */
function whole(state) {
  state.recipe.files ??= [];
  state.recipe.options ??= {};
  state.recipe.analyses ??= [];
  for (const analysis of state.recipe.analyses) analysis.options ??= {};
  return state;
}

export class Session {
  /** @type {Survey | undefined} The curves, if there are any and they can be read. */
  survey;
  /** @type {Problem | undefined} Why they cannot. */
  problem;
  layout = new Layout([], 0);
  /** @type {string[]} Layouts that were added before their curves could be read. */
  waitingLayouts = [];
  /** @type {Promise<unknown>} It ends when every change so far has been dealt with. */
  #queue = Promise.resolve();
  #unsaved = 0;
  /** It takes the layout back to what was last saved. */
  #restoreSaved = () => {};
  /** @type {Map<string, Options>} What has been entered in the form of each analysis, and is yet to be run. */
  drafts = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #checkDue;

  /**
   * @param {string} folder
   * @param {Form[]} forms
   * @param {State} state
   */
  constructor(folder, forms, state) {
    this.folder = folder;
    this.path = `experiments/${encodeURIComponent(folder)}`;
    this.forms = forms;
    this.state = whole(state);
  }

  /**
   * @param {string} folder
   * @param {Form[]} forms
   * @returns {Promise<Session>}
   */
  static async open(folder, forms) {
    const session = new Session(folder, forms, await call("GET", `experiments/${encodeURIComponent(folder)}`));
    await session.readCurves();
    return session;
  }

  hasUnsavedChanges() {
    return this.#unsaved > 0;
  }

  /** Waits until every change so far has been saved, or refused. */
  async settled() {
    await this.#queue;
  }

  /**
   * Saves a change after all earlier ones. If another window has changed the experiment, this one takes that up.
   * @param {(query: {revision: string}) => Promise<State>} save
   * @returns {Promise<void>}
   */
  #change(save) {
    this.#unsaved++;
    const saving = this.#queue.then(async () => {
      try {
        this.state = whole(await save({ revision: this.state.revision }));
      } catch (error) {
        if (asProblem(error).isConflict) await this.#reload();
        throw error;
      } finally {
        this.#unsaved--;
      }
    });
    this.#queue = saving.catch(() => {});
    return saving;
  }

  /** Takes up another window's work. Undo would take that back, so the history starts afresh. */
  async #reload() {
    this.state = whole(await call("GET", this.path));
    await this.readCurves({ keepsHistory: false });
    redraw();
  }

  /** Takes up new results, and any change that another window or program has made. */
  async refresh() {
    const refreshing = this.#queue.then(async () => {
      const state = whole(await call("GET", this.path));
      if (state.revision === this.state.revision) this.state = state;
      else await this.#reload();
    });
    this.#queue = refreshing.catch(() => {});
    await refreshing;
  }

  /** Reads the curves and the layout afresh. */
  async readCurves({ keepsHistory = true } = {}) {
    const earlier = this.survey;
    /** @type {Survey | undefined} */
    let survey;
    this.problem = undefined;
    try {
      if (this.state.recipe.files.length > 0) survey = await call("GET", `${this.path}/survey`);
    } catch (error) {
      this.problem = asProblem(error);
    }
    this.survey = survey;
    const columns = survey?.columns ?? [];
    const ids = survey?.samples.ids ?? [];
    const areSameSamples = JSON.stringify(earlier?.samples.ids) === JSON.stringify(ids);
    if (!keepsHistory || !areSameSamples) this.layout = new Layout(columns, ids.length);
    else if (this.layout.firstDifference(columns)) this.layout.replace(columns);
    this.layout.knowBlanks(survey?.samples.conditions.map((condition) => condition < 0) ?? []);
    this.#restoreSaved = this.layout.checkpoint();
  }

  /**
   * @param {(recipe: Recipe) => void} change It gets a copy of the latest recipe.
   * @returns {Promise<void>}
   */
  changeRecipe(change) {
    return this.#change((query) => {
      const recipe = structuredClone(this.state.recipe);
      change(recipe);
      return call("PUT", `${this.path}/recipe`, { query, body: JSON.stringify(recipe) });
    });
  }

  /** @param {Options} options For every analysis. One with no value goes back to its default. */
  share(options) {
    return this.changeRecipe((recipe) => {
      for (const [option, values] of Object.entries(options)) {
        if (values.length > 0) recipe.options[option] = values;
        else delete recipe.options[option];
      }
    });
  }

  /**
   * Changes the layout and saves it. If it is refused, the layout goes back to what the folder holds.
   * @param {(layout: Layout) => void} change
   */
  async paint(change) {
    const { layout, survey } = this;
    change(layout);
    const body = JSON.stringify({ ids: survey?.samples.ids, columns: layout.columns });
    const restore = layout.checkpoint();
    try {
      await this.#change(async (query) => {
        // A step that waited while another layout was taken up would wipe that out.
        if (this.survey !== survey)
          throw new Problem({ text: "The layout was read again, so your last step is not in it." });
        return call("PUT", `${this.path}/layout`, { query, body });
      });
      this.#restoreSaved = restore;
      clearTimeout(this.#checkDue);
      this.#checkDue = setTimeout(() => this.#checkLayout().catch(tellOfFailure), checkDelayMilliseconds);
    } catch (error) {
      this.#restoreSaved();
      dispatchEvent(new Event("layoutchange"));
      tellOfFailure(error);
    }
  }

  /** Makes sure that the page shows the layout that an analysis would get, and tells of any difference. */
  async #checkLayout() {
    const { layout, survey } = this;
    const painted = layout.columns;
    if (!survey || this.hasUnsavedChanges()) return;
    /** @type {{columns: LayoutColumn[] | null, isBlank: boolean[]}} */
    const { columns, isBlank } = await call("GET", `${this.path}/layout`);
    if (this.layout.columns !== painted) return;
    const difference = layout.firstDifference(columns ?? []);
    if (difference) {
      const { column, sample, value } = difference;
      const typed = layout.value(column, sample);
      const cell = `the ${column} of ${survey.samples.ids[sample]}`;
      // What was typed is kept, since a spelling counts as a value of its own once enough wells have it.
      if (typed) {
        tell(`Auxo reads ${cell}, which you gave as “${typed}”, as ${value ? `“${value}”` : "no value"}.`);
      } else {
        tell(`The file of readings itself gives ${cell}, so that can be replaced but not cleared.`);
        layout.columns = columns ?? [];
      }
    }
    const haveBlanksChanged = isBlank.some((is, sample) => is !== layout.isBlank(sample));
    layout.knowBlanks(isBlank);
    if (difference || haveBlanksChanged) dispatchEvent(new Event("layoutchange"));
  }

  /** @param {string} path One of the inputs. */
  async importLayout(path) {
    const replacing = this.layout.described().length > 0 ? " The one that it replaces is kept among the files." : "";
    await this.#change((query) => call("POST", `${this.path}/layout`, { query: { ...query, path } }));
    tell([`${path} is now the layout.${replacing}`, ...(this.state.notes ?? []).map((note) => note.text)].join(" "));
    await this.readCurves();
  }

  /**
   * @param {File} file
   * @returns {Promise<Added>}
   */
  async copyIn(file) {
    /** @type {Added} */
    const added = await upload(`${this.path}/inputs`, file);
    if (!this.state.inputs.includes(added.path)) this.state.inputs.push(added.path);
    return added;
  }

  /**
   * @param {string} option
   * @returns {Field | undefined} The field of an option that every analysis of the curves can share.
   */
  sharedField(option) {
    return this.formOf("traits")?.fields.find((field) => field.option === option);
  }

  /**
   * @param {string} command
   * @returns {Form | undefined}
   */
  formOf(command) {
    return this.forms.find((form) => form.command === command);
  }

  /**
   * @param {string} name
   * @returns {Analysis | undefined}
   */
  analysisNamed(name) {
    return this.state.recipe.analyses.find((analysis) => analysis.name === name);
  }

  /** @param {Analysis} analysis It replaces any that has its name. */
  saveAnalysis(analysis) {
    const saved = structuredClone(analysis);
    return this.changeRecipe(({ analyses }) => {
      const place = analyses.findIndex(({ name }) => name === saved.name);
      analyses[place < 0 ? analyses.length : place] = saved;
    });
  }
}
