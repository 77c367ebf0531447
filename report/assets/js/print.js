// Makes the page whole for printing: it opens what is folded, and lets each table show all its rows.

/** @type {((isPrinting: boolean) => void)[]} */
const listeners = [];

/** @type {HTMLDetailsElement[] | null} The folds that were opened for the printing that is under way. */
let opened = null;

/** @param {(isPrinting: boolean) => void} listener It is called before each printing, and after. */
export function onPrint(listener) {
  listeners.push(listener);
}

function begin() {
  if (opened) return;
  opened = [...document.querySelectorAll("details")].filter((fold) => !fold.open);
  for (const fold of opened) fold.open = true;
  for (const listener of listeners) listener(true);
}

function end() {
  if (!opened) return;
  for (const fold of opened) fold.open = false;
  opened = null;
  for (const listener of listeners) listener(false);
  document.querySelector(".printed-alone")?.classList.remove("printed-alone");
}

/** @param {HTMLElement} element The style sheet hides all else. */
export function printAlone(element) {
  element.classList.add("printed-alone");
  print();
}

addEventListener("beforeprint", begin);
addEventListener("afterprint", end);
// Some browsers, and programs that drive them, only change the medium.
matchMedia("print").addEventListener("change", (medium) => (medium.matches ? begin() : end()));
