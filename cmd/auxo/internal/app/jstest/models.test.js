// Models of the user's own in the app, and communities from their forecast to their ranking.

import assert from "node:assert/strict";
import test from "node:test";
import { launch, newFile } from "../../../../../tools/jstest/harness.js";
import { openApp, runApp } from "./driver.js";

const chromium = await launch("chromium");

const model = (rate) => `format = 1
name = "Mine"
[parameters]
mu = { min = 0.1, max = 2, unit = "1/h" }
n0 = { min = 0.001, max = 0.1 }
[states]
N = { start = "n0", rate = "${rate}" }
[observed]
OD = "N"
`;

/** Two wells that grow logistically at 0.6 per hour, read on a scale of 0.7 above a background. */
function twoWells() {
  const rows = Array.from({ length: 49 }, (_, i) => {
    const reading = (start) => (0.08 + 0.7 / (1 + (1 / start - 1) * Math.exp(-0.3 * i))).toFixed(3);
    return `${i / 2},${reading(0.01)},${reading(0.03)}`;
  });
  return newFile("plate.csv", ["time_h,A1,A2", ...rows].join("\n"));
}

test("a dropped model is told its mistake, and once mended is fitted to the curves", async (t) => {
  const user = await openApp(t, chromium, await runApp(t));
  await user.drop(twoWells(), newFile("slip.toml", model("mu N")), newFile("mine.toml", model("mu * N * (1 - N)")));
  await user.see(".files", "kept with the experiment");
  await user.step("4. Analyse", ".cards");
  await user.step("What are the parameters", ".fields");
  await user.choose("model", "inputs/slip.toml");
  await user.click("Run");
  await user.see("main", "slip.toml, line 7: in the rate of N");

  await user.click("slip.toml ×");
  await user.choose("model", "inputs/mine.toml");
  await user.enter("[name=share]", "mu");
  assert.deepEqual(await user.barriers(), []);
  await user.click("Run");
  assert.match(await user.findings(), /mu is 0\.(6|59)\d* ± .* in all the samples/);
});

test("a model of the shelf is simulated, and its text can be saved", async (t) => {
  const user = await openApp(t, chromium, await runApp(t));
  await user.drop(twoWells());
  await user.step("4. Analyse", ".cards");
  await user.step("What curves does a growth model give", ".fields");
  await user.choose("simulated-model", "monod");
  await user.click("Run");
  assert.match(await user.findings(), /96 runs of the monod model/);
  await user.click("Save tables");
  await user.see("a", "model.toml");
});

test("the example of communities is forecast, and then ranked", async (t) => {
  const user = await openApp(t, chromium, await runApp(t));
  await user.click("Communities of eight species");
  await user.step("4. Analyse", ".cards");
  await user.page.click("#made .card");
  await user.click("Run");
  assert.match(await user.findings(), /The median species is forecast with r = 0\.9/);

  await user.step("4. Analyse", ".cards");
  await user.step("Which untested community", ".fields");
  await user.choose("saved-model", "results/forecast/model.auxo");
  await user.choose("output", "butyrate");
  await user.click("Run");
  assert.match(await user.findings(), /the highest butyrate at 48 h is forecast for spA/);
});
