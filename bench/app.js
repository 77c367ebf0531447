// Times the app in Chromium on some files of curves: its first screen, and its answers to painting and reviewing.
//
//   AUXO_PROGRAM=$(command -v auxo) AUXO_CHROMIUM=$(command -v chromium) node bench/app.js plate1.xlsx plate2.xlsx

import { launchChromium, startApp } from "../tools/browser.js";

const browser = await launchChromium();
const page = await browser.newPage();
page.setDefaultTimeout(120_000);

/**
 * Prints how long something takes, until the page has been painted.
 * @param {string} name
 * @param {() => Promise<unknown>} act
 * @param {string} [selector] What the page has once it is done.
 */
async function time(name, act, selector) {
  const start = performance.now();
  await act();
  if (selector) await page.waitForSelector(selector);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  console.log(`${name}: ${((performance.now() - start) / 1000).toFixed(2)} s`);
}

/** @param {string} selector */
const click = (selector) => page.$eval(selector, (found) => /** @type {HTMLElement} */ (found).click());

const started = performance.now();
const app = await startApp();
await page.goto(app.address);
const chooser = await page.waitForSelector(".drop input");
console.log(`from the launch to the first screen: ${((performance.now() - started) / 1000).toFixed(2)} s`);

const input = await chooser?.toElement("input");
await time("show the curves", async () => input?.uploadFile(...process.argv.slice(2)), ".explorer svg");
await time("open the layout", () => click('nav a[href$="layout"]'), "#tools");
for (const value of ["wt", "mutant"]) {
  await time("choose a well", () => page.click("#plate .well"));
  await page.keyboard.type(value);
  await time("paint it", () => page.keyboard.press("Enter"));
}
await time("open the review", () => click('nav a[href$="review"]'), "#well-chart svg");
for (const handle of ["#window-end", "#range-end"]) {
  await page.$eval(handle, (found) => /** @type {SVGElement} */ (found).focus());
  await time(`move ${handle}`, () => page.keyboard.press("ArrowLeft"), "#screen > :not(.is-updating)");
}
await time("exclude a well", () => click("#exclude"), "#screen > :not(.is-updating)");
await browser.close();
app.stop();
