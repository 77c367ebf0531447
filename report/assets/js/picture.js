// A picture that is built from the top down, as an SVG that needs no style sheet and so can be saved as it is.

import { svg } from "./dom.js";

/** @import {Attributes} from "./dom.js" */

export const ink = "#282828";
export const grey = "#969696";
export const lineHeight = 17;

const fontSize = 13;
const fontFamily = "Liberation Sans, Arial, Helvetica, sans-serif";
const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = `${fontSize}px ${fontFamily}`;

/**
 * @param {string} text
 * @returns {number} Its width in pixels.
 */
export function widthOf(text) {
  return ruler?.measureText(text).width ?? 0;
}

/**
 * Breaks text into lines that fit a width: between words, or within one that is too long by itself.
 * @param {string} text
 * @param {number} width
 * @returns {string[]}
 */
export function wrapped(text, width) {
  if (widthOf(text) <= width) return [text];
  const lines = [];
  let line = "";
  for (const character of text) {
    if (line !== "" && character !== " " && widthOf(line + character) > width) {
      const end = line.lastIndexOf(" ") + 1 || line.length;
      lines.push(line.slice(0, end));
      line = line.slice(end);
    }
    line += character;
  }
  return [...lines, line];
}

/**
 * Returns a line of text whose middle lies at y.
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {Attributes} [attributes]
 * @returns {SVGTextElement}
 */
export function label(text, x, y, attributes = {}) {
  return svg("text", { x, y, dy: "0.35em", fill: ink, ...attributes }, text);
}

export class Picture {
  /** How much has been drawn so far, in pixels from the top. */
  height = 4;
  element;

  /**
   * @param {number} width In pixels.
   * @param {string} description It is for a reader who cannot see the picture.
   */
  constructor(width, description) {
    this.width = width;
    this.element = svg(
      "svg",
      { "font-family": fontFamily, "font-size": fontSize, role: "img", "aria-label": description },
      svg("rect", { width: "100%", height: "100%", fill: "#fff" }),
    );
  }

  /**
   * Adds a paragraph under what is there, unless it is empty.
   * @param {string} text
   * @param {Attributes} [attributes]
   */
  write(text, attributes = {}) {
    // Bold text is a little wider than the ruler's.
    const usable = 0.92;
    for (const line of text ? wrapped(text, usable * this.width) : []) {
      this.element.append(label(line, 4, this.height + lineHeight / 2, attributes));
      this.height += lineHeight;
    }
  }

  /** @returns {SVGSVGElement} The picture, at the size that it has reached. */
  finish() {
    const height = Math.ceil(this.height + 4);
    this.element.setAttribute("width", String(this.width));
    this.element.setAttribute("height", String(height));
    this.element.setAttribute("viewBox", `0 0 ${this.width} ${height}`);
    return this.element;
  }
}

/**
 * Returns the source of the picture that an element holds, without its marks of the keyboard and the mouse.
 * @param {Element} holder
 * @returns {string}
 */
export function sourceOf(holder) {
  const copy = holder.querySelector("svg")?.cloneNode(true);
  if (!(copy instanceof Element)) return "";
  for (const mark of copy.querySelectorAll(".cursor")) mark.remove();
  // XML may hold no control character, though a layout can.
  return new XMLSerializer().serializeToString(copy).replace(/\p{Cc}/gu, " ");
}
