// Step 3: look at the flagged wells, and correct what needs it. The traits follow each change.

import { nameOf } from "/report/js/data.js";
import { detailsOf } from "/report/js/details.js";
import { button, html, menu } from "/report/js/dom.js";
import { count } from "/report/js/format.js";
import { extent } from "/report/js/lists.js";
import { asProblem, call } from "./api.js";
import { filled } from "./edits.js";
import { marks } from "./layout.js";
import { busy, clearNotice, tellOfFailure } from "./notice.js";
import { addressOf } from "./places.js";
import { PlateView } from "./plate-view.js";
import { messageBox } from "./questions.js";
import { sharedAnswerer, sharedFields } from "./shared-options.js";
import { drawWellChart } from "./well-chart.js";

/** @import {Samples} from "/report/js/data.js" */
/** @import {Edit} from "./layout.js" */
/** @import {Session} from "./session.js" */
/** @import {Review, Survey} from "./types.js" */
/** @import {Span} from "./well-chart.js" */

const mainOptions = ["since", "until", "inoculum"];
const furtherOptions = [
  "background",
  "blank",
  "channel",
  "where",
  "method",
  "min-rise",
  "noise-floor",
  "keep-artefacts",
];

export class ReviewScreen {
  #left = html("div", {}, busy("Measuring the curves…"));
  #stepper = html("div", { class: "row" });
  #chart = html("div", { id: "well-chart", class: "picture" });
  #actions = html("div", { class: "row" });
  #traits = html("div", { id: "well-traits", "aria-live": "polite" });
  #problem = html("div");
  #warnings = html("div");
  #mainFields = html("div");
  #furtherFields = html("div");
  element = html("div");

  #session;
  #signal;
  #answerer;
  /** The samples as they were read, which the layout goes by. The review lacks those that are left out. */
  #all;
  #plate = new PlateView(
    ([sample]) => this.#turnTo(sample),
    () => this.#turnTo(this.#samples?.plates?.wells.findIndex(([plate]) => plate === this.#plate.plate)),
  );
  /** @type {Samples | undefined} */
  #samples;
  #sample = 0;
  #isLog = true;
  #measuring = new AbortController();

  /**
   * @param {Session} session
   * @param {Survey} survey
   * @param {AbortSignal} signal It ends when the screen is left.
   */
  constructor(session, survey, signal) {
    this.#session = session;
    this.#all = survey.samples;
    this.#signal = signal;
    this.#answerer = sharedAnswerer(session, (option, values) => this.#share(option, values));
    const right = html("div", {}, this.#stepper, this.#chart, this.#actions, this.#traits);
    const further = html("details", {}, html("summary", {}, "More options for all the wells"), this.#furtherFields);
    const forAll = [html("h2", {}, "For all the wells"), this.#mainFields, further];
    const left = html("div", { id: "review" }, this.#left, ...forAll, this.#warnings);
    this.element.append(this.#problem, html("div", { class: "columns" }, left, right));
    this.#drawFields();
    this.#measureAfter(Promise.resolve());
  }

  #drawFields() {
    this.#mainFields.replaceChildren(sharedFields(mainOptions, this.#answerer));
    this.#furtherFields.replaceChildren(sharedFields(furtherOptions, this.#answerer));
  }

  /** @param {Promise<void>} change The curves are measured again once it is saved. */
  async #measureAfter(change) {
    this.#measuring.abort();
    this.#measuring = new AbortController();
    const signal = AbortSignal.any([this.#measuring.signal, this.#signal]);
    this.element.classList.add("is-updating");
    await change.catch(tellOfFailure);
    await this.#session.settled();
    try {
      /** @type {Review} */
      const { samples, notes } = await call("GET", `${this.#session.path}/review`, { signal });
      this.#problem.replaceChildren();
      this.#warnings.replaceChildren(...(notes ?? []).map((note) => messageBox(note, this.#answerer)));
      this.#take(samples);
    } catch (error) {
      if (signal.aborted) return;
      this.#problem.replaceChildren(messageBox(asProblem(error), this.#answerer));
      // No number may stay on show that the present options would not give.
      this.#samples = undefined;
      for (const part of [this.#left, this.#stepper, this.#chart, this.#actions, this.#traits, this.#warnings]) {
        part.replaceChildren();
      }
    }
    this.element.classList.remove("is-updating");
  }

  /** @param {Samples} samples The same well stays on show or, if it has gone, the next that is flagged. */
  #take(samples) {
    const same = samples.ids.indexOf(this.#samples?.ids[this.#sample] ?? "");
    const flagged = samples.views[0].marked ?? [];
    const next = flagged.find((sample) => sample >= this.#sample) ?? flagged[0];
    const firstCulture = samples.conditions.findIndex((condition, sample) => condition >= 0 && sample >= this.#sample);
    this.#samples = samples;
    this.#sample = same >= 0 ? same : (next ?? Math.max(0, firstCulture));
    this.#plate.plate = samples.plates?.wells[this.#sample][0] ?? 0;
    this.draw();
  }

  /** @param {number | undefined} sample */
  #turnTo(sample) {
    if (sample === undefined || sample < 0) return;
    this.#sample = sample;
    const plate = this.#samples?.plates?.wells[sample][0] ?? 0;
    const isOnShow = this.#drawnPlate === plate;
    this.#plate.plate = plate;
    if (!isOnShow) this.#drawSamples();
    this.#plate.show([sample]);
    this.#drawWell();
  }

  #drawnPlate = -1;

  draw() {
    this.#drawSamples();
    this.#drawWell();
  }

  #drawSamples() {
    const samples = this.#samples;
    if (!samples) return;
    const { plates, views, ids } = samples;
    const picker = plates ? this.#plate.element : menu("Curve", ids, this.#sample, (sample) => this.#turnTo(sample));
    if (this.#left.firstChild !== picker) this.#left.replaceChildren(picker, html("div"));
    this.#left.lastChild?.replaceWith(this.#excludedLine());
    const field = [...(samples.fields ?? []), ...(views[0].fields ?? [])].find(({ name }) => name === samples.colourBy);
    if (plates) this.#plate.draw({ samples, plates, view: views[0], field }, [this.#sample]);
    this.#drawnPlate = plates ? this.#plate.plate : -1;
  }

  /** @returns {HTMLElement} */
  #excludedLine() {
    // More buttons would push the options off the screen. The layout shows every excluded well.
    const mostListed = 4;
    const excluded = [...this.#all.ids.keys()].filter((sample) => this.#session.layout.value(marks.exclude, sample));
    const buttons = excluded
      .slice(0, mostListed)
      .map((sample) =>
        button(`Put ${this.#all.ids[sample]} back`, () => this.#paint(filled(marks.exclude, [sample], ""))),
      );
    const heading = excluded.length > 0 ? `${count(excluded.length, this.#all.noun)} excluded:` : "";
    return html("div", { id: "excluded", class: "row" }, heading, ...buttons);
  }

  #drawWell() {
    const samples = this.#samples;
    if (!samples) return;
    const [view] = samples.views;
    const focused = this.element.contains(document.activeElement) ? document.activeElement?.id : "";
    const own = this.#all.ids.indexOf(samples.ids[this.#sample]);
    this.#drawStepper(view.marked ?? []);
    const exclude = () => this.#paint(filled(marks.exclude, [own], "yes"));
    this.#actions.replaceChildren(button(`Exclude ${samples.ids[this.#sample]}`, exclude, { id: "exclude" }));
    if (view.panels) this.#drawChart(samples, own);
    else this.#chart.replaceChildren(html("h3", {}, nameOf(samples, this.#sample)));
    // The chart names the well. The numbers come first, so that they can be watched as a handle moves.
    const [, notes, values] = detailsOf(samples, view, this.#sample);
    this.#traits.replaceChildren(values, notes);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /** @param {number[]} flagged */
  #drawStepper(flagged) {
    const place = flagged.indexOf(this.#sample);
    const earlier = flagged.findLast((sample) => sample < this.#sample) ?? flagged.at(-1);
    const later = flagged.find((sample) => sample > this.#sample) ?? flagged[0];
    const tally = `${place >= 0 ? `${place + 1} of ` : ""}${count(flagged.length, this.#all.noun)} to look at`;
    const steps = [
      button("Previous", () => this.#turnTo(earlier), { id: "previous" }),
      button("Next flagged", () => this.#turnTo(later), { id: "next" }),
    ];
    const onward = html(
      "a",
      { class: "button primary end", href: addressOf(this.#session.folder, "analyses") },
      "Next: analyse",
    );
    const words = html("b", { id: "tally" }, flagged.length > 0 ? tally : `No single ${this.#all.noun} needs a look.`);
    this.#stepper.replaceChildren(words, ...(flagged.length > 0 ? steps : []), onward);
  }

  /**
   * @param {Samples} samples
   * @param {number} own The well's place in the layout.
   */
  #drawChart(samples, own) {
    const run = extent(this.#all.clocks ?? []);
    const ends = [marks.windowStart, marks.windowEnd].map((mark) => this.#session.layout.value(mark, own));
    const [low, high] = ends.map(Number);
    /** @param {Span | undefined} span */
    const moveWindow = (span) =>
      this.#paint([
        ...filled(marks.windowStart, [own], span?.low.toFixed(2) ?? ""),
        ...filled(marks.windowEnd, [own], span?.high.toFixed(2) ?? ""),
      ]);
    /** @type {(end: "low" | "high", hours: number) => void} */
    const moveRange = (end, hours) =>
      this.#share(end === "low" ? "since" : "until", hours === run[end] ? [] : [`${hours}h`]);
    const window = ends.every(Boolean) && low < high ? { low, high } : undefined;
    const chart = { samples, view: samples.views[0], sample: this.#sample, isLog: this.#isLog, run, window };
    this.#chart.replaceChildren(
      drawWellChart({ ...chart, moveRange, moveWindow }, Math.max(280, this.#chart.clientWidth)),
    );

    const axis = menu("Axis", ["linear", "log"], Number(this.#isLog), (i) => {
      this.#isLog = i === 1;
      this.#drawWell();
    });
    axis.querySelector("select")?.setAttribute("id", "axis");
    if (ends.some(Boolean)) this.#actions.append(button("Let Auxo find the window", () => moveWindow(undefined)));
    const hint =
      "Drag the orange handles to set where this well's rate is measured, and the grey ones to trim all the wells.";
    this.#actions.append(axis, html("span", { class: "hint" }, hint));
  }

  /** @param {Edit[]} edits */
  #paint(edits) {
    clearNotice();
    this.#measureAfter(this.#session.paint((layout) => layout.apply(edits)));
  }

  /**
   * @param {string} option
   * @param {string[]} values
   */
  #share(option, values) {
    clearNotice();
    const isFromField = [this.#mainFields, this.#furtherFields].some((part) => part.matches(":focus-within"));
    const saving = this.#session.share({ [option]: values });
    // The fields must show what holds, whether a handle has changed it or a value was refused.
    saving.then(() => isFromField || this.#drawFields()).catch(() => this.#drawFields());
    this.#measureAfter(saving);
  }
}
