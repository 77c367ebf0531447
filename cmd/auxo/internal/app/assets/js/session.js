// The experiment that is open. Every change goes to the server at once, and in order.

import { asProblem, call, upload } from "./api.js";
import { Layout } from "./layout.js";
import { tell, tellOfFailure } from "./notice.js";
import { redraw } from "./places.js";

/** @import {Problem} from "./api.js" */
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
  #waitingLayouts = [];
  /** @type {Promise<unknown>} It ends when every change so far has been dealt with. */
  #queue = Promise.resolve();
  #unsaved = 0;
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

  async #reload() {
    this.state = whole(await call("GET", this.path));
    await this.readCurves();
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
  async readCurves() {
    const earlier = this.survey;
    this.survey = undefined;
    this.problem = undefined;
    try {
      if (this.state.recipe.files.length > 0) this.survey = await call("GET", `${this.path}/survey`);
    } catch (error) {
      this.problem = asProblem(error);
    }
    const { samples, columns } = /** @type {Survey | undefined} */ (this.survey) ?? {};
    // The history still holds while the samples are the same.
    const isSame = samples && JSON.stringify(earlier?.samples.ids) === JSON.stringify(samples.ids);
    if (!isSame) this.layout = new Layout(columns ?? [], samples?.ids.length ?? 0);
    else if (this.layout.firstDifference(columns ?? [])) this.layout.replace(columns ?? []);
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
    const { revision: seen } = survey ?? {};
    try {
      await this.#change(async (query) => {
        // A step that waited while another window's layout was taken up would wipe that out.
        if (this.survey?.revision !== seen) return this.state;
        return call("PUT", `${this.path}/layout`, { query, body });
      });
      clearTimeout(this.#checkDue);
      this.#checkDue = setTimeout(() => this.#checkLayout().catch(tellOfFailure), checkDelayMilliseconds);
    } catch (error) {
      const { isConflict, isStopped } = asProblem(error);
      if (!isConflict && !isStopped) await this.#reload();
      tellOfFailure(error);
    }
  }

  /** Makes sure that the page shows the layout that an analysis would get, and tells of any difference. */
  async #checkLayout() {
    const { layout } = this;
    const painted = layout.columns;
    if (!this.survey || this.hasUnsavedChanges()) return;
    /** @type {{columns: LayoutColumn[] | null}} */
    const { columns } = await call("GET", `${this.path}/layout`);
    const difference = this.layout.columns === painted && layout.firstDifference(columns ?? []);
    if (!difference) return;
    const { column, sample, value } = difference;
    const typed = layout.value(column, sample);
    const cell = `the ${column} of ${this.survey.samples.ids[sample]}`;
    if (typed) tell(`Auxo reads ${cell}, which you gave as “${typed}”, as ${value ? `“${value}”` : "no value"}.`);
    else tell(`The file of readings itself gives ${cell}, so that can be replaced but not cleared.`);
    layout.columns = columns ?? [];
    dispatchEvent(new Event("layoutchange"));
  }

  /** @param {string} path One of the inputs. */
  async importLayout(path) {
    await this.#change((query) => call("POST", `${this.path}/layout`, { query: { ...query, path } }));
    if (this.state.notes) tell(this.state.notes.map((note) => note.text).join(" "));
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

  /** @param {File[]} files Curves join the experiment, a layout is applied, and the rest wait for an analysis. */
  async addFiles(files) {
    /** @type {string[]} */
    const curves = [];
    for (const file of files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
      const added = await this.copyIn(file).catch(tellOfFailure);
      if (added?.role === "curves") curves.push(added.path);
      if (added?.role === "layout") this.#waitingLayouts.push(added.path);
    }
    await this.changeRecipe((recipe) => {
      recipe.files = [...new Set([...recipe.files, ...curves])];
    });
    await this.readCurvesAndLayouts();
  }

  /** Reads the curves and, once that works, applies the layout that came with them. */
  async readCurvesAndLayouts() {
    await this.readCurves();
    if (!this.survey) return;
    const layouts = this.#waitingLayouts.splice(0);
    if (layouts.length === 1) await this.importLayout(layouts[0]);
    if (layouts.length > 1) tell("Several of the files are layouts, so none was applied. Import one under Layout.");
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
