// A day's work in the app, from a dropped file to a saved one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { launch, newFile, newFolder, rowsOf, setting } from "../../../../../tools/jstest/harness.js";
import { openApp, realData, runApp } from "./driver.js";

const chromium = await launch("chromium");
const stored = "cmd/auxo/testdata/experiment1";

/** Returns the tables and figures in a folder of results, by their names. */
function tablesAndFigures(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.(csv|svg|pdf|png)$/.test(name));
  assert.ok(names.length > 0);
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "base64")]));
}

/** Checks that `auxo run`, and the command that the app shows, write what the app did. */
function checkRepeatable(experiment, analysis, command) {
  for (const line of ["auxo run experiment.toml", command]) {
    const copy = newFolder();
    cpSync(experiment, copy, { recursive: true });
    rmSync(join(copy, "results"), { recursive: true });
    const env = { AUXO: setting("AUXO_PROGRAM") };
    execFileSync("/bin/sh", ["-c", line.replace(/^auxo/, '"$AUXO"')], { cwd: copy, env, stdio: "pipe" });
    const [repeated, first] = [copy, experiment].map((folder) => tablesAndFigures(join(folder, "results", analysis)));
    assert.deepEqual(Object.keys(repeated), Object.keys(first));
    for (const name of Object.keys(first)) assert.ok(repeated[name] === first[name], `${line}: ${name} differs`);
  }
}

async function checkAccessible(user) {
  assert.deepEqual(await user.barriers(), []);
}

test("a raw export becomes a saved figure of a mutant against its control", async (t) => {
  const app = await runApp(t);
  const user = await openApp(t, chromium, app);
  await checkAccessible(user);
  await user.drop(realData("instruments/gen5/synergy_mx_semicolon.csv"));
  await user.see(".files", "BioTek Gen5");
  await checkAccessible(user);

  const mutant = "<img src=x onerror=alert(1)>";
  await user.step("Next: say", "#tools");
  await user.paint("A1-A3", "wt");
  await user.click("Control");
  await user.see("#controls", "strain: wt");
  await user.paint("B1-B3", mutant);
  await user.paint("C1-C3", "third");
  await user.chooseWells("A10-A12");
  await user.click("Blank");
  await checkAccessible(user);

  await user.step("4. Analyse", ".cards");
  await user.step("Which strains", ".fields");
  await checkAccessible(user);
  await user.click("Run");
  assert.match(await user.findings(), /wt/);

  await user.step("Make a figure", "#preview img");
  await user.enter("[name=figure-width]", "89");
  await user.enter('[aria-label="Label for wt"]', "Wild type");
  await user.page.click('[aria-label="Show third"]');
  await user.page.click('[aria-label="Move wt down"]');
  await user.page.waitForSelector("#preview:not(.is-updating)");
  const figure = String(await user.download("svg", () => user.click("SVG")));
  assert.match(figure, /width="252\.\d*pt"/);
  assert.ok(figure.includes("Wild type") && figure.includes("&lt;img") && !figure.includes("third"));
  assert.match(String(await user.download("pdf", () => user.click("PDF"))), /^%PDF/);
  await checkAccessible(user);

  await user.step("Back to the results", "iframe");
  checkRepeatable(join(app.shelf, "synergy_mx_semicolon"), "traits", await user.text("#result-files kbd"));
});

for (const name of ["chromium", "firefox"]) {
  test(`in ${name}, a dilution series that is painted by hand gives its MIC`, async (t) => {
    const app = await runApp(t);
    const user = await openApp(t, name === "firefox" ? await launch(name) : chromium, app);
    await user.drop(`${stored}/inputs/plate.csv`);
    await user.see(".problem", "the times have no unit");
    await user.click("minutes");
    await user.step("Next: say", "#tools");
    await user.paint("A3-A6", "wt");
    await user.click("Fill a dilution series");
    await user.enter("[name=highest]", "4");
    await user.choose("The dose falls from", "right to left");
    await user.click("Fill the series");
    await user.chooseWells("D1-D2");
    await user.click("Blank");

    await user.step("4. Analyse", ".cards");
    await user.step("What are the MIC", ".fields");
    await user.click("Run");
    assert.match(await user.findings(), /MIC is 4\b/);
    await user.click("Save tables");
    const [header, row] = rowsOf(await user.download("csv", () => user.click("dose.csv")));
    assert.equal(row[header.indexOf("mic")], "4");
    checkRepeatable(join(app.shelf, "plate"), "dose", await user.text("#result-files kbd"));
  });
}

test("in the review, the traits follow a window, a time range, an inoculum and an exclusion", async (t) => {
  const app = await runApp(t);
  const user = await openApp(t, chromium, app);
  await user.click("Mutants in three media");
  await user.step("3. Review", "#well-chart svg");
  await user.chooseWells("A1");
  await checkAccessible(user);
  const trait = async (name) => {
    await user.page.waitForSelector("#screen > :not(.is-updating)");
    return Number(
      (await user.texts("#well-traits .values div")).find((text) => text.startsWith(name)).match(/[\d.]+(?=[A-Z])/),
    );
  };
  const dragBy = async (handle, pixels) => {
    const from = await user.centreOf(`${handle} rect:last-child`);
    await user.drag(from, { x: from.x + pixels, y: from.y });
  };
  const rate = await trait("Growth rate");
  await dragBy("#window-end", 200);
  await trait("Growth rate");
  await dragBy("#window-start", 80);
  assert.ok((await trait("Growth rate")) < rate / 2);
  await user.click("Let Auxo find the window");
  assert.equal(await trait("Growth rate"), rate);

  const area = await trait("Area");
  await dragBy("#range-end", -250);
  assert.ok((await trait("Area")) < area * 0.7);
  assert.match(await user.page.$eval("[name=until]", (box) => box.value), /^1\d(\.\d+)?h$/);
  const lag = await trait("Lag");
  await user.enter("[name=inoculum]", "0,02");
  assert.notEqual(await trait("Lag"), lag);
  await user.enter("[name=inoculum]", "a lot");
  await user.see("#notice", "“Inoculum” cannot be");

  // The refusal is followed by a new measurement, which draws the buttons again.
  await trait("Lag");
  await user.click("Exclude A1");
  await user.see("#excluded", "1 well excluded");
  await user.click("Put A1 back");
  await user.wellCentre("A1");
});

test("a layout is pasted, copied to another plate, undone, exported and imported", async (t) => {
  const user = await openApp(t, chromium, await runApp(t));
  const readings = readFileSync(`${stored}/inputs/plate.csv`, "utf8").replace("time", "time_min");
  await user.drop(newFile("day1.csv", readings), newFile("day2.csv", readings.replace("0.09", "0.08")));
  await user.step("Next: say", "#tools");
  await user.chooseWells("A2");
  await user.paste("x\ty\nz\t-Leu\n");
  await user.click("Copy");
  await user.paint("A1", "slip");
  await user.enter('[aria-label="New column"]', "well");
  await user.enter("[name=value]", "refused");
  await user.see("#notice", "well");
  await user.click("Undo");
  await user.saved();
  const exported = await user.download("csv", () => user.click("Export"));
  const painted = rowsOf(exported).filter(([, , strain]) => strain);
  assert.deepEqual(painted.slice(5).map(String), ["day2,A2,x", "day2,A3,y", "day2,B2,z", "day2,B3,'-Leu"]);
  assert.equal(painted.length, 9);

  await user.click("strain");
  await user.click("Remove strain");
  await user.click("Yes, remove");
  await user.drop(newFile("mine.csv", exported));
  await user.click("Add to this");
  await user.see(".values-used", "-Leu");
});

test("curves without wells get a table to fill in, and a saved model is applied to them", async (t) => {
  const user = await openApp(t, chromium, await runApp(t));
  const [header, ...rows] = readFileSync("examples/plate.csv", "utf8").split("\n");
  await user.drop(newFile("flasks.csv", [header.replace(/,(?=[A-H]\d)/g, ",flask "), ...rows].join("\n")));
  await user.step("Next: say", "#tools");
  await user.type(".filter input", "A1");
  await user.enter("[name=value]", "wt");
  await user.see(".data-table tbody", "wt");
  await checkAccessible(user);

  await user.step("4. Analyse", ".cards");
  await user.step("How do the samples", ".fields");
  await user.click("More options");
  await user.enter("[name=epochs]", "2");
  await user.click("Run");
  assert.match(await user.findings(), /96 samples were reduced/);
  await user.step("4. Analyse", ".cards");
  await user.step("What does a saved model", ".fields");
  await user.choose("saved-model", "results/embed/model.auxo");
  await user.click("Run");
  assert.match(await user.findings(), /96 samples/);
});
