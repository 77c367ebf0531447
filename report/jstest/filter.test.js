import assert from "node:assert/strict";
import { test } from "node:test";
import { fieldColumn, savedColumns, sortedBy, textColumn } from "../assets/js/column.js";
import { filterRows } from "../assets/js/filter.js";

const text = (name, cells) => textColumn(name, false, (row) => cells[row]);
const rate = fieldColumn({ name: "Growth rate (1/h)", key: "growth_rate_per_h", numbers: [1.2, 0.4, 1, null, 2] });
const dose = text("dose", ["0", "1 µg/ml", "16 µg/ml", "2 µg/ml", "10 µg/ml"]);
const columns = [
  text("Well", ["A1", "A2", "A10", "B1", "B2"]),
  text("strain", ["wild type", "wild type", "wild type 2", "Δfis", "=1+1"]),
  text("medium", ["LB", "M9", "M9 casamino", "M9", "LB"]),
  dose,
  text("mixed", ["250 ng/ml", "1 µg/ml", "", "", ""]),
  text("Flags", ["", "spike; no_growth", "spike", "", ""]),
  textColumn("MIC", true, (row) => ["<=0.5", "32", ">32", "", ""][row]),
  rate,
  fieldColumn({ name: "Rate of decline (1/h)", numbers: [0, 9, 9, 9, 0] }),
  fieldColumn({ name: "Yield (OD)", numbers: [1, 1, 1, 0, 0] }),
  fieldColumn({ name: "Yield at 8 h (OD)", numbers: [0, 0, 0, 1, 1] }),
];
const all = [0, 1, 2, 3, 4];

test("a filter keeps the rows that match all its parts", () => {
  const cases = {
    "": all,
    "strain=wild type": [0, 1],
    "STRAIN = Wild_Type": [0, 1],
    'strain="wild type"': [0, 1],
    "strain=wild type LB": [0],
    "LB strain=wild type": [0],
    "strain=wild type rate>1": [0],
    "strain=wild type, medium=M9": [1],
    "strain=wild type and medium!=M9": [0],
    "strain=∆fis": [3],
    "strain==1+1": [4],
    "=1+1": [4],
    "strain=": all,
    "medium=M9": [1, 3],
    "strain==Δfis": [3],
    "strain=Δfis or strain=wild type": [0, 1, 3],
    "rate>1.5 or rate<0.5": [1, 4],
    "strain=wild type and LB": [0],
    "rate=>1": [0, 2, 4],
    "dose>2µg/ml": [2, 4],
    "mic<=32": [0, 1],
    "mic>32": [2],
    "mic=32": [1],
    "medium=LB or M9": [0, 1, 3, 4],
    "well=A1,B1": [0, 3],
    "rate>1": [0, 4],
    "rate ≥ 1": [0, 2, 4],
    "rate<0,5": [1],
    "rate=1": [2],
    "growth rate>0.5 growth_rate_per_h<1.5": [0, 2],
    "yield>0.5": [0, 1, 2],
    "yield at 8 h>0.5": [3, 4],
    "dose>2": [2, 4],
    "dose>2 µg/ml": [2, 4],
    "dose=1": [1],
    "flags=spike": [1, 2],
    no_growth: [1],
  };
  for (const [filter, rows] of Object.entries(cases)) {
    assert.deepEqual(filterRows(filter, columns, all), { rows, remark: "" }, filter);
  }
});

test("a mistake or a doubt in a filter is explained", () => {
  const cases = {
    "speed>1": /No single column is called “speed”/,
    "rate>fast": /Put a number/,
    "mixed>2": /one unit/,
    "dose>5ng/ml": /number alone/,
    "dose>5 ng/ml": /number alone/,
    "strain=wild ty": /No strain is just/,
  };
  for (const [filter, mistake] of Object.entries(cases)) {
    assert.match(filterRows(filter, columns, all).remark, mistake);
  }
});

test("no text makes a filter throw", () => {
  const pieces = ["strain", "rate", "=", ">", "!", "(", "[", "\\", " ", ",", "|", "1", "wild", '"', "$&", "<"];
  let seed = 1;
  const draw = () => {
    seed = (seed * 48271) % 2147483647;
    return pieces[seed % pieces.length];
  };
  for (let i = 0; i < 3000; i++) {
    const { rows } = filterRows(Array.from({ length: 6 }, draw).join(""), columns, all);
    assert.ok(rows.every((row) => all.includes(row)));
  }
});

test("sorting goes by number, and puts missing values last", () => {
  assert.deepEqual(sortedBy(all, rate, 1), [1, 2, 0, 4, 3]);
  assert.deepEqual(sortedBy(all, rate, -1), [4, 0, 2, 1, 3]);
  assert.deepEqual(sortedBy(all, dose, 1), [0, 1, 3, 4, 2]);
  assert.deepEqual(sortedBy(all, columns[0], 1), all);
});

test("an estimate is saved as three numbers", () => {
  const cells = ["-0.29 (-0.3 to 1e-05), of 2 wells", "between 1 and 2", "3 (up to 4)", "5 (from 4)", ""];
  const saved = savedColumns(
    textColumn("Difference (95% CI)", true, (row) => cells[row]),
    all,
  );
  assert.deepEqual(saved, [
    { name: "Difference", cells: ["-0.29", "", "3", "5", ""] },
    { name: "Difference, lower 95% limit", cells: ["-0.3", "1", "", "4", ""] },
    { name: "Difference, upper 95% limit", cells: ["1e-05", "2", "4", "", ""] },
  ]);
});
