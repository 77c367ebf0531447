package matrix

import "github.com/auxo-bio/auxo/internal/numeric/kernel"

// Metric is a measure of distance between rows.
type Metric int

const (
	// Squared is the sum of squared differences.
	Squared Metric = iota
	// Absolute is the sum of absolute differences.
	Absolute
)

// cachedSums is the number of distances that are summed at a time, so that they stay in the first-level cache.
const cachedSums = 2048

// Distances sets dst to the distance from a row to each column of others.
func (m Metric) Distances(dst, row []float32, others Matrix) {
	isa := kernel.Best()
	clear(dst)
	for lo := 0; lo < len(dst); lo += cachedSums {
		sums := dst[lo:min(lo+cachedSums, len(dst))]
		for c, v := range row {
			theirs := others.Data[c*others.Width+lo:]
			if m == Squared {
				isa.AddSquaredGap(sums, theirs, v)
			} else {
				isa.AddGap(sums, theirs, v)
			}
		}
	}
}
