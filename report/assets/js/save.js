// Saves pictures and tables as files, with no server.

import { button, html } from "./dom.js";
import { printAlone } from "./print.js";

/**
 * @param {string} title The file is named after it.
 * @param {string} extension
 * @param {Blob} content
 */
function download(title, extension, content) {
  const longestName = 80;
  // Long enough for any browser to have started the download.
  const keptMilliseconds = 60_000;
  const name = title.replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^_|_$/g, "");
  const address = URL.createObjectURL(content);
  html("a", { href: address, download: `${name.slice(0, longestName) || "auxo"}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), keptMilliseconds);
}

/**
 * Returns a cell of CSV. Text that a spreadsheet would run as a formula gets an apostrophe, as in Auxo's own files.
 * @param {string} text
 * @returns {string}
 */
function csvCell(text) {
  const isFormula = /^\s*[=+\-@]|^[\t\r]/.test(text) && !/^-?[\d.]+(e[-+]?\d+)?$/i.test(text);
  const guarded = isFormula ? `'${text}` : text;
  return /[",\n\r]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/**
 * @param {string[][]} rows
 * @returns {Blob} It starts with a byte order mark, by which Excel knows its letters.
 */
export function csvOf(rows) {
  const lines = rows.map((row) => `${row.map(csvCell).join(",")}\n`);
  return new Blob(["\ufeff", lines.join("")], { type: "text/csv" });
}

/**
 * Draws an SVG document at 300 dots to the inch, or at as many as a browser's canvas can hold.
 * @param {string} source
 * @returns {Promise<Blob>}
 */
async function pngOf(source) {
  const dotsPerPixel = 300 / 96;
  const mostDots = 16e6;
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(source)}`;
  await image.decode();
  const scale = Math.min(dotsPerPixel, Math.sqrt(mostDots / (image.width * image.height)));
  const canvas = html("canvas", { width: Math.round(image.width * scale), height: Math.round(image.height * scale) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("the picture is too large for a PNG"))));
  });
}

/**
 * @typedef {object} Saveable Something on the page that can be taken away.
 * @property {() => string} name What its files are called.
 * @property {HTMLElement} element
 * @property {() => string} [svg] Its picture.
 * @property {() => Blob | Promise<Blob>} [csv] Its data.
 * @property {string} [pdf] The address of its PDF. Without one, the browser prints it.
 */

/**
 * Returns the buttons that save something.
 * @param {string} title It says what is saved, to a reader who cannot see the page.
 * @param {Saveable} saveable
 * @returns {HTMLElement}
 */
export function saveButtons(title, { name, element, svg, csv, pdf }) {
  const buttons = html("div", { class: "save", role: "group", "aria-label": `Save: ${title}` }, "Save as");
  if (svg) {
    buttons.append(
      button("SVG", () => download(name(), "svg", new Blob([svg()], { type: "image/svg+xml" }))),
      button("PNG", async () => download(name(), "png", await pngOf(svg()))),
    );
  }
  if (csv) buttons.append(button("CSV", async () => download(name(), "csv", await csv())));
  if (pdf) buttons.append(html("a", { href: pdf }, "PDF"));
  else buttons.append(button("PDF", () => printAlone(element), { title: "Prints only this. Choose “Save as PDF”." }));
  return buttons;
}
