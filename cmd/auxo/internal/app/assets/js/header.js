// The top of every screen: the experiment's name, its steps, and what can be done with it as a whole.

import { button, html } from "/report/js/dom.js";
import { call } from "./api.js";
import { tellOfFailure } from "./notice.js";
import { addressOf } from "./places.js";

/** @import {Session} from "./session.js" */

/** Each step has the screens that belong to it. The first is the one that its link opens. */
const steps = [
  { label: "1. Data", screens: ["data", ""] },
  { label: "2. Layout", screens: ["layout"] },
  { label: "3. Review", screens: ["review"] },
  { label: "4. Analyse", screens: ["analyses", "ask", "form", "results", "figure"] },
];

/**
 * @param {Session} session
 * @returns {HTMLElement}
 */
function nameBox(session) {
  const input = html("input", {
    type: "text",
    "aria-label": "Name of the experiment",
    value: session.state.recipe.name,
  });
  const rename = () =>
    session.changeRecipe((recipe) => {
      recipe.name = input.value.trim() || session.folder;
    });
  input.addEventListener("change", () => rename().catch(tellOfFailure));
  return html("h1", {}, input);
}

/**
 * @param {Session | undefined} session
 * @param {string} screen
 * @param {() => void} quit
 * @returns {HTMLElement[]}
 */
export function header(session, screen, quit) {
  const brand = html("a", { class: "brand", href: addressOf(), title: "All your experiments" }, "Auxo");
  if (!session) {
    const motto = html("h1", {}, "From a plate reader's file to results for a paper");
    return [html("div", { class: "row" }, brand, motto, button("Quit", quit, { class: "end" }))];
  }
  const show = () => call("POST", `${session.path}/show`).catch(tellOfFailure);
  const bar = html(
    "div",
    { class: "row" },
    brand,
    nameBox(session),
    html("span", { class: "hint end" }, "Saved as you work."),
    button("Show the folder", show, { title: session.state.path }),
    html("a", { class: "button", href: `/api/${session.path}/zip`, download: "" }, "Save as a zip"),
    button("Quit", quit),
  );
  const links = steps.map(({ label, screens }) => {
    const current = screens.includes(screen) ? "step" : undefined;
    return html("a", { href: addressOf(session.folder, screens[0]), "aria-current": current }, label);
  });
  return [bar, html("nav", { "aria-label": "Steps" }, ...links)];
}
