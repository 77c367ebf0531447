// Lets a reader save the figures that the page holds as images, and choose among alternatives.

import { find, html, menu } from "./dom.js";
import { recall, remember } from "./memory.js";
import { saveButtons } from "./save.js";

/**
 * @param {string} base64 In either of its alphabets.
 * @returns {Uint8Array<ArrayBuffer>}
 */
function bytesOf(base64) {
  const characters = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(characters, (character) => character.charCodeAt(0));
}

/**
 * @param {string} packed Gzipped, and in base 64.
 * @returns {Promise<Blob>}
 */
function unpack(packed) {
  const stream = new Blob([bytesOf(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "text/csv" } }).blob();
}

/** @param {HTMLElement} figure */
function addSaveButtons(figure) {
  const { name = "", title = "", csv, pdf } = figure.dataset;
  const buttons = saveButtons(title, {
    name: () => name,
    element: figure,
    svg: () => new TextDecoder().decode(bytesOf(find(figure, "img", HTMLImageElement).src.split(",")[1])),
    csv: csv ? () => unpack(csv) : undefined,
    pdf,
  });
  find(figure, ".bar", HTMLElement).append(buttons);
}

/**
 * @param {HTMLElement} holder It has one figure, or several of which one shows at a time.
 * @param {string} id
 */
export function enlivenFigures(holder, id) {
  const figures = [...holder.querySelectorAll("figure")];
  figures.forEach(addSaveButtons);
  if (figures.length < 2) return;

  const state = recall(id, { shown: 0 });
  /** @param {number} index */
  const show = (index) => {
    state.shown = index;
    const waiting = figures[index].querySelector("template");
    waiting?.replaceWith(waiting.content);
    for (const [i, figure] of figures.entries()) figure.hidden = i !== index;
  };
  const titles = figures.map((figure) => figure.dataset.title ?? "");
  const chooser = menu("Figure", titles, state.shown, (index) => {
    show(index);
    remember();
  });
  holder.classList.add("alternatives");
  holder.prepend(chooser);
  holder.append(html("p", { class: "on-paper quiet" }, `This is one of ${figures.length} such figures in the report.`));
  show(state.shown);
}
