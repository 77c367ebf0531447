// Follows docs/tutorial.md in the app, and takes its pictures. pictures.sh runs it with the folder for them.

import { launchChromium, startApp } from "./browser.js";

const [folder] = process.argv.slice(2);
const app = await startApp();
const browser = await launchChromium();
const page = await browser.newPage();

/** @param {string} words They are on a link or a button. */
const click = (words) => page.locator(`:is(a, button)::-p-text(${JSON.stringify(words)})`).click();

/**
 * @param {string} name
 * @param {string} selector What the screen has once it is ready.
 */
async function picture(name, selector) {
  await page.waitForSelector(selector);
  await page.waitForNetworkIdle();
  if (await page.$(".problem")) throw new Error(`the tutorial goes wrong by the picture ${name}`);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: `${folder}/app-${name}.png` });
}

/** @param {...string} corners Two wells of a 96-well plate. */
async function choose(...corners) {
  // The plate is drawn again once the last step has been checked.
  await page.waitForNetworkIdle({ idleTime: 1000 });
  for (const [i, well] of corners.entries()) {
    await page.locator(`#well-${12 * (well.charCodeAt(0) - 65) + Number(well.slice(1)) - 1} rect`).hover();
    await (i === 0 ? page.mouse.down() : page.mouse.up());
  }
}

await page.goto(app.address);
// The picture shows the usual folder, in place of this run's temporary one.
await page.waitForSelector(".drop");
await page.$eval(
  "main > div > .hint",
  (hint, shelf) => hint.replaceChildren(hint.textContent.replace(shelf, "Documents/Auxo")),
  app.shelf,
);
await picture("home", ".drop");
await (await page.$("input[type=file]"))?.uploadFile("examples/plate.csv");
await picture("data", ".explorer svg");

await click("Next: say");
await page.waitForSelector("#tools");
await choose("A1", "C4");
await page.keyboard.type("wild type\n");
await click("Control");
await choose("F1", "F4");
await page.locator("[name=value]").fill("Δfis");
await page.keyboard.press("Enter");
await choose("H1", "H4");
await click("Blank");
for (const block of ["D1 E4", "G1 G4", "A5 H12"]) {
  await choose(...block.split(" "));
  await click("Excluded");
}
await choose("F1", "F4");
await picture("layout", "#tools");
await click("Next: review");
await picture("review", "#well-chart svg");

await click("Next: analyse");
await click("Which strains");
await click("Run");
await picture("results", "iframe");
await click("Make a figure");
await page.locator("[name=figure-width]").fill("89");
await page.keyboard.press("Enter");
await picture("figure", "#preview:not(.is-updating) img");

await click("Auxo");
await click("A dilution series");
await click("4. Analyse");
await click("What are the MIC");
await page.locator("[name=dose]").fill("amoxicillin");
await click("Run");
await picture("dose", "iframe");
await browser.close();
app.stop();
