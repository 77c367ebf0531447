import assert from "node:assert/strict";
import test from "node:test";
import { cellsOf, copied, diluted, filled, pastedInTable, pastedOnPlate } from "../assets/js/edits.js";
import { Layout } from "../assets/js/layout.js";

// Two plates of six wells. Samples 0 to 2 are row A of the first.
const wells = [0, 1].flatMap((plate) => [1, 2].flatMap((row) => [1, 2, 3].map((column) => [plate, row, column])));
const plates = { names: ["one", "two"], rows: 2, columns: 3, wells };

function painted(edits) {
  const layout = new Layout([], wells.length);
  layout.apply(edits);
  return layout.columns[0].values.join(",");
}

test("the clipboard's cells are read as spreadsheets write them", () => {
  assert.deepEqual(cellsOf('a\t\t"b\nc"\r\n5" x\t"say ""hi"""\t\r\n'), [
    ["a", "", "b\nc"],
    ['5" x', 'say "hi"', ""],
  ]);
});

test("a block is pasted at the chosen well, or where its own edges say, and never off the plate", () => {
  const target = { plates, plate: 1, chosen: [8, 7], column: "strain" };
  assert.equal(painted(pastedOnPlate(cellsOf("a\tb\nc\td"), target)), ",,,,,,,a,b,,c,d");
  assert.equal(painted(pastedOnPlate(cellsOf("\t1\t2\nB\tx\ty"), target)), ",,,,,,,,,x,y,");
  assert.throws(() => pastedOnPlate(cellsOf("a\tb\tc"), target), /runs off the plate/);
});

test("a block is pasted down a table's rows as they are listed", () => {
  assert.equal(painted(pastedInTable(cellsOf("a\nb"), [2, 0, 1], ["strain"])), "b,,a,,,,,,,,,");
  assert.throws(() => pastedInTable(cellsOf("a\tb"), [0], ["strain"]), /runs off the table/);
});

test("a dilution series falls in its direction, can end with no drug, and passes over blanks", () => {
  const across = (sample) => wells[sample][2];
  const backwards = (sample) => -across(sample);
  const series = (chosen, positionOf, changes, blanks = []) => {
    const dilution = { column: "dose", highest: 1, fold: 10, unit: "", endsWithZero: false, ...changes };
    return painted(diluted(chosen, positionOf, dilution, (sample) => blanks.includes(sample)));
  };
  assert.equal(series([0, 1, 2, 5], across, { unit: "mM" }), "1 mM,0.1 mM,0.01 mM,,,0.01 mM,,,,,,");
  assert.equal(series([0, 1, 2], backwards, { endsWithZero: true }), "0,0.1,1,,,,,,,,,");
  assert.equal(series([0, 1, 2, 4], backwards, {}, [2, 4]), "0.1,1,,,1,,,,,,,");
  assert.throws(() => series([0, 3], across, {}), /two steps/);
  assert.throws(() => series([0, 1], across, { fold: 1 }), /factor above 1/);
});

test("a copy to another plate is one step, which can be undone and redone", () => {
  const layout = new Layout([], wells.length);
  layout.apply([...filled("strain", [0], "wt"), ...filled("Strain", [11], "old")]);
  layout.apply(copied(layout, ["strain"], plates, 0, [1]));
  const values = () => layout.column("strain").values.join(",");
  assert.equal(values(), "wt,,,,,,wt,,,,,");
  layout.undo();
  assert.equal(values(), "wt,,,,,,,,,,,old");
  layout.redo();
  assert.equal(values(), "wt,,,,,,wt,,,,,");
});
