// A place on the page for a picture that is redrawn, with its controls and the buttons that save it.

import { html } from "./dom.js";
import { sourceOf } from "./picture.js";
import { csvOf, saveButtons } from "./save.js";

export class Pane {
  controls = html("div", { class: "controls" });
  holder = html("div", { class: "picture" });
  hint = html("p", { class: "hint" });
  element = html("div", { class: "pane" });

  /**
   * @param {string} id
   * @param {() => string} name What it shows at present.
   * @param {() => string[][]} rows Its data at present.
   */
  constructor(id, name, rows) {
    this.element.id = id;
    const buttons = saveButtons(id, {
      name,
      element: this.element,
      svg: () => sourceOf(this.holder),
      csv: () => csvOf(rows()),
    });
    this.element.append(html("div", { class: "bar" }, this.controls, buttons), this.holder, this.hint);
  }

  /** @returns {number} The room for a picture, in pixels. */
  width() {
    const least = 260;
    return Math.max(least, Math.floor(this.holder.clientWidth));
  }

  /** @param {SVGSVGElement} picture It takes the keyboard's focus, if the last one had it. */
  show(picture) {
    const hadFocus = this.holder.contains(document.activeElement);
    this.holder.replaceChildren(picture);
    if (hadFocus) picture.focus({ preventScroll: true });
  }
}
