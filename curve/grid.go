package curve

import (
	"cmp"
	"math"
	"slices"
)

// Grid is a regular clock: Origin plus every whole multiple of Step. Both are in hours.
type Grid struct {
	Origin float64
	Step   float64
}

// snap is the distance from a grid point, in steps, within which a reading is taken as it is.
// It covers times that a file has rounded.
const snap = 0.05

// Span returns the first grid time that s covers, and how many it covers.
func (g Grid) Span(s Series) (first float64, points int) {
	if s.Len() == 0 {
		return g.Origin, 0
	}
	firstStep := math.Ceil((s.Time[0]-g.Origin)/g.Step - snap)
	lastStep := math.Floor((s.End()-g.Origin)/g.Step + snap)
	count := min(lastStep-firstStep+1, math.MaxInt32) // a tiny step must not overflow an int
	return g.Origin + firstStep*g.Step, int(count)
}

// Resample returns s at the grid times that it covers. It interpolates between readings and across
// gaps, and never extrapolates.
func (g Grid) Resample(s Series) Series {
	first, points := g.Span(s)
	resampled := Series{Time: make([]float64, points), Value: make([]float64, points)}
	nearest := 0
	for i := range points {
		t := first + float64(i)*g.Step
		for nearest+1 < s.Len() && math.Abs(s.Time[nearest+1]-t) < math.Abs(s.Time[nearest]-t) {
			nearest++
		}
		resampled.Time[i] = t
		if math.Abs(s.Time[nearest]-t) > snap*g.Step {
			resampled.Value[i] = s.At(t)
		} else {
			resampled.Value[i] = s.Value[nearest]
		}
	}
	return resampled
}

// CommonGrid returns the clock on which to compare the series. With a zero step it takes the
// coarsest interval that a tenth of them have, so that a stray sparse curve does not thin the rest.
// At least one series must have two readings.
func CommonGrid(all []Series, step float64) Grid {
	var grids []Grid
	for _, s := range all {
		if s.Len() >= 2 {
			grids = append(grids, Grid{Origin: s.Time[0], Step: s.Interval()})
		}
	}
	slices.SortStableFunc(grids, func(a, b Grid) int { return cmp.Compare(a.Step, b.Step) })
	coarsestTenth := len(grids) / 10
	grid := grids[len(grids)-1-coarsestTenth]
	if step > 0 {
		grid.Step = step
	}
	return grid
}
