// One plate at a time, on which wells are chosen. The layout and the review both use it.

import { colouringBy } from "/report/js/colouring.js";
import { html, menu } from "/report/js/dom.js";
import { drawPlate } from "/report/js/plate.js";
import { PlatePicker } from "/report/js/plate-picker.js";
import { Selection } from "/report/js/selection.js";

/** @import {Field, Plates, Samples, View} from "/report/js/data.js" */

export class PlateView {
  #controls = html("div");
  #holder = html("div", { class: "picture" });
  element = html("div", { id: "plate" }, this.#controls, this.#holder);
  /** The plate that is shown. */
  plate = 0;
  #onPlate;
  #onChoice;
  /** @type {Selection} */
  #selection = new Selection([]);
  /** @type {PlatePicker | undefined} */
  #picker;
  /** @type {Plates | undefined} */
  #plates;

  /**
   * @param {(chosen: number[]) => void} onChoice
   * @param {() => void} onPlate It is called when the user turns to another plate.
   */
  constructor(onChoice, onPlate) {
    this.#onChoice = onChoice;
    this.#onPlate = onPlate;
  }

  /**
   * @param {{samples: Samples, plates: Plates, view: View, field?: Field, textOf?: (sample: number) => string}} shown
   * @param {number[]} chosen
   */
  draw(shown, chosen) {
    const { samples, plates, field } = shown;
    if (plates !== this.#plates) this.#start(plates);
    const select = this.#controls.querySelector("select");
    if (select) select.selectedIndex = this.plate;

    const colouring = colouringBy(samples, field, []);
    const leastWidth = 280;
    const width = Math.max(leastWidth, this.#holder.clientWidth);
    const drawn = drawPlate({ ...shown, plate: this.plate, colouring, isLog: false }, width);
    const hadFocus = this.#holder.contains(document.activeElement);
    this.#holder.replaceChildren(drawn.element);
    this.#picker?.attach(drawn);
    this.show(chosen);
    if (hadFocus) this.focus();
  }

  #isQuiet = false;

  /** @param {number[]} chosen They get their frames, and nobody is told. */
  show(chosen) {
    this.#isQuiet = true;
    this.#selection.choose(chosen);
    this.#isQuiet = false;
  }

  /** @param {Plates} plates */
  #start(plates) {
    this.#plates = plates;
    this.plate = Math.min(this.plate, plates.names.length - 1);
    this.#selection = new Selection([]);
    this.#picker = new PlatePicker(plates, this.#selection);
    this.#selection.onChange(() => this.#isQuiet || this.#onChoice(this.#selection.list()));
    const turn = (/** @type {number} */ plate) => {
      this.plate = plate;
      this.#onPlate();
    };
    this.#controls.replaceChildren(menu("Plate", plates.names, this.plate, turn));
  }

  focus() {
    this.#holder.querySelector("svg")?.focus({ preventScroll: true });
  }
}
