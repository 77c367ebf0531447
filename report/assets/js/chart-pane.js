// The explorer's chart, with its controls.

import { chartRows, drawChart } from "./chart.js";
import { find, html, menu } from "./dom.js";
import { Pane } from "./pane.js";

/** @import {ChartOptions} from "./chart.js" */
/** @import {ExplorerState} from "./explorer-state.js" */
/** @import {Grouping} from "./series.js" */

/** @type {[Grouping, string][]} */
const groupings = [
  ["single", "single curves"],
  ["condition", "means by condition"],
  ["colour", "means by colour"],
];

export class ChartPane extends Pane {
  #state;

  /** @param {ExplorerState} state */
  constructor(state) {
    super(
      "chart",
      () => "chart",
      () => chartRows(this.#options()),
    );
    this.#state = state;
    const { settings, selection } = state;
    const grouping = groupings.findIndex(([value]) => value === settings.grouping);
    this.controls.append(
      menu(
        "Show",
        groupings.map(([, name]) => name),
        grouping,
        (i) => state.set({ grouping: groupings[i][0] }),
      ),
      menu("Axis", ["linear", "log"], Number(settings.isLog), (i) => state.set({ isLog: i === 1 })),
    );
    this.hint.append(this.#hourBox("Show from", "from"), " ", this.#hourBox("to", "until"), " h. ");
    this.hint.append("Point at a curve for its name, and click it to see it alone.");
    this.holder.addEventListener("click", (event) => {
      const series = event.target instanceof Element ? event.target.closest("[data-sample]") : null;
      if (series) selection.choose([Number(series.getAttribute("data-sample"))]);
    });
  }

  /**
   * @param {string} label
   * @param {"from" | "until"} end
   * @returns {HTMLElement}
   */
  #hourBox(label, end) {
    const box = html("input", { type: "number", step: "any", name: end, autocomplete: "off" });
    box.value = String(this.#state.settings[end] ?? "");
    box.addEventListener("input", () => this.#state.set({ [end]: box.value === "" ? null : box.valueAsNumber }));
    return html("label", {}, `${label} `, box);
  }

  /** @returns {ChartOptions} */
  #options() {
    const state = this.#state;
    const { chosen, grouping, isLog, from, until } = state.settings;
    const panels = state.view().panels ?? [];
    return {
      samples: state.samples,
      panels,
      chosen,
      colouring: state.colouring(),
      grouping,
      isLog,
      span: { from, until },
    };
  }

  /** Leaves any means, so that each chosen sample can be seen. */
  showSingleCurves() {
    find(this.controls, "select", HTMLSelectElement).selectedIndex = 0;
    this.#state.set({ grouping: "single" });
  }

  draw() {
    this.show(drawChart(this.#options(), this.width()));
  }
}
