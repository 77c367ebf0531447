// What goes wrong: bad files, a cancel, a kill, two windows, and a zip from a stranger.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { launch, newFile, newFolder } from "../../../../../tools/jstest/harness.js";
import { openApp, realData, runApp } from "./driver.js";

const chromium = await launch("chromium");

function shelfWithExperiment() {
  const shelf = newFolder();
  cpSync("cmd/auxo/testdata/experiment1", join(shelf, "stored"), { recursive: true });
  return shelf;
}

async function openStored(t, app, step, selector) {
  const user = await openApp(t, chromium, app);
  await user.click("A mutant, and a drug");
  await user.step(step, selector);
  return user;
}

async function runTraits(user) {
  await user.step("4. Analyse", "#made");
  await user.step("Which strains", ".fields");
  await user.click("Run");
  return user.findings();
}

test("a bad file is named, and the rest open once it is left out", async (t) => {
  const user = await openApp(t, chromium, await runApp(t));
  await user.drop("examples/plate.csv", "examples/layout.csv", newFile("notes.txt", "Buy more tips.\n"));
  await user.see(".problem", "notes.txt");
  await (await user.page.$("label::-p-text(notes.txt)")).click();
  await user.see(".explorer", "wild type");
});

test("a later file takes neither the first one's time unit nor its layout without being asked", async (t) => {
  const user = await openApp(t, chromium, await runApp(t));
  const readings = readFileSync("cmd/auxo/testdata/experiment1/inputs/plate.csv", "utf8");
  await user.drop(newFile("day1.csv", readings));
  await user.click("minutes");
  await user.step("Next: say", "#tools");
  await user.paint("A1", "wt");
  await user.click("Excluded");
  await user.step("1. Data", ".files");
  await user.drop(newFile("day2.csv", readings.replace("0.09", "0.08")));
  await user.click("Add to this");
  await user.see("#notice", "Time unit: min");
  await (await user.page.waitForSelector("label::-p-text(day2.csv)")).click();
  await user.see(".explorer", "of 28 wells");
  await user.step("2. Layout", "#tools");
  await user.see("#plate", "day1:A1: wt, excluded");
  await user.choose("Plate", "day2");
  assert.equal((await user.texts(".well title"))[0], "day2:A1");
});

test("a workbook whose own layout lists wells that were not read can be painted", async (t) => {
  const user = await openApp(t, chromium, await runApp(t));
  await user.drop(realData("strangers/magellan_times_above.xlsx"));
  await user.step("Next: say", "#tools");
  await user.page.click("#plate .well");
  await user.click("Excluded");
  await user.step("3. Review", "#excluded button");
});

test("a cancelled analysis leaves no results, and the next one runs", async (t) => {
  const app = await runApp(t, shelfWithExperiment());
  const user = await openStored(t, app, "4. Analyse", ".cards");
  await user.step("How many strains", ".fields");
  await user.click("More options");
  await user.enter("[name=repeats]", "500");
  await user.click("Run");
  await user.click("Cancel");
  await user.see("#notice", "cancelled");
  assert.ok(!existsSync(join(app.shelf, "stored/results/power/report.html")));
  assert.match(await runTraits(user), /mutant grows 2\d% slower than wt/);
});

test("after a kill, the experiment reopens with its last stroke, and says that its results are out of date", async (t) => {
  const app = await runApp(t, shelfWithExperiment());
  const user = await openStored(t, app, "4. Analyse", ".cards");
  await runTraits(user);
  await user.step("2. Layout", "#tools");
  await user.paint("B1", "revertant");
  await user.saved();
  app.stop();
  await app.ended;
  await user.paint("B2", "too late");
  await user.see("#notice", "Auxo has stopped");

  const again = await openStored(t, await runApp(t, app.shelf), "2. Layout", "#tools");
  assert.deepEqual(await again.texts(".values-used button"), ["wt", "revertant", "mutant", "slow, white"]);
  await again.step("4. Analyse", "#made");
  await again.step("Growth of", "#out-of-date");
  await again.click("Run it again");
  await again.page.waitForSelector("#out-of-date", { hidden: true });
  assert.match(await again.findings(), /revertant/);
});

test("a second copy of the app does not overwrite the first one's work", async (t) => {
  const shelf = shelfWithExperiment();
  const layout = join(shelf, "stored/layout.csv");
  const first = await openStored(t, await runApp(t, shelf), "2. Layout", "#tools");
  const second = await openStored(t, await runApp(t, shelf), "2. Layout", "#tools");
  await second.paint("B1", "second");
  await second.saved();
  await first.page.bringToFront();
  await first.see(".values-used", "second");

  // This change comes while the first window has the focus, so it learns of it only as it saves.
  writeFileSync(layout, readFileSync(layout, "utf8").replace("second", "edited"));
  await first.paint("B2", "stale");
  await first.see("#notice", "changed in another window");
  await first.see(".values-used", "edited");
  assert.doesNotMatch(readFileSync(layout, "utf8"), /stale/);
});

test("an experiment travels as a zip, and a report in it cannot use the app", async (t) => {
  const app = await runApp(t, shelfWithExperiment());
  const sender = await openStored(t, app, "4. Analyse", ".cards");
  await runTraits(sender);
  const probe = '<p id="findings"></p><script>findings.textContent = origin</script>';
  writeFileSync(join(app.shelf, "stored/results/traits/report.html"), probe);
  const zip = await sender.download("zip", () => sender.click("Save as a zip"));

  const receiver = await openApp(t, chromium, await runApp(t));
  await receiver.drop(newFile("from a colleague.zip", zip));
  await receiver.step("4. Analyse", "#made");
  await receiver.click("Growth of");
  assert.equal(await receiver.findings(), "null");
  assert.equal(await receiver.page.$("#out-of-date"), null);
});

test("the token leaves the address, a stranger is refused, and Quit ends the program", async (t) => {
  const app = await runApp(t);
  const user = await openApp(t, chromium, app);
  assert.doesNotMatch(user.page.url(), /token/);
  await user.page.reload();
  assert.equal((await fetch(new URL("/api/home", app.address))).status, 403);
  await user.click("Quit");
  await user.see("main", "Auxo has stopped");
  assert.deepEqual(await app.ended, [0, null]);
});
