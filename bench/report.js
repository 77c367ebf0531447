// Times a report in Chromium: how long it takes to open, and to answer a click or a key.
//
//   AUXO_CHROMIUM=$(command -v chromium) node bench/report.js results/report.html

import { pathToFileURL } from "node:url";
import { launchChromium } from "../tools/browser.js";

/** @import {Page} from "puppeteer-core" */

const repeats = 5;

/**
 * Returns the seconds from the start of an action until the page has drawn its result.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 * @returns {Promise<number>}
 */
async function secondsOf(page, act) {
  const start = performance.now();
  await act();
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  return (performance.now() - start) / 1000;
}

/**
 * @param {Page} page
 * @param {string} selector
 * @returns {Promise<number>} The seconds that the page takes to answer a click on it.
 */
async function clickSeconds(page, selector) {
  const target = await page.$(selector);
  await secondsOf(page, async () => target?.scrollIntoView());
  const point = await target?.clickablePoint();
  return point ? secondsOf(page, () => page.mouse.click(point.x, point.y)) : Number.NaN;
}

const browser = await launchChromium();

/** @type {Record<string, number>[]} */
const runs = [];
for (let i = 0; i < repeats; i++) {
  const page = await browser.newPage();
  runs.push({
    open: await secondsOf(page, () => page.goto(pathToFileURL(process.argv[2]).href)),
    "click a well": await clickSeconds(page, ".well"),
    "choose all": await clickSeconds(page, "#explorer button::-p-text(All)"),
    "sort the table": await clickSeconds(page, "#explorer th.number button"),
    "click a row": await clickSeconds(page, "#explorer tbody td:nth-child(2)"),
    "type a letter of a filter": await secondsOf(page, () => page.type("#explorer .filter input", "a")),
  });
  await page.close();
}
await browser.close();

for (const action of Object.keys(runs[0])) {
  const sorted = runs.map((run) => run[action]).sort((a, b) => a - b);
  console.log(`${action}: ${sorted[Math.floor(repeats / 2)].toFixed(2)} s`);
}
