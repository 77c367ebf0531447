package plate

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// usualCeilings are the numbers that readers write for a signal past their range.
var usualCeilings = []float64{2.5, 3, 3.5, 4, 4.5, 5, 6, 9.999, 65535, 99999, 260000}

const (
	// minCeilingHits is how many readings must equal the ceiling. One or two could do so by chance.
	minCeilingHits = 3
	// minCeilingStep is the least median step up to the ceiling, as a share of it. A plateau that is only rounded to
	// such a number comes up to it by its last digit, which at three decimals is a smaller step.
	minCeilingStep = 0.0006
	// maxScore is above any score given by eye, and below the ceilings of detectors that count in whole numbers.
	maxScore = 1000
	// tenthTolerance allows for the error in storing a decimal fraction.
	tenthTolerance = 1e-6
)

// markCeilings treats as overflows the readings at a channel's ceiling.
func (f *File) markCeilings() {
	for _, channel := range f.Set.Channels {
		curves := slice.Map(f.Set.Samples, func(s curve.Sample) []float64 { return s.Series[channel].Value })
		ceiling, found := findCeiling(curves)
		if !found {
			continue
		}
		f.Notes.Warnf(code.CeilingAssumed,
			"%s: channel %s stops at exactly %g, so such readings are taken to be past the detector's range.",
			f.Path, channel, ceiling)
		for _, sample := range f.Set.Samples {
			if series := sample.Series[channel]; slices.Contains(series.Value, ceiling) {
				sample.Series[channel] = overflowAt(ceiling, series)
			}
		}
	}
}

// overflowAt returns a copy of a series in which the readings at the ceiling are overflows.
func overflowAt(ceiling float64, series curve.Series) curve.Series {
	marked := curve.Series{
		Time:     make([]float64, 0, series.Len()),
		Value:    make([]float64, 0, series.Len()),
		Overflow: slices.Clone(series.Overflow),
	}
	for i, value := range series.Value {
		if value == ceiling {
			marked.Overflow = append(marked.Overflow, series.Time[i])
			continue
		}
		marked.Time = append(marked.Time, series.Time[i])
		marked.Value = append(marked.Value, value)
	}
	slices.Sort(marked.Overflow)
	return marked
}

// findCeiling returns the highest reading, if it is a usual ceiling that several readings hit abruptly.
func findCeiling(curves [][]float64) (ceiling float64, found bool) {
	highest := math.Inf(-1)
	for _, values := range curves {
		if len(values) > 0 {
			highest = max(highest, slices.Max(values))
		}
	}
	if !slices.Contains(usualCeilings, highest) || (highest <= maxScore && areAllTenths(curves)) {
		return 0, false
	}
	hits := 0
	var stepsUp []float64
	for _, values := range curves {
		for i, value := range values {
			if value != highest {
				continue
			}
			hits++
			if i > 0 && values[i-1] < highest {
				stepsUp = append(stepsUp, highest-values[i-1])
			}
		}
	}
	if hits < minCeilingHits || stats.Median(stepsUp) < minCeilingStep*highest {
		return 0, false
	}
	return highest, true
}

// areAllTenths reports whether no value has more than one decimal, as is so of scores and not of a reader's readings.
func areAllTenths(curves [][]float64) bool {
	for _, values := range curves {
		for _, value := range values {
			if math.Abs(10*value-math.Round(10*value)) > tenthTolerance {
				return false
			}
		}
	}
	return true
}
