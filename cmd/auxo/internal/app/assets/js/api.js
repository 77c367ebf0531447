// Talks to the app's server.

/** @import {Message, Setting} from "./types.js" */

/** A reason why something could not be done, with the options that would settle it. */
export class Problem extends Error {
  /**
   * @param {Message} message
   * @param {number} [status] It is 0 if the server did not answer.
   */
  constructor({ text, settings = [] }, status = 422) {
    super(text);
    this.text = text;
    /** @type {Setting[]} */
    this.settings = settings;
    this.isConflict = status === 409;
    this.isStopped = status === 0 || status === 403;
  }
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
export function asProblem(error) {
  return error instanceof Problem ? error : new Problem({ text: `Something went wrong in the page: ${error}.` });
}

const stopped = {
  text: "Auxo has stopped. What you did before that is saved. Start Auxo again, and open the experiment from its list.",
};

/**
 * @template Answer
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path It follows /api/.
 * @param {{query?: Record<string, string>, body?: string | Blob, signal?: AbortSignal}} [options]
 * @returns {Promise<Answer>}
 */
export async function call(method, path, { query, body, signal } = {}) {
  const address = `/api/${path}?${new URLSearchParams(query)}`;
  const response = await fetch(address, { method, body, signal }).catch(() => {
    throw new Problem(stopped, 0);
  });
  const isJSON = response.headers.get("Content-Type") === "application/json";
  const answer = isJSON ? await response.json() : undefined;
  if (!response.ok) throw new Problem(answer ?? stopped, response.status);
  return answer;
}

/**
 * Sends a file that the user chose. A browser reports a folder or a vanished file as a broken connection.
 * @template Answer
 * @param {string} path
 * @param {File} file
 * @returns {Promise<Answer>}
 */
export async function upload(path, file) {
  const firstByte = file.slice(0, 1).arrayBuffer();
  await firstByte.catch(() => {
    throw new Problem({ text: `${file.name} cannot be read. If it is a folder, add the files that are in it.` });
  });
  return call("POST", path, { query: { name: file.name }, body: file });
}
