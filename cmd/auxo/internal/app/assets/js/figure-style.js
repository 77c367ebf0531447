// The controls of a figure's style. They read and write the options of an analysis.

import { button, html } from "/report/js/dom.js";

/** @import {Layout} from "./layout.js" */
/** @import {Options} from "./types.js" */

/** A column with more values than this names single samples, and not groups. */
const mostGroups = 100;

export class FigureStyle {
  #options;
  #onChange;

  /**
   * @param {Options} options They are changed in place.
   * @param {() => void} onChange
   */
  constructor(options, onChange) {
    this.#options = options;
    this.#onChange = onChange;
  }

  /**
   * @param {string} option
   * @returns {string[]}
   */
  #values(option) {
    return this.#options[option] ?? [];
  }

  /**
   * @param {string} option
   * @param {string[]} values
   */
  #set(option, values) {
    if (values.length > 0) this.#options[option] = values;
    else delete this.#options[option];
    this.#onChange();
  }

  /**
   * Returns a control for what one of an option's pairs, such as OLD=NEW, gives to a key.
   * @param {string} option
   * @param {string} key
   * @param {{type: string, label: string, usual: string}} control
   * @returns {HTMLInputElement}
   */
  #pairBox(option, key, { type, label, usual }) {
    const prefix = `${key}=`;
    const given = this.#values(option).find((pair) => pair.startsWith(prefix));
    const input = html("input", { type, "aria-label": label, value: given?.slice(prefix.length) ?? usual });
    input.addEventListener("change", () => {
      const others = this.#values(option).filter((pair) => !pair.startsWith(prefix));
      input.value = input.value.trim() || usual;
      this.#set(option, input.value === usual ? others : [...others, prefix + input.value]);
    });
    return input;
  }

  /**
   * @param {string} text
   * @returns {HTMLInputElement}
   */
  #labelBox(text) {
    const box = this.#pairBox("figure-label", text, { type: "text", label: `Label for ${text}`, usual: text });
    box.disabled = text.includes("="); // The option ends the old label at its first equals sign.
    return box;
  }

  /** @returns {HTMLElement} */
  sizeAndScale() {
    /** @type {(option: string, label: string) => HTMLElement} */
    const size = (option, label) => {
      const input = html("input", { type: "number", name: option, min: 40, max: 400, placeholder: "auto" });
      input.value = this.#values(option)[0] ?? "";
      input.addEventListener(
        "change",
        () => input.reportValidity() && this.#set(option, [input.value].filter(Boolean)),
      );
      return html("label", {}, `${label} `, input, " mm");
    };
    const log = html("input", { type: "checkbox", name: "figure-log" });
    log.checked = this.#values("figure-log")[0] === "true";
    log.addEventListener("change", () => this.#set("figure-log", log.checked ? ["true"] : []));
    const row = html(
      "div",
      { class: "row" },
      size("figure-width", "Width"),
      size("figure-height", "Height"),
      html("label", {}, log, " Log axis"),
    );
    const hint = html("p", { class: "hint" }, "One column of a journal is about 89 mm wide, and two are about 183 mm.");
    return html("fieldset", {}, html("legend", {}, "Size and scale"), row, hint);
  }

  /**
   * @param {string[]} axes
   * @returns {HTMLElement}
   */
  axisLabels(axes) {
    const rows = axes.map((axis) => html("div", { class: "row group" }, this.#labelBox(axis)));
    return html("fieldset", { hidden: axes.length > 0 ? undefined : "" }, html("legend", {}, "Axis labels"), ...rows);
  }

  /**
   * @param {Layout} layout
   * @param {string[]} columns
   * @param {{column: string, palette: string[]}} colouring The column by which the figures are coloured.
   * @returns {HTMLElement[]} A list for each column that has groups.
   */
  groups(layout, columns, { column, palette }) {
    return columns.flatMap((name) => {
      const levels = layout.levels(name);
      if (levels.length === 0 || levels.length > mostGroups) return [];
      const list = html("fieldset");
      /** @param {string} [focused] */
      const draw = (focused) => {
        const ordered = [
          ...new Set([...this.#values("figure-order").filter((value) => levels.includes(value)), ...levels]),
        ];
        /** @param {number} place */
        const colourAt = (place) => (name === column ? palette[place % palette.length] : undefined);
        const rows = ordered.map((_, place) => this.#groupRow(name, ordered, place, colourAt(place), draw));
        list.replaceChildren(html("legend", {}, name), ...rows);
        [...list.querySelectorAll("button")].find((one) => one.ariaLabel === focused)?.focus();
      };
      draw();
      return [list];
    });
  }

  /**
   * @param {string} column
   * @param {string[]} ordered Its values.
   * @param {number} place
   * @param {string | undefined} usualColour It is undefined if the column gives no colours.
   * @param {(focused: string) => void} redraw
   * @returns {HTMLElement}
   */
  #groupRow(column, ordered, place, usualColour, redraw) {
    const level = ordered[place];
    const shown = html("input", { type: "checkbox", "aria-label": `Show ${level}` });
    const hidden = `${column}=${level}`;
    shown.checked = !this.#values("figure-hide").some((value) => value === level || value === hidden);
    shown.addEventListener("change", () => {
      const others = this.#values("figure-hide").filter((value) => value !== level && value !== hidden);
      this.#set("figure-hide", shown.checked ? others : [...others, hidden]);
    });
    /** @type {(sign: string, way: string, to: number) => HTMLElement} */
    const mover = (sign, way, to) => {
      const label = `Move ${level} ${way}`;
      const move = () => {
        const ofOtherColumns = this.#values("figure-order").filter((value) => !ordered.includes(value));
        this.#set("figure-order", [...ofOtherColumns, ...ordered.with(place, ordered[to]).with(to, level)]);
        redraw(label);
      };
      return button(sign, move, { "aria-label": label, disabled: ordered[to] === undefined ? "" : undefined });
    };
    const label = `Colour of ${level}`;
    const colour = usualColour
      ? this.#pairBox("figure-colour", level, { type: "color", label, usual: usualColour })
      : "";
    return html(
      "div",
      { class: "row group" },
      shown,
      colour,
      this.#labelBox(level),
      mover("↑", "up", place - 1),
      mover("↓", "down", place + 1),
    );
  }
}
