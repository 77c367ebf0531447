// Takes files from the user, by a drop or a button.

import { button, html } from "/report/js/dom.js";

/**
 * @param {string} label
 * @param {(files: File[]) => void} take
 * @param {{look?: string, isSingle?: boolean}} [options]
 * @returns {HTMLElement}
 */
export function fileButton(label, take, { look, isSingle } = {}) {
  const input = html("input", { type: "file", hidden: "", multiple: isSingle ? undefined : "" });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) take(files);
  });
  return html(
    "span",
    {},
    button(label, () => input.click(), { class: look }),
    input,
  );
}

/** @param {(files: File[]) => void} take It gets what is dropped anywhere on the page. */
export function onDrop(take) {
  /** @param {boolean} isDragging */
  const show = (isDragging) => document.body.classList.toggle("is-dragging", isDragging);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    show(true);
  });
  addEventListener("dragleave", () => show(false));
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    show(false);
    if (files.length === 0) return;
    event.preventDefault();
    take(files);
  });
}

/**
 * @param {string} path Within the experiment.
 * @returns {string} The name by which the user knows the file.
 */
export function shownName(path) {
  return path.replace(/^inputs\//, "").replace(/^results\/(.+)\/(.+)$/, "$2, from the analysis $1");
}
