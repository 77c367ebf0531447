import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "../../../../../tools/jstest/harness.js";
import { openApp, runApp } from "./driver.js";

const chromium = await launch("chromium");

/** Opens an example, and goes on to its analyses. */
async function openExample(t, label) {
  const user = await openApp(t, chromium, await runApp(t));
  await user.click(label);
  await user.step("4. Analyse", ".cards");
  return user;
}

const findingOf = {
  "Two drugs together": /is synergistic/,
  "Growth on two sugars": /grew in two phases/,
  "Lysis by phage": /30 of 36 cultures lysed/,
  "Fluorescent reporters": /-fold higher/,
  "An inducer's doses": /the EC50 is (49|50)/,
  "A nutrient's doses": /Haldane's Ki/,
  "A screen of substrates": /11 of 83 substrates are used/,
  "A reader that saturates": /dense \(1\.4/,
  "Resistance from genomes": /within one dilution.*blaCTX-M-15 lies 120 bp from tnpA/s,
};
for (const [label, finding] of Object.entries(findingOf)) {
  test(`the example "${label}" runs as it is set up`, async (t) => {
    const user = await openExample(t, label);
    await user.page.click("#made .card");
    await user.click("Run");
    assert.match(await user.findings(), finding);
  });
}

test("a reporter's channel and its unlabelled cells are chosen from lists", async (t) => {
  const user = await openExample(t, "An inducer's doses");
  await user.click("How strongly is a reporter expressed?");
  await user.page.waitForSelector('select[name="signal"]');
  await user.page.select('select[name="signal"]', "mCherry");
  await user.page.select('select[name="negative"]', "strain=unlabelled");
  assert.deepEqual(await user.barriers(), []);
  await user.click("Run");
  assert.match(await user.findings(), /mCherry level is highest/);
});
