package assay

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Drugs that act independently, as Bliss defined it, leave the product of the shares of growth that each leaves alone.
// The excess over Bliss is how much less they leave.

// blissBoard holds each cell's responses as shares of the untreated culture's mean, as a board's cells are laid out.
type blissBoard [][]sample

func newBlissBoard(b board, responses []float64) blissBoard {
	untreated := meanOf(measuredWells(b.cells[0][0].wells(), responses), responses)
	if !(untreated > 0) {
		untreated = math.NaN()
	}
	shares := func(c cell) sample {
		return slice.Map(measuredWells(c.wells(), responses), func(i int) float64 { return responses[i] / untreated })
	}
	return slice.Map(b.cells, func(column []cell) []sample { return slice.Map(column, shares) })
}

// excessAt returns the excess over Bliss of one combination, or NaN if a cell that it needs is empty.
func (b blissBoard) excessAt(a, k int) float64 {
	return stats.Mean(b[a][0])*stats.Mean(b[0][k]) - stats.Mean(b[a][k])
}

// errorScale returns how a cell's error compares with others'. Wells that grow scatter more than those that do not.
func errorScale(share float64) float64 { return errorPatterns[0](share) }

// meanExcess returns the mean over the combinations. Its error includes those of the single drugs and of the untreated
// wells, which many combinations share.
func (b blissBoard) meanExcess() tEstimate {
	// sway is how far the sum of the excesses moves with each cell's mean.
	sway := slice.Map(b, func(column []sample) []float64 { return make([]float64, len(column)) })
	var excesses []float64
	for a := 1; a < len(b); a++ {
		for k := 1; k < len(b[a]); k++ {
			excess := b.excessAt(a, k)
			if math.IsNaN(excess) {
				continue
			}
			excesses = append(excesses, excess)
			aloneA, aloneB := stats.Mean(b[a][0]), stats.Mean(b[0][k])
			sway[a][k]--
			sway[a][0] += aloneB
			sway[0][k] += aloneA
			sway[0][0] -= excess + aloneA*aloneB
		}
	}
	usual := b.usualScatter()
	variance := 0.0
	for a, column := range b {
		for k, shares := range column {
			if len(shares) == 0 {
				continue
			}
			scale := errorScale(stats.Mean(shares))
			ofWell := usual.variance * scale * scale
			if len(shares) > 1 { // a cell on the slope may scatter far more than is usual
				ofWell = max(ofWell, shares.scatter().variance)
			}
			variance += sway[a][k] * sway[a][k] * ofWell / float64(len(shares))
		}
	}
	count := float64(len(excesses))
	return tEstimate{value: stats.Mean(excesses), variance: variance / (count * count), freedom: usual.freedom}
}

// usualScatter returns the variance of a well whose errorScale is 1: between replicates or, without enough of them,
// between neighbouring combinations.
func (b blissBoard) usualScatter() scatter {
	// Fewer degrees of freedom than this make a poor guess.
	const leastFreedom = 8
	var squares, scales, freedom float64
	for _, column := range b {
		for _, shares := range slice.Keep(column, func(s sample) bool { return len(s) > 1 }) {
			own, scale := shares.scatter(), errorScale(stats.Mean(shares))
			squares += own.freedom * own.variance
			scales += own.freedom * scale * scale
			freedom += own.freedom
		}
	}
	usual := scatter{variance: squares / scales, freedom: freedom}
	if freedom < leastFreedom {
		usual = b.scatterOfNeighbours()
	}
	usual.variance = max(usual.variance, growth.Repeatability*growth.Repeatability)
	return usual
}

// scatterOfNeighbours compares the excesses at the corners of each square of four combinations. An interaction twists
// the few squares at its edge far more than noise does, so each square counts for no more than noise could give.
func (b blissBoard) scatterOfNeighbours() scatter {
	// A square's twist counts for up to this many times the median one, beside what its corners' scales expect.
	const mostOfMedian = 5
	var twists, scales []float64
	for a := 2; a < len(b); a++ {
		for k := 2; k < len(b[a]); k++ {
			twist := b.excessAt(a, k) - b.excessAt(a-1, k) - b.excessAt(a, k-1) + b.excessAt(a-1, k-1)
			if math.IsNaN(twist) {
				continue
			}
			expected := 0.0
			for _, corner := range []sample{b[a][k], b[a-1][k], b[a][k-1], b[a-1][k-1]} {
				scale := errorScale(stats.Mean(corner))
				expected += scale * scale / float64(len(corner))
			}
			twists = append(twists, math.Abs(twist)/math.Sqrt(expected))
			scales = append(scales, expected)
		}
	}
	mostTwist := mostOfMedian * stats.Median(twists)
	squares := slice.Map(twists, func(twist float64) float64 { return math.Pow(min(twist, mostTwist), 2) })
	total := floats.Sum(scales)
	// The squares overlap, so about every second one counts as independent.
	return scatter{variance: floats.Dot(squares, scales) / total, freedom: total * total / floats.Dot(scales, scales) / 2}
}

// blissOf returns a board's mean excess over Bliss. With several repeats, each counts once.
func (d *Design) blissOf(b board, responses []float64) learn.Estimate {
	var ofRepeats sample
	for _, untreated := range split(b.cells[0][0].wells(), d.repeat) {
		isInRepeat := func(w boardWell) bool { return d.repeat.Of[w.index] == d.repeat.Of[untreated[0]] }
		own := b.keeping(func(c cell) cell { return slice.Keep(c, isInRepeat) })
		ofRepeats = append(ofRepeats, newBlissBoard(own, responses).meanExcess().value)
	}
	if ofRepeats = stats.WithoutNaN(ofRepeats); len(ofRepeats) > 1 {
		return ofRepeats.mean().interval()
	}
	return newBlissBoard(b, responses).meanExcess().interval()
}
