// The first screen: a place to drop files, the examples, and the recent experiments.

import { button, html } from "/report/js/dom.js";
import { call } from "./api.js";
import { fileButton } from "./files.js";
import { tellOfFailure } from "./notice.js";
import { addressOf, goTo } from "./places.js";

/** @import {Home, Listing} from "./types.js" */

/**
 * @param {string} example
 * @param {string} label
 * @returns {HTMLElement}
 */
function exampleButton(example, label) {
  const open = async () => goTo((await call("POST", `examples/${example}`)).folder);
  return button(label, () => open().catch(tellOfFailure));
}

/**
 * @param {Listing} listing
 * @returns {HTMLElement}
 */
function card({ folder, name, changed }) {
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const details = html("span", { class: "quiet" }, folder === name ? when : `${when}, in the folder ${folder}`);
  return html("a", { class: "card", href: addressOf(folder) }, html("b", {}, name), details);
}

/**
 * @param {Home} home
 * @param {(files: File[]) => void} take
 * @returns {HTMLElement}
 */
export function homeScreen({ recent, shelf, examples }, take) {
  const drop = html(
    "div",
    { class: "drop" },
    html("h2", {}, "Drop your plate reader's files here"),
    html("p", {}, "Use them just as the reader saved them. Several files make one experiment, with a plate for each."),
    html("div", { class: "row" }, fileButton("Choose files…", take, { look: "primary" })),
    html("p", { class: "hint" }, "You can also drop a layout with them, genotypes, or the zip of an experiment."),
  );
  const buttons = examples.map(({ key, label }) => exampleButton(key, label));
  const screen = html("div", {}, drop, html("div", { class: "row" }, "Or try an example:", ...buttons));
  if (recent.length > 0) {
    screen.append(html("h2", {}, "Your experiments"), html("div", { class: "cards" }, ...recent.map(card)));
  }
  screen.append(
    html("p", { class: "hint" }, `Experiments are saved as you work, in ${shelf}. Nothing leaves this computer.`),
  );
  return screen;
}
