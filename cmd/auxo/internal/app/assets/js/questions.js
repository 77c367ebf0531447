// Shows a problem or a warning, with the means to settle it.

import { button, html } from "/report/js/dom.js";
import { fieldControl } from "./fields.js";
import { asSentence } from "./notice.js";

/** @import {Session} from "./session.js" */
/** @import {Field, Message, Setting} from "./types.js" */

/**
 * @typedef {object} Answerer
 * @property {Session} session
 * @property {(option: string) => Field | undefined} fieldOf It has none for an option that cannot be set here.
 * @property {(option: string) => string[]} valuesOf
 * @property {(option: string, values: string[]) => void} answer
 */

/** @type {Record<string, Record<string, string>>} The words for some options' values. */
const valueLabels = {
  "time-unit": { s: "seconds", min: "minutes", h: "hours", d: "days" },
  stitch: { yes: "Yes, they are one run", no: "No, keep them apart", auto: "Let Auxo decide" },
};

/** More choices than this go in a list. */
const mostButtons = 8;

/**
 * @param {Field} field
 * @param {Setting[]} settings Each mention of its option.
 * @param {Answerer} answerer
 * @returns {HTMLElement}
 */
function question(field, settings, { session, valuesOf, answer }) {
  const { option, label } = field;
  const choices = [...new Set(settings.flatMap((setting) => setting.choices ?? setting.value ?? []))];
  // A value such as COL or medium=NAME only shows the form of an answer.
  const usable = choices.filter((choice) => !/(^|=)(COL|NAME|VALUE)\b/.test(choice));
  const isListed = settings.some((setting) => setting.choices) && field.kind !== "condition";
  if (usable.length === 0 || usable.length > mostButtons || option === "condition") {
    const listed =
      isListed && usable.length > mostButtons
        ? { ...field, kind: /** @type {const} */ ("choice"), choices: usable }
        : field;
    return fieldControl(listed, session, valuesOf(option), (values) => answer(option, values));
  }
  const buttons = usable.map((choice) =>
    button(valueLabels[option]?.[choice] ?? choice, () => answer(option, [choice])),
  );
  const row = html("div", { class: "row", role: "group", "aria-label": label }, html("b", {}, `${label}:`), ...buttons);
  if (["text", "number", "hours"].includes(field.kind)) {
    const other = html("input", { type: "text", size: 10, name: option });
    other.addEventListener("change", () => answer(option, [other.value.trim()].filter(Boolean)));
    row.append(html("label", {}, "or type one ", other));
  }
  return row;
}

/**
 * @param {Message} message
 * @param {Answerer} answerer
 * @returns {HTMLElement} A message that is no warning shows as a problem.
 */
export function messageBox({ text, settings = [], isWarning }, answerer) {
  const box = html("div", { class: isWarning ? "message" : "message problem" }, html("p", {}, asSentence(text)));
  if (!isWarning) box.setAttribute("role", "alert");
  for (const option of new Set(settings.map((setting) => setting.option))) {
    const field = answerer.fieldOf(option);
    const mentions = settings.filter((setting) => setting.option === option);
    // A warning's other options are among the fields beside it.
    const isAsked = !isWarning || mentions.some((setting) => setting.choices || setting.value);
    if (field && isAsked) box.append(question(field, mentions, answerer));
  }
  return box;
}
