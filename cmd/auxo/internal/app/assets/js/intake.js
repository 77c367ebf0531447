// Decides what becomes of the files that the user adds to an experiment.

import { collator } from "/report/js/column.js";
import { tell, tellOfFailure } from "./notice.js";

/** @import {Session} from "./session.js" */

/** These options settle what a file leaves open. */
export const readingOptions = [
  "time-unit",
  "time-column",
  "interval",
  "sheet",
  "decimal",
  "id",
  "wells",
  "stitch",
  "pause",
];

/**
 * @param {Session} session
 * @returns {string} What the user has said of how the files are to be read.
 */
export function answersGiven(session) {
  const { options } = session.state.recipe;
  const answered = readingOptions.filter((option) => options[option]);
  return answered.map((option) => `${session.sharedField(option)?.label}: ${options[option]}`).join("; ");
}

/**
 * @param {Session} session
 * @param {string} path
 */
function holdBack(session, path) {
  if (session.state.recipe.files.includes(path)) return;
  tell(
    `${path} cannot be read by itself, so it is not ticked yet. Tick it if your answer for the other files holds for ` +
      `it too (${answersGiven(session)}). If not, say so in the file itself, or give it an experiment of its own.`,
  );
}

/**
 * Curves join the experiment, a layout is applied, and the rest wait for an analysis.
 * @param {Session} session
 * @param {File[]} files
 */
export async function addFiles(session, files) {
  /** @type {string[]} */
  const curves = [];
  for (const file of files.toSorted((a, b) => collator.compare(a.name, b.name))) {
    const added = await session.copyIn(file).catch(tellOfFailure);
    // To read an unclear file as curves is to learn what it lacks. But an answer about other files may not hold for it.
    if (added?.role === "unclear" && answersGiven(session)) holdBack(session, added.path);
    else if (added?.role === "curves" || added?.role === "unclear") curves.push(added.path);
    else if (added?.role === "layout") session.waitingLayouts.push(added.path);
  }
  await session.changeRecipe((recipe) => {
    recipe.files = [...new Set([...recipe.files, ...curves])];
  });
  await readCurvesAndLayouts(session);
}

/**
 * Reads the curves and, once that works, applies the layout that came with them.
 * @param {Session} session
 */
export async function readCurvesAndLayouts(session) {
  await session.readCurves();
  if (!session.survey) return;
  const layouts = session.waitingLayouts.splice(0);
  if (layouts.length === 1) await session.importLayout(layouts[0]);
  if (layouts.length > 1) tell("Several of the files are layouts, so none was applied. Import one under Layout.");
}
