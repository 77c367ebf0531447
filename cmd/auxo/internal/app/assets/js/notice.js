// The line at the top of the page that tells of what has just happened, or failed.

import { button, find, html } from "/report/js/dom.js";
import { asProblem } from "./api.js";

const notice = find(document, "#notice", HTMLElement);

export function clearNotice() {
  notice.replaceChildren();
}

/**
 * @param {string} text
 * @param {"message" | "message problem"} [look]
 */
export function tell(text, look = "message") {
  const line = html("div", { class: "row" }, html("p", {}, asSentence(text)));
  line.append(button("Dismiss", clearNotice, { class: "end" }));
  notice.replaceChildren(html("div", { class: look }, line));
}

/** @param {unknown} error */
export function tellOfFailure(error) {
  tell(asProblem(error).text, "message problem");
}

/**
 * @param {unknown} error
 * @returns {HTMLElement} It stands where the thing that failed would have.
 */
export function problemBox(error) {
  return html("div", { class: "message problem", role: "alert" }, html("p", {}, asSentence(asProblem(error).text)));
}

/**
 * Gives one of the library's errors a capital and a full stop. A file's name keeps its letters, and loses its folder.
 * @param {string} text
 * @returns {string}
 */
export function asSentence(text) {
  const startsWithWord = /^[a-z]+ /.test(text) && !text.startsWith("inputs");
  const whole = /[.?!]\)?$/.test(text) ? text : `${text}.`;
  return (startsWithWord ? whole[0].toUpperCase() + whole.slice(1) : whole).replace(/(^|\s)inputs\//g, "$1");
}

/**
 * @param {string} words What is being waited for.
 * @returns {HTMLElement}
 */
export function busy(words) {
  return html(
    "div",
    { class: "busy", role: "status" },
    html("p", {}, words),
    html("progress", { "aria-label": words }),
  );
}
