import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { auxo, example, launch, newFile, open, rowsOf } from "../../tools/jstest/harness.js";

const browsers = { chromium: await launch("chromium"), firefox: await launch("firefox") };
const results = auxo("traits", ...example, "--control", "strain=wild type");
const lead = "#lead figure:not([hidden])";

function widthOfPNG(file) {
  assert.equal(file.toString("latin1", 1, 4), "PNG");
  return file.readUInt32BE(16);
}

for (const [name, browser] of Object.entries(browsers)) {
  test(`${name} saves a figure as its files have it`, async (t) => {
    const report = await open(t, browser, results);
    const exported = (format) => readFileSync(join(results, "figures", `replicates.${format}`));
    assert.deepEqual(await report.save(lead, "SVG"), exported("svg"));
    assert.deepEqual(await report.save(lead, "CSV"), exported("csv"));
    assert.equal(widthOfPNG(await report.save(lead, "PNG")), 3000);
    const links = await report.page.$$eval("figure", (all) =>
      all.map((one) => one.querySelector("a").getAttribute("href")),
    );
    assert.ok(links.length > 10 && links.every((link) => existsSync(join(results, link))));
  });

  test(`${name} saves the chart and the plate`, async (t) => {
    const report = await open(t, browser, results);
    await report.filter("strain=Δfis medium=LB");
    assert.match(
      String(await report.save("#chart", "SVG")),
      /^<svg xmlns=.*Δfis, LB \(4 wells\).*Optical density, blank subtracted/,
    );
    assert.ok(widthOfPNG(await report.save("#chart", "PNG")) > 1500);
    assert.match(String(await report.save("#picker", "SVG")), /strain:/);
    assert.equal(rowsOf(await report.save("#picker", "CSV")).length, 1 + 96);

    // The page's mean and band must be those that the library draws.
    const drawn = rowsOf(readFileSync(join(results, "figures", "bands.csv"))).filter((row) => row[4] === "Δfis, LB");
    const saved = rowsOf(await report.save("#chart", "CSV")).slice(1);
    for (const [shape, column] of Object.entries({ line: 4, "band low": 5, "band high": 6 })) {
      const values = drawn.filter((row) => row[6] === shape).map((row) => Number(row[8]));
      assert.equal(saved.length, values.length);
      assert.ok(
        values.every((value, i) => Math.abs(value - Number(saved[i][column])) < 1e-4),
        shape,
      );
    }
  });

  test(`${name} saves every filtered row of a table, though it shows only the first`, async (t) => {
    const report = await open(t, browser, results);
    await report.filter("rate>0");
    assert.ok((await report.texts("#explorer tbody tr")).length < 80);
    const rows = rowsOf(await report.save("#explorer .data-table", "CSV"));
    assert.deepEqual(rows[0].slice(0, 5), ["Well", "strain", "medium", "Flags", "Growth rate (1/h)"]);
    assert.equal(rows.length, 1 + 80);
  });
}

test("printing keeps every row and column, what was folded, and the legends' colours", async (t) => {
  const report = await open(t, browsers.chromium, results);
  const printed = await report.printed();
  assert.match(printed, /^ *H12 +blank .* blank .*\d$/m);
  assert.ok(printed.match(/Growth rate \(1\/h\)/g).length >= 12);
  assert.ok(printed.match(/Doubling/g).length >= 3, "the table's head should stand on each sheet");
  assert.match(printed, /The analysis used Auxo/);
  assert.doesNotMatch(printed, /Save as/);
  assert.equal(await report.page.$("details[open]"), null);
  // A browser drops backgrounds when it prints, but never an SVG's own colours.
  assert.ok(await report.page.$('#chart .legend path[stroke="#0072b2"]'));
});

test("a PDF button prints its own table alone", async (t) => {
  const report = await open(t, browsers.chromium, results);
  await report.page.evaluate(() => {
    window.print = () => {};
  });
  await report.filter("strain=Δfis");
  await report.press("#explorer .data-table", "PDF");
  const printed = await report.printed();
  assert.match(printed, /Only the rows that match: strain=Δfis/);
  assert.doesNotMatch(printed, /Findings|wild type/);
  assert.match(await report.printed(), /Findings/);
});

test("users' text stays text, on the page and in what is saved from it", async (t) => {
  const markup = "</script></svg><img src=x onerror=alert(1)>🦠";
  const layout = readFileSync("examples/layout.csv", "utf8")
    .replaceAll("wild type", markup)
    .replaceAll("ΔrpoS", "=1+1");
  const named = auxo("traits", example[0], "--layout", newFile("layout.csv", layout), "--figures", "svg");
  const report = await open(t, browsers.chromium, named);
  for (const place of ["#explorer tbody", "#chart .legend", "#picker .legend", ".table tbody"]) {
    assert.ok((await report.text(place)).includes(markup), place);
  }
  assert.equal(await report.page.$('img[src="x"]'), null);
  assert.doesNotMatch(String(await report.save("#chart", "SVG")), /<img/);

  await report.filter("=1+1");
  assert.equal(rowsOf(await report.save("#explorer .data-table", "CSV"))[1][1], "'=1+1");
  assert.match(rowsOf(await report.save("#chart", "CSV"))[1][0], /^'=1\+1/);
});
