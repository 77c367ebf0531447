// The control for one option, whichever form it is in.

import { button, html } from "/report/js/dom.js";
import { fileGroups } from "./file-groups.js";
import { fileButton, shownName } from "./files.js";
import { tellOfFailure } from "./notice.js";

/** @import {Session} from "./session.js" */
/** @import {Field} from "./types.js" */

/**
 * @typedef {object} Choice
 * @property {string} value
 * @property {string} label
 * @property {string[]} [members] The values that it stands for, if it is a group.
 */

/**
 * @param {Session} session
 * @returns {Choice[]} Each value of each column, and then each plate and each sample.
 */
function conditionsOf({ layout, survey }) {
  /** @type {(column: string, values: string[]) => Choice[]} */
  const choices = (column, values) =>
    values.map((value) => ({ value: `${column}=${value}`, label: `${column}: ${value}` }));
  const plates = survey?.samples.plates?.names ?? [];
  return [
    ...layout.described().flatMap(({ name }) => choices(name, layout.levels(name))),
    ...choices("plate", plates.length > 1 ? plates : []),
    ...choices("id", survey?.samples.ids ?? []),
  ];
}

/**
 * @param {string} path
 * @returns {"saved" | "equations" | "data"} What a file holds, going by its name.
 */
function contentOf(path) {
  if (path.endsWith(".auxo")) return "saved";
  return path.toLowerCase().includes(".toml") ? "equations" : "data";
}

/**
 * @param {Field} field
 * @param {Session} session
 * @returns {Choice[]} Any groups of files, each file, and then any names that stand in for a file.
 */
function filesOf(field, { state }) {
  const wanted = field.choices ? "equations" : field.option === "saved-model" ? "saved" : "data";
  const paths = [...state.inputs, ...(state.reusable ?? [])].filter((path) => contentOf(path) === wanted);
  const groups = field.isRepeatable && wanted === "data" ? fileGroups(field.option, state) : [];
  return [
    ...groups.map((group) => ({ value: group.label, label: group.label, members: group.paths })),
    ...paths.map((value) => ({ value, label: shownName(value) })),
    ...(field.choices ?? []).map((value) => ({ value, label: value })),
  ];
}

/**
 * @param {Field} field
 * @param {Session} session
 * @returns {Choice[]}
 */
function choicesOf(field, session) {
  if (field.kind === "condition") return conditionsOf(session);
  if (field.kind === "file") return filesOf(field, session);
  const columns = field.kind === "column" ? session.layout.described().map(({ name }) => name) : [];
  const hasPlates = field.kind === "column" && (session.survey?.samples.plates?.names.length ?? 0) > 1;
  const channels = field.kind === "channel" ? (session.survey?.channels ?? []) : [];
  const names = new Set([...channels, ...columns, ...(hasPlates ? ["plate"] : []), ...(field.choices ?? [])]);
  return [...names].map((value) => ({ value, label: value }));
}

/**
 * @param {Field} field
 * @param {Choice[]} choices
 * @param {string[]} values
 * @param {(values: string[]) => void} set
 * @returns {HTMLSelectElement}
 */
function list(field, choices, values, set) {
  const present = field.isRepeatable ? "" : (values[0] ?? "");
  let prompt = field.isRequired ? "Choose…" : "Default";
  if (field.isRepeatable) prompt = values.length > 0 ? "Add another…" : "Choose…";
  const select = html(
    "select",
    { name: field.option, "aria-label": field.label },
    html("option", { value: "" }, prompt),
  );
  const isUnlisted = present && !choices.some(({ value }) => value === present);
  for (const { value, label } of isUnlisted ? [{ value: present, label: present }, ...choices] : choices) {
    if (!field.isRepeatable || !values.includes(value)) select.append(html("option", { value }, label));
  }
  select.value = present;
  select.addEventListener("change", () => {
    const chosen = choices.find(({ value }) => value === select.value);
    set(withValues(field, values, chosen?.members ?? [select.value]));
  });
  return select;
}

/**
 * @param {Field} field
 * @param {string[]} values
 * @param {string[]} given
 * @returns {string[]} What a field holds once it has been given some values.
 */
export function withValues(field, values, given) {
  return [...new Set(field.isRepeatable ? [...values, ...given] : given.slice(-1))].filter(Boolean);
}

/**
 * Returns what was typed as the option takes it. A number may have a decimal comma, unless that could part thousands.
 * @param {Field} field
 * @param {string} typed
 * @returns {string}
 */
function asOption({ kind }, typed) {
  if (kind !== "number" && kind !== "hours") return typed;
  const pointed = /^[1-9]\d{0,2},\d{3}(?!\d)/.test(typed) ? typed : typed.replace(",", ".");
  return kind === "hours" && /^[\d.]+$/.test(pointed) ? `${pointed}h` : pointed;
}

/**
 * @param {Field} field
 * @param {string[]} values
 * @param {(values: string[]) => void} set
 * @returns {HTMLInputElement}
 */
function box(field, values, set) {
  const isSwitch = field.kind === "switch";
  const input = html("input", { type: isSwitch ? "checkbox" : "text", name: field.option, "aria-label": field.label });
  input.checked = values[0] === "true";
  if (!isSwitch && !field.isRepeatable) input.value = values.join(",");
  input.addEventListener("change", () => {
    if (isSwitch) set(input.checked ? ["true"] : []);
    else {
      input.value = asOption(field, input.value.trim());
      set(withValues(field, values, [input.value]));
    }
  });
  return input;
}

/**
 * @param {Field} field
 * @param {Session} session
 * @param {string[]} initial
 * @param {(values: string[]) => void} onChange
 * @returns {HTMLElement}
 */
export function fieldControl(field, session, initial, onChange) {
  // A study may have a report for each of a thousand strains.
  const mostChips = 12;
  const row = html("div", { class: "row" });

  /** @param {string[]} values */
  const set = (values) => {
    // A plain control shows its own value. To draw it again would take the focus from where the user has put it.
    if (field.isRepeatable || field.kind === "file") {
      const hadFocus = row.contains(document.activeElement);
      draw(values);
      if (hadFocus) /** @type {HTMLElement | null} */ (row.querySelector("[name]"))?.focus();
    }
    onChange(values);
  };

  /** @param {string[]} values */
  const draw = (values) => {
    /** @type {(label: string, left: string[]) => HTMLElement} */
    const chip = (label, left) => button(`${label} ×`, () => set(left), { "aria-label": `Remove ${label}` });
    const chips =
      values.length > mostChips
        ? [chip(`${values.length} chosen`, [])]
        : values.map((value) =>
            chip(
              shownName(value),
              values.filter((other) => other !== value),
            ),
          );
    const isTyped = ["text", "number", "hours", "switch"].includes(field.kind);
    const control = isTyped ? box(field, values, set) : list(field, choicesOf(field, session), values, set);
    row.replaceChildren(...(field.isRepeatable ? chips : []), control);
    if (field.kind === "file")
      row.append(fileButton("Add a file…", (files) => add(values, files), { isSingle: !field.isRepeatable }));
  };

  /** @type {(values: string[], files: File[]) => Promise<void>} */
  const add = async (values, files) => {
    row.replaceChildren(html("progress", { "aria-label": "Copying the files" }));
    const paths = [];
    for (const file of files) paths.push((await session.copyIn(file).catch(tellOfFailure))?.path ?? "");
    set(withValues(field, values, paths));
  };

  draw(initial);
  const legend = html("legend", {}, field.label);
  return html("fieldset", { class: "field" }, legend, row, html("p", { class: "hint" }, field.help));
}
