// Asks a question that must be answered before the user goes on.

import { button, html } from "/report/js/dom.js";

/**
 * @param {string} question
 * @param {string[]} answers
 * @returns {Promise<string>} The one that was chosen, or nothing if the user cancelled.
 */
export function ask(question, answers) {
  const dialog = html("dialog", { "aria-label": question }, html("p", {}, question));
  const buttons = answers.map((answer) => button(answer, () => dialog.close(answer)));
  const cancel = button("Cancel", () => dialog.close());
  dialog.append(html("div", { class: "row" }, ...buttons, cancel));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}
