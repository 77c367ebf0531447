// Sets of files that a field takes with one choice, since a study may have a file for each plate or strain.

/** @import {State} from "./types.js" */

/** @typedef {{label: string, paths: string[]}} FileGroup */

/** Fewer files of a type are as quickly chosen one by one, and are likely to have different purposes. */
const fewestOfType = 5;

/**
 * @param {string} path
 * @returns {string} Its extension, whether or not it is gzipped.
 */
function typeOf(path) {
  const name = path.toLowerCase().replace(/\.gz$/, "");
  return name.match(/\.[a-z0-9]+$/)?.[0] ?? "";
}

/**
 * @param {string[]} inputs
 * @returns {FileGroup[]}
 */
function groupsByType(inputs) {
  const types = new Set(inputs.map(typeOf).filter(Boolean));
  return [...types]
    .map((type) => {
      const paths = inputs.filter((path) => typeOf(path) === type);
      return { label: `All ${paths.length} ${type} files`, paths };
    })
    .filter(({ paths }) => paths.length >= fewestOfType);
}

/**
 * @param {string} option
 * @param {State} state
 * @returns {FileGroup[]} The experiment's curves if the option takes curves, and its other files by their type.
 */
export function fileGroups(option, { inputs, recipe }) {
  const curves = recipe.files;
  const groups = groupsByType(inputs.filter((path) => !curves.includes(path)));
  if (option !== "curves" || curves.length === 0) return groups;
  return [{ label: "All the experiment's curves", paths: curves }, ...groups];
}
