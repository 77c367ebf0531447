// Sets the options that all of an experiment's analyses share.

import { html } from "/report/js/dom.js";
import { fieldControl } from "./fields.js";

/** @import {Answerer} from "./questions.js" */
/** @import {Session} from "./session.js" */

/**
 * @param {Session} session
 * @param {(option: string, values: string[]) => void} answer
 * @returns {Answerer}
 */
export function sharedAnswerer(session, answer) {
  return {
    session,
    fieldOf: (option) => (option === "layout" ? undefined : session.sharedField(option)),
    valuesOf: (option) => session.state.recipe.options[option] ?? [],
    answer,
  };
}

/**
 * @param {string[]} options
 * @param {Answerer} answerer
 * @returns {HTMLElement}
 */
export function sharedFields(options, { session, fieldOf, valuesOf, answer }) {
  const controls = options
    .flatMap((option) => fieldOf(option) ?? [])
    .map((field) => fieldControl(field, session, valuesOf(field.option), (values) => answer(field.option, values)));
  return html("div", { class: "fields" }, ...controls);
}
