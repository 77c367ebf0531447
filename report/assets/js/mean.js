// The mean of several curves, and their spread.

/** @typedef {{times: number[], values: (number | null)[], low?: number[], high?: number[]}} Curve */

/**
 * Returns a curve's values at some rising times, by straight lines between its points, and null beyond its ends.
 * @param {Curve} curve
 * @param {number[]} times
 * @returns {(number | null)[]}
 */
function valuesAt(curve, times) {
  if (curve.times === times) return curve.values;
  let next = 0;
  return times.map((time) => {
    while (next < curve.times.length && curve.times[next] < time) next++;
    if (curve.times[next] === time) return curve.values[next];
    const before = curve.values[next - 1] ?? null;
    const after = curve.values[next] ?? null;
    if (before === null || after === null) return null;
    const share = (time - curve.times[next - 1]) / (curve.times[next] - curve.times[next - 1]);
    return before + share * (after - before);
  });
}

/**
 * Returns the mean of some curves, within a band of one standard deviation. As in the exported figure, its times are
 * those of the curve with the most readings, as far as at least half of the curves reach.
 * @param {Curve[]} curves There must be at least one.
 * @returns {Curve}
 */
export function meanOf(curves) {
  const { times } = curves.reduce((longest, curve) => (curve.times.length > longest.times.length ? curve : longest));
  const counts = new Float64Array(times.length);
  const means = new Float64Array(times.length);
  const squares = new Float64Array(times.length);
  for (const curve of curves) {
    const values = valuesAt(curve, times);
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value === null) continue;
      // Welford's update loses no digits to a large mean.
      const distance = value - means[i];
      counts[i]++;
      means[i] += distance / counts[i];
      squares[i] += distance * (value - means[i]);
    }
  }
  const reached = [...times.keys()].filter((i) => 2 * counts[i] >= curves.length);
  /** @param {number} i */
  const deviation = (i) => Math.sqrt(squares[i] / Math.max(1, counts[i] - 1));
  return {
    times: reached.map((i) => times[i]),
    values: reached.map((i) => means[i]),
    low: reached.map((i) => means[i] - deviation(i)),
    high: reached.map((i) => means[i] + deviation(i)),
  };
}
