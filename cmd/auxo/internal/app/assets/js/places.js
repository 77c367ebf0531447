// The addresses of the screens. They follow the #, so that Back and a reload work.

/** @typedef {{folder: string, screen: string, item: string}} Place Each is empty where it does not apply. */

/**
 * @param {...string} parts The experiment's folder, the screen, and what it shows.
 * @returns {string}
 */
export function addressOf(...parts) {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

/** @returns {Place} */
export function presentPlace() {
  const [, folder = "", screen = "", item = ""] = location.hash.split("/").map(decodeURIComponent);
  return { folder, screen, item };
}

/** Draws the present screen afresh. */
export function redraw() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @param {...string} parts As addressOf takes them. */
export function goTo(...parts) {
  const address = addressOf(...parts);
  if (location.hash === address) redraw();
  else location.hash = address;
}

/** @param {...string} parts The screen stays as it is, but a reload would go here. */
export function replacePlace(...parts) {
  history.replaceState(null, "", addressOf(...parts));
}
