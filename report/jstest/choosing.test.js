import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { auxo, example, launch, open, rowsOf } from "../../tools/jstest/harness.js";

const chromium = await launch("chromium");
const results = auxo("analyze", ...example, "--control", "strain=wild type", "--epochs", "1", "--figures", "svg");
const traits = rowsOf(readFileSync(join(results, "traits.csv")));
const wellsWhere = (passes) =>
  traits
    .slice(1)
    .map((row) => Object.fromEntries(traits[0].map((name, i) => [name, row[i]])))
    .filter(passes)
    .map((well) => well.id);

async function centreOf(page, selector) {
  const element = await page.$(selector);
  await element.scrollIntoView();
  const { x, y, width, height } = await element.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("the answer and its figure are on the first screen", async (t) => {
  const report = await open(t, chromium, results);
  assert.match(await report.text("#findings li"), /slower than wild type in/);
  const bottom = await report.page.$eval("#lead img", (image) => image.getBoundingClientRect().bottom);
  assert.ok(bottom < 768, `the figure ends at ${bottom}`);
  assert.equal(await report.page.$("details[open]"), null);
});

test("wells are chosen on the plate by click and by drag", async (t) => {
  const report = await open(t, chromium, results);
  const { page } = report;
  await page.click("#well-0");
  assert.deepEqual(await report.chosenWells(), ["A1"]);
  assert.match(await report.text("#details"), /Growth rate \(1\/h\)\d/);
  assert.match(await report.text("#chart .legend"), /the stretch that gave the growth rate/);

  await page.keyboard.down("Control");
  await page.click("#well-14");
  await page.keyboard.up("Control");
  await report.choose("Show", "single curves");
  assert.deepEqual(await report.texts("#chart .legend text"), ["A1: wild type, LB", "B3: wild type, LB"]);

  await page.mouse.move(...(await centreOf(page, "#well-1")));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf(page, "#well-14")));
  await page.mouse.up();
  assert.deepEqual(await report.chosenWells(), ["A2", "A3", "B2", "B3"]);

  await page.click("#picker text::-p-text(12)");
  assert.deepEqual(
    await report.chosenWells(),
    wellsWhere((well) => /^.12$/.test(well.id)),
  );
});

test("wells are chosen by keyboard", async (t) => {
  const report = await open(t, chromium, results);
  const { keyboard } = report.page;
  await report.page.$eval("#picker svg", (plate) => plate.focus());
  for (const key of ["ArrowDown", "Enter", "ArrowRight", "ArrowRight", "Space"]) await keyboard.press(key);
  assert.deepEqual(await report.chosenWells(), ["B1", "B3"]);

  await keyboard.down("Shift");
  await keyboard.press("ArrowUp");
  await keyboard.up("Shift");
  assert.deepEqual(await report.chosenWells(), ["A3", "B3"]);

  await report.page.focus("#explorer tbody input");
  for (const key of ["Enter", "ArrowDown", "Space"]) await keyboard.press(key);
  assert.deepEqual(await report.chosenWells(), ["A1", "A2"]);
});

test("a filter chooses the wells that traits.csv says it should", async (t) => {
  const report = await open(t, chromium, results);
  await report.filter("strain=wild type rate>1");
  const expected = wellsWhere((well) => well.strain === "wild type" && Number(well.growth_rate_per_h) > 1);
  assert.ok(expected.length > 0);
  assert.deepEqual(await report.chosenWells(), expected);
  assert.equal(await report.text("#explorer .count"), `${expected.length} of 96 wells`);

  await report.filter("speed>1");
  assert.match(await report.text("#explorer .count"), /No single column is called/);
});

test("a row of the comparisons charts a condition with its control, in the exported figures' colours", async (t) => {
  const report = await open(t, chromium, results);
  await report.type("#section0 .filter input", "strain=Δfis medium=LB trait=growth rate");
  await report.page.click("#section0 tbody td:nth-child(2)");
  const legend = await report.texts("#chart .legend text");
  assert.deepEqual(legend, ["wild type, LB (12 wells)", "Δfis, LB (4 wells)", "mean ± one standard deviation"]);

  const onPage = await report.page.$$eval("#chart .series", (all) => all.map((one) => one.getAttribute("stroke")));
  const bands = readFileSync(join(results, "figures", "bands.svg"), "utf8");
  const exported = (name) => bands.match(new RegExp(`stroke:(#\\w+)[^>]*>\\s*<text [^>]*>${name}<`))[1].toLowerCase();
  assert.deepEqual(onPage, [exported("wild type"), exported("Δfis")]);
});

test("the plate is coloured by flag, and the map by cluster", async (t) => {
  const report = await open(t, chromium, results);
  await report.choose("Colour by", "Flags");
  assert.match(await report.text("#picker .legend"), /Flags:.*no_growth/);

  await report.choose("Colour by", "Cluster");
  await report.choose("Choose on", "the map of curves");
  assert.match(await report.text("#picker .legend"), /^Cluster:12/);
  await report.press("#explorer", "None");
  const map = await report.page.$("#picker svg");
  await map.scrollIntoView();
  const { x, y, width, height } = await map.boundingBox();
  await report.page.mouse.move(x + 1, y + 1);
  await report.page.mouse.down();
  await report.page.mouse.move(x + width - 1, y + height - 1);
  await report.page.mouse.up();
  assert.equal(await report.text("#chosen"), "Chosen: 84 of 96 wells");
});

test("after Back, the controls and the pictures are as they were left", async (t) => {
  const report = await open(t, chromium, results);
  const { page } = report;
  const state = async () => ({
    controls: await page.$$eval("select, input", (all) => all.map((one) => [one.value, one.checked])),
    pictures: await page.$$eval(".picture", (all) => all.map((one) => one.textContent)),
    figure: await page.$eval("#lead figure:not([hidden])", (figure) => figure.dataset.name),
  });
  await report.choose("Colour by", "medium");
  await page.click('nav a[href="#more"]');
  await report.choose("Axis", "log");
  await report.choose("Figure", "Yield by condition");
  await report.filter("strain=Δfis");
  const left = await state();
  assert.equal(left.figure, "replicates_yield");

  await page.goto("about:blank");
  await page.goBack();
  assert.deepEqual(await state(), left);
  await page.goBack();
  assert.deepEqual(await state(), left);
  await page.reload();
  assert.deepEqual(await state(), left);
});
