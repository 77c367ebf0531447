// Studies of genomes in the app, from files as they are dropped.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { launch, newFile } from "../../../../../tools/jstest/harness.js";
import { openApp, realData, runApp } from "./driver.js";

const chromium = await launch("chromium");

/** Drops some files, and opens every option of the genome's form. */
async function openForm(t, files) {
  const user = await openApp(t, chromium, await runApp(t));
  await user.drop(...files);
  await user.see(".files", "kept with the experiment");
  await user.step("4. Analyse", ".cards");
  await user.step("Which genes predict", ".fields");
  await user.click("More options");
  return user;
}

test("twenty plates are chosen at once, and their curves lead to the published locus", async (t) => {
  const folder = realData("yeast/plates");
  const plates = readdirSync(folder).map((name) => join(folder, name));
  const user = await openForm(t, [realData("yeast/markers.csv.gz"), realData("yeast/layout.csv"), ...plates]);
  await user.choose("features", "inputs/markers.csv.gz");
  await user.choose("curves", "All the experiment's curves");
  await user.see(".fields", "20 chosen");
  await user.choose("where", "toxin=K28");
  await user.choose("validate", "random");
  await user.enter("[name=epochs]", "3");
  await user.click("Run");
  assert.match(await user.findings(), /changes the curves most[^.]* chrI_18\d{4}/);
});

test("the files of one type are chosen at once, in any letter case", async (t) => {
  const oneGene = "##gff-version 3\nc1\tProdigal\tCDS\t1\t300\t.\t+\t0\tID=g1;locus_tag=g1\n";
  const annotations = ["a.gff", "b.GFF", "c.gff", "d.gff", "e.gff"].map((name) => newFile(name, oneGene));
  const user = await openForm(t, [realData("mic/amrfinder.tsv.gz"), ...annotations]);
  await user.choose("gff", "All 5 .gff files");
  const chosen = await user.page.$$eval('[aria-label^="Remove "]', (chips) => chips.map((chip) => chip.textContent));
  assert.deepEqual(chosen, ["a.gff ×", "b.GFF ×", "c.gff ×", "d.gff ×", "e.gff ×"]);
});
