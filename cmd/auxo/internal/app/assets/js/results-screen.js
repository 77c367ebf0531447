// The results of one analysis, which are its report.

import { button, html } from "/report/js/dom.js";
import { startJob } from "./job.js";
import { tellOfFailure } from "./notice.js";
import { addressOf, goTo } from "./places.js";

/** @import {Session} from "./session.js" */
/** @import {Results} from "./types.js" */

/**
 * @param {Session} session
 * @param {string} name
 * @returns {HTMLElement}
 */
function outOfDate(session, name) {
  const { waitsFor } = session.state.results[name];
  if (waitsFor) {
    const link = html("a", { href: addressOf(session.folder, "results", waitsFor) }, waitsFor);
    const words = html(
      "p",
      {},
      "These results rest on those of ",
      link,
      ", which are out of date. Run that again first.",
    );
    return html("div", { id: "out-of-date", class: "message" }, words);
  }
  const runAgain = () => startJob(session, name).then(() => goTo(session.folder, "form", name), tellOfFailure);
  const words = html("p", {}, "The layout, the files or the options have changed since these results were made.");
  const row = html("div", { class: "row" }, words, button("Run it again", runAgain, { class: "primary" }));
  return html("div", { id: "out-of-date", class: "message" }, row);
}

/**
 * @param {Session} session
 * @param {string} name The analysis's.
 * @param {Results} results
 * @returns {HTMLElement}
 */
export function resultsScreen(session, name, results) {
  const { folder, state } = session;
  const address = `${state.resultsAddress}${name}/`;
  const tables = results.outputs.filter((output) => !output.includes("/"));
  const links = tables.map((output) => html("a", { href: address + output, download: output }, output));
  const command = html(
    "p",
    { class: "hint" },
    "To repeat this in a terminal, from the experiment's folder: ",
    html("kbd", {}, results.command),
  );
  const files = html("div", { id: "result-files", hidden: "" }, html("div", { class: "row" }, ...links), command);
  const toggle = button(
    "Save tables",
    () => toggle.setAttribute("aria-expanded", String(!files.toggleAttribute("hidden"))),
    {
      "aria-expanded": "false",
    },
  );
  const actions = html(
    "div",
    { class: "row" },
    html("a", { href: addressOf(folder, "analyses") }, "All the analyses"),
    html("a", { class: "button end", href: addressOf(folder, "form", name) }, "Change the options"),
    toggle,
    results.figures?.length
      ? html("a", { class: "button primary", href: addressOf(folder, "figure", name) }, "Make a figure for a paper")
      : "",
  );
  const report = html("iframe", { src: `${address}report.html`, title: results.title });
  return html("div", {}, actions, files, results.isOutOfDate ? outOfDate(session, name) : "", report);
}
