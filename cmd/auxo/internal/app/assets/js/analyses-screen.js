// Step 4: the analyses that have been made, and the questions that can be asked.

import { html } from "/report/js/dom.js";
import { addressOf } from "./places.js";

/** @import {Session} from "./session.js" */
/** @import {Analysis} from "./types.js" */

/**
 * @param {string} address
 * @param {string} heading
 * @param {string} details
 * @returns {HTMLElement}
 */
function card(address, heading, details) {
  return html("a", { class: "card", href: address }, html("b", {}, heading), html("span", { class: "quiet" }, details));
}

/**
 * @param {Session} session
 * @param {Analysis} analysis
 * @returns {HTMLElement}
 */
function resultCard(session, { name, command }) {
  const results = session.state.results[name];
  if (!results) {
    return card(
      addressOf(session.folder, "form", name),
      session.formOf(command)?.question ?? name,
      "It is set up, and has no results yet.",
    );
  }
  const finding = results.isOutOfDate ? "The experiment has changed since this was run." : results.summary?.[0];
  return card(addressOf(session.folder, "results", name), `${results.title} (${name})`, finding ?? "");
}

/**
 * @param {Session} session
 * @returns {HTMLElement}
 */
export function analysesScreen(session) {
  const screen = html("div");
  const made = session.state.recipe.analyses.map((analysis) => resultCard(session, analysis));
  if (made.length > 0)
    screen.append(html("h2", {}, "Your results"), html("div", { id: "made", class: "cards" }, ...made));
  const questions = session.forms.map(({ command, question, about }) =>
    card(addressOf(session.folder, "ask", command), question, about),
  );
  screen.append(html("h2", {}, "What would you like to know?"), html("div", { class: "cards" }, ...questions));
  return screen;
}
