// Chooses the screen for a place within an experiment.

import { html } from "/report/js/dom.js";
import { analysesScreen } from "./analyses-screen.js";
import { DataScreen } from "./data-screen.js";
import { FigureScreen } from "./figure-screen.js";
import { FormScreen, newAnalysis } from "./form-screen.js";
import { LayoutScreen } from "./layout-screen.js";
import { addressOf } from "./places.js";
import { resultsScreen } from "./results-screen.js";
import { ReviewScreen } from "./review-screen.js";

/** @import {Place} from "./places.js" */
/** @import {Session} from "./session.js" */

/** @typedef {{element: HTMLElement, draw?: () => void}} Screen Its draw is called once it is in the page. */

/**
 * @param {Session} session
 * @returns {Screen}
 */
function withoutCurves({ folder, problem }) {
  const reason = problem ? "The curves cannot be read yet." : "This experiment has no curves yet.";
  const link = html("a", { href: addressOf(folder, "data") }, "Go to its data");
  return { element: html("p", { class: "busy" }, `${reason} `, link, ".") };
}

/**
 * @param {Session} session
 * @param {Place} place
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
function analysisScreen(session, { screen, item }, signal) {
  const analysis = session.analysisNamed(item);
  const form = session.formOf(screen === "ask" ? item : (analysis?.command ?? ""));
  const results = session.state.results[item];
  if (form && screen === "ask") return new FormScreen(session, form, newAnalysis(session, form), signal);
  if (!form || !analysis) return { element: analysesScreen(session) };
  if (screen === "figure" && results?.figures?.length)
    return new FigureScreen(session, analysis, results.figures, signal);
  if (screen === "results" && results) return { element: resultsScreen(session, item, results) };
  return new FormScreen(session, form, analysis, signal);
}

/**
 * @param {Session} session
 * @param {Place} place
 * @param {{signal: AbortSignal, take: (files: File[]) => void}} context The signal ends when the screen is left.
 * @returns {Screen}
 */
export function screenAt(session, place, { signal, take }) {
  const { survey } = session;
  switch (place.screen) {
    case "":
    case "data":
      return new DataScreen(session, take);
    case "layout":
      return survey ? new LayoutScreen(session, survey, signal) : withoutCurves(session);
    case "review":
      return survey ? new ReviewScreen(session, survey, signal) : withoutCurves(session);
    default:
      return analysisScreen(session, place, signal);
  }
}
