package classify

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The trees take each curve in three views, so that they can rely on whichever holds from plate to plate:
//   - its rise above its start, which no background changes;
//   - that rise as a share of its highest, which no scale changes either;
//   - that share, timed from when it reaches a half, which no inoculum or delay changes either.
//
// Saved models depend on these features and on their order.
const (
	// Each view gives its level in so many stretches of the run, and its change between so many.
	levelStretches  = 24
	changeStretches = 40
	// The third view has the time of half the rise after one part in so many of the run.
	partsBeforeHalf = 4
)

// milestones are the shares of the highest rise whose times are features.
var milestones = []float64{0.1, 0.25, 0.5, 0.75, 0.9, 1}

// features returns what the trees are given of each row.
func features(f *frame.Frame, x matrix.Matrix) matrix.Matrix {
	all := matrix.New(x.Rows, featureCount(f))
	for row := range x.Rows {
		putFeatures(all.Row(row), f, x.Row(row))
	}
	return all
}

func featureCount(f *frame.Frame) int {
	return len(f.Channels) * len(curveFeatures(make([]float64, len(f.Times(0)))))
}

func putFeatures(dst []float32, f *frame.Frame, row []float32) {
	for c := range f.Channels {
		written := copy(dst, matrix.Convert[float32](curveFeatures(f.Readings(row, c))))
		dst = dst[written:]
	}
}

// curveFeatures returns the features of one channel's readings, which it overwrites.
func curveFeatures(readings []float64) []float64 {
	rise := frame.NewRise(readings)
	shares := slice.Map(rise.Values, func(v float64) float64 { return v / rise.Highest })

	offset := rise.Reaches(0.5) - len(shares)/partsBeforeHalf
	aligned := make([]float64, len(shares))
	for i := range aligned {
		aligned[i] = shares[min(max(0, i+offset), len(shares)-1)]
	}

	times := slice.Map(milestones, func(milestone float64) float64 { return float64(rise.Reaches(milestone)) })
	all := slices.Concat([]float64{rise.Highest}, times, curve.Differences(times))
	for _, view := range [][]float64{rise.Values, shares, aligned} {
		all = append(all, frame.Coarse(view, levelStretches)...)
		all = append(all, curve.Differences(frame.Coarse(view, changeStretches))...)
	}
	return all
}
