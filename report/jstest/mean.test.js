import assert from "node:assert/strict";
import { test } from "node:test";
import { meanOf } from "../assets/js/mean.js";

test("the band is one sample standard deviation about the mean", () => {
  const times = [0, 1];
  const curves = [1, 2, 3].map((value) => ({ times, values: [value, 1e9 + 2 * value] }));
  assert.deepEqual(meanOf(curves), { times, values: [2, 1e9 + 4], low: [1, 1e9 + 2], high: [3, 1e9 + 6] });
});

test("curves on other clocks are interpolated, as far as half of them reach", () => {
  const mean = meanOf([
    { times: [0, 1, 2, 3], values: [0, 1, 2, 3] },
    { times: [0, 2], values: [10, 20] },
    { times: [1, 2], values: [5, 5] },
  ]);
  assert.deepEqual(mean.times, [0, 1, 2]);
  assert.deepEqual(mean.values, [5, 7, 9]);
});
