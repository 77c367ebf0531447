package plate

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// ceilings are what readers write for a signal past their range.
var ceilings = []float64{2.5, 3, 3.5, 4, 4.5, 5, 6, 9.999, 65535, 99999, 260000}

// markCeilings treats as overflows the readings at a channel's ceiling.
func (c *collector) markCeilings() {
	for _, channel := range c.Set.Channels {
		top := ceilingOf(slice.Map(c.Set.Samples, func(s curve.Sample) []float64 { return s.Series[channel].Value }))
		if top == 0 {
			continue
		}
		c.Notes.Warnf(code.Todo, "%s: channel %s stops at exactly %g, so such readings are taken to be past the detector's range.", c.Path, channel, top)
		for _, sample := range c.Set.Samples {
			if s := sample.Series[channel]; slices.Contains(s.Value, top) {
				below := slice.Keep(slice.Indices(s.Len()), func(i int) bool { return s.Value[i] < top })
				at := slice.Keep(slice.Indices(s.Len()), func(i int) bool { return s.Value[i] == top })
				sample.Series[channel] = curve.Series{Time: slice.Pick(s.Time, below), Value: slice.Pick(s.Value, below), Overflow: slices.Sorted(slices.Values(append(slice.Pick(s.Time, at), s.Overflow...)))}
			}
		}
	}
}

// ceilingOf returns the highest reading if it is a usual ceiling, which three or more readings hit, and otherwise 0.
// A plateau that is only rounded to such a number comes up to it digit by digit, and scores have no finer digits.
func ceilingOf(curves [][]float64) float64 {
	top := math.Inf(-1)
	for _, values := range curves {
		if len(values) > 0 {
			top = max(top, slices.Max(values))
		}
	}
	if !slices.Contains(ceilings, top) {
		return 0
	}
	var steps []float64
	hits, fine := 0, top > 1000
	for _, values := range curves {
		for i, v := range values {
			if fine = fine || math.Abs(10*v-math.Round(10*v)) > 1e-6; v != top {
				continue
			}
			if hits++; i > 0 && values[i-1] < top {
				steps = append(steps, top-values[i-1])
			}
		}
	}
	if hits < 3 || !fine || stats.Median(steps) < 0.0006*top {
		return 0
	}
	return top
}
