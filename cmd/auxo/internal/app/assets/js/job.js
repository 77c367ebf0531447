// Runs an analysis on the server, and shows how far it has come.

import { button, html } from "/report/js/dom.js";
import { capitalised } from "/report/js/format.js";
import { call, Problem } from "./api.js";
import { tellOfFailure } from "./notice.js";

/** @import {Session} from "./session.js" */
/** @import {Job} from "./types.js" */

const pollMilliseconds = 150;

/**
 * @param {Session} session
 * @param {string} analysis Its name.
 */
export async function startJob(session, analysis) {
  await session.settled();
  await call("POST", `${session.path}/job`, { query: { analysis, revision: session.state.revision } });
}

/**
 * @param {Session} session
 * @returns {Promise<Job>}
 */
export function latestJob(session) {
  return call("GET", `${session.path}/job`);
}

export class Progress {
  #words = html("span", { role: "status" }, "Starting…");
  #bar = html("progress", { "aria-label": "Progress of this stage" });
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const cancel = button("Cancel", () => call("DELETE", `${session.path}/job`).catch(tellOfFailure));
    this.element = html("div", { id: "progress", class: "row" }, this.#bar, cancel, this.#words);
  }

  /**
   * Waits for the job to end, and throws its problem if it fails.
   * @param {AbortSignal} signal It ends the waiting, but not the job.
   * @returns {Promise<boolean>} Whether there are new results to show.
   */
  async follow(signal) {
    let job = await latestJob(this.#session);
    while (job.phase === "running" && !signal.aborted) {
      this.#show(job);
      await new Promise((resolve) => setTimeout(resolve, pollMilliseconds));
      job = await latestJob(this.#session);
    }
    if (signal.aborted) return false;
    await this.#session.refresh();
    if (job.problem) throw new Problem(job.problem);
    return job.phase === "finished";
  }

  /** @param {Job} job */
  #show({ stage, done, total }) {
    const words = `${capitalised(stage || "starting")}…`;
    if (this.#words.textContent !== words) this.#words.textContent = words;
    if (total > 0) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
  }
}
