import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { auxo, launch, open, rowsOf, setting } from "../../tools/jstest/harness.js";

const chromium = await launch("chromium");
const demo = auxo("demo", "--figures", "svg");

/** Chooses the last choice of every menu in turn, and requires each picture to stay sound. */
async function tryEveryMenu({ page }) {
  for (const name of await page.$$eval("#explorer select", (all) => all.map((menu) => menu.name))) {
    const selector = `#explorer select[name="${name}"]`;
    const last = await page.$eval(selector, (menu) => menu.lastChild?.value);
    if (last) await page.select(selector, last);
    const pictures = await page.$$eval(".picture", (all) => all.map((picture) => picture.innerHTML).join(""));
    assert.doesNotMatch(pictures, /NaN|undefined|Infinity/, name);
  }
}

async function checkReport(report) {
  const { page } = report;
  assert.match(await report.text("#methods"), /used Auxo/);
  assert.doesNotMatch(await report.text("h1"), /\.(csv|xlsx?|txt)/);
  assert.ok(await page.$("#lead img"));
  assert.ok(await page.evaluate(() => [...document.images].every((image) => image.naturalWidth > 0)));
  assert.deepEqual(await report.barriers(), []);

  if (await page.$("#explorer")) {
    await page.click("#explorer tbody td:nth-child(2)");
    assert.match(await report.text("#chosen"), /^Chosen: 1 of/);
    const [id] = await report.texts("#explorer tbody td:nth-child(2)");
    assert.ok((await report.text("#details h3")).startsWith(id));
    await report.press("#explorer", "All");
    await tryEveryMenu(report);
  }
  await page.setViewport({ width: 360, height: 700 });
  await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth, { timeout: 10_000 });
}

const steps = [".", ...readdirSync(demo)].filter((step) => existsSync(join(demo, step, "report.html")));
assert.ok(steps.length >= 12);
for (const step of steps) {
  test(`the demo's report in ${step} is sound, accessible and fits a narrow window`, async (t) => {
    await checkReport(await open(t, chromium, join(demo, step)));
  });
}

test("the demo's index is accessible", async (t) => {
  assert.deepEqual(await (await open(t, chromium, demo, "index.html")).barriers(), []);
});

test("each forecast is titled by its condition", async (t) => {
  const report = await open(t, chromium, join(demo, "forecast"));
  await report.filter("run123");
  assert.match(await report.text("#chart svg"), /^run123: p1 at start [\d.]+, p2 at start [\d.]+/);
});

test("each isolate's parameters have their meaning, unit and fit", async (t) => {
  const report = await open(t, chromium, join(demo, "infer"));
  await report.filter("run03");
  assert.match(await report.text("#details"), /R² of the fit0\.9.*alpha \(1\/h\)[\d.]+.*highest growth rate/);
});

const realFiles = [
  "strangers/mars_three_modes.csv",
  "strangers/omnilog_two_plates.csv",
  "strangers/mars_endpoint_384.csv",
  "strangers/gen5_sheet_per_read.xlsx",
  "strangers/biolector.xlsx",
];
for (const file of realFiles) {
  test(`the report of ${file} can be explored, saved and printed`, async (t) => {
    const report = await open(t, chromium, auxo("traits", join(setting("AUXO_DATA"), file), "--figures", "svg"));
    const ids = rowsOf(await report.save("#explorer .data-table", "CSV")).map(([id]) => id);
    const last = ids.at(-1);
    assert.ok((await report.printed()).replace(/\s/g, "").includes(last.split(/[:\s]/).at(-1)));
    await report.filter(`well=${last}`);
    assert.ok((await report.text("#details h3")).startsWith(last));
    await report.page.goto("about:blank");
    await report.page.goBack();
    assert.ok((await report.text("#details h3")).startsWith(last));
    await checkReport(report);
  });
}
