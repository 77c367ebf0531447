package curve

import (
	"math"
	"slices"
	"sort"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// MaxValue bounds the size of a reading. It keeps a curve's sum of squares within a float32.
const MaxValue = 1e15

// Series is the readings of one sample in one channel. A missing reading is simply absent. Series
// share their slices, so nothing may change them in place.
type Series struct {
	// Time rises strictly. Value is finite, and as long as Time.
	Time, Value []float64
	// Overflow lists the times, absent from Time, at which the detector was out of range.
	Overflow []float64
}

// Len returns the number of readings.
func (s Series) Len() int { return len(s.Time) }

// End returns the time of the last reading. The series must not be empty.
func (s Series) End() float64 { return s.Time[s.Len()-1] }

// Interval returns the usual time between readings, leaving gaps out, or NaN with fewer than two.
func (s Series) Interval() float64 {
	steps := Differences(s.Time)
	if len(steps) == 0 {
		return math.NaN()
	}
	// The mean of the steps near the middle one cancels the rounding of times such as 0.1667.
	slices.Sort(steps)
	middle := steps[(len(steps)-1)/2]
	return stats.Mean(slices.DeleteFunc(steps, func(step float64) bool { return math.Abs(step-middle) > 0.2*middle }))
}

// At returns the value at time t by linear interpolation, holding the first and last readings
// beyond the ends. The series must not be empty.
func (s Series) At(t float64) float64 {
	i, exact := slices.BinarySearch(s.Time, t)
	switch {
	case exact || i == 0:
		return s.Value[i]
	case i == s.Len():
		return s.Value[i-1]
	}
	share := (t - s.Time[i-1]) / (s.Time[i] - s.Time[i-1])
	return s.Value[i-1] + share*(s.Value[i]-s.Value[i-1])
}

// Until returns the series without the readings after the given time.
func (s Series) Until(hours float64) Series {
	count := func(times []float64) int {
		return sort.Search(len(times), func(i int) bool { return times[i] > hours+1e-9 })
	}
	n := count(s.Time)
	return Series{s.Time[:n], s.Value[:n], s.Overflow[:count(s.Overflow)]}
}

// Thin returns the first reading in each step from the start, allowing for a clock that runs a
// little early. It makes up no reading.
func (s Series) Thin(step float64) Series {
	thin, slot := Series{Overflow: s.Overflow}, -1.0
	early := min(s.Interval(), step) / 2
	for i, t := range s.Time {
		if now := math.Floor((t - s.Time[0] + early) / step); now != slot {
			thin.Time, thin.Value, slot = append(thin.Time, t), append(thin.Value, s.Value[i]), now
		}
	}
	return thin
}

// Grid is a regular clock: Origin plus every whole multiple of Step.
type Grid struct{ Origin, Step float64 }

// snap is the distance from a grid point, in steps, within which a reading is taken as it is.
const snap = 0.05

// Span returns the first grid time that s covers, and how many it covers.
func (g Grid) Span(s Series) (first float64, points int) {
	if s.Len() == 0 {
		return g.Origin, 0
	}
	lo := math.Ceil((s.Time[0]-g.Origin)/g.Step - snap)
	hi := math.Floor((s.End()-g.Origin)/g.Step + snap)
	return g.Origin + lo*g.Step, int(min(hi-lo+1, math.MaxInt32))
}

// Resample returns s at the grid times that it covers. It interpolates between readings and across
// gaps, and never extrapolates.
func (g Grid) Resample(s Series) Series {
	first, points := g.Span(s)
	out := Series{Time: make([]float64, points), Value: make([]float64, points)}
	near := 0
	for i := range points {
		t := first + float64(i)*g.Step
		for near+1 < s.Len() && math.Abs(s.Time[near+1]-t) < math.Abs(s.Time[near]-t) {
			near++
		}
		out.Time[i], out.Value[i] = t, s.Value[near]
		if math.Abs(s.Time[near]-t) > snap*g.Step {
			out.Value[i] = s.At(t)
		}
	}
	return out
}

// CommonGrid returns the clock on which to compare the series. With a zero step it takes the
// coarsest interval that a tenth of them have, so that a stray sparse curve does not thin the rest.
// At least one series must have two readings.
func CommonGrid(all []Series, step float64) Grid {
	var grids []Grid
	for _, s := range all {
		if s.Len() >= 2 {
			grids = append(grids, Grid{s.Time[0], s.Interval()})
		}
	}
	sort.SliceStable(grids, func(i, j int) bool { return grids[i].Step < grids[j].Step })
	grid := grids[len(grids)-1-len(grids)/10]
	if step > 0 {
		grid.Step = step
	}
	return grid
}

// Differences returns the change from each value to the next.
func Differences(x []float64) []float64 {
	d := make([]float64, max(0, len(x)-1))
	for i := range d {
		d[i] = x[i+1] - x[i]
	}
	return d
}
