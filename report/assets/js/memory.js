// Keeps what the reader has chosen in the tab's history, so that Back and a reload bring back both the controls and
// the picture. A browser may hand it to a newer report of the same name, so it is stored with the page's stamp.

const stamp = document.documentElement.dataset.stamp ?? "";

/** @type {Record<string, object>} */
const states = history.state?.stamp === stamp ? history.state.states : {};

let isStoreDue = false;

/** Stores every state, once the present task has made all its changes. */
export function remember() {
  if (isStoreDue) return;
  isStoreDue = true;
  queueMicrotask(() => {
    isStoreDue = false;
    history.replaceState({ stamp, states }, "");
  });
}

/**
 * Returns the state that was last stored under a name, or else the given one. Call remember after changing it.
 * @template {object} State
 * @param {string} name
 * @param {State} initial
 * @returns {State}
 */
export function recall(name, initial) {
  states[name] ??= initial;
  return /** @type {State} */ (states[name]);
}

/** Drops every state, for a page that goes on to show other samples. */
export function forget() {
  for (const name of Object.keys(states)) delete states[name];
}

// A link within the page starts another entry of the history, which must hold the same choices.
addEventListener("hashchange", remember);
