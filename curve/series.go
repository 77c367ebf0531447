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
	// Time is in hours, and rises strictly.
	Time []float64
	// Value is finite, and as long as Time.
	Value []float64
	// Overflow lists the times, absent from Time, at which the detector was out of range.
	Overflow []float64
}

// Len returns the number of readings.
func (s Series) Len() int { return len(s.Time) }

// End returns the time of the last reading. The series must not be empty.
func (s Series) End() float64 { return s.Time[s.Len()-1] }

// Interval returns the usual time between readings, leaving gaps out, or NaN with fewer than two.
func (s Series) Interval() float64 {
	// A step that differs from the middle one by more than this share of it is a gap or an extra reading.
	const tolerance = 0.2
	steps := Differences(s.Time)
	if len(steps) == 0 {
		return math.NaN()
	}
	// The mean of the steps near the middle one cancels the rounding of times such as 0.1667.
	slices.Sort(steps)
	middle := steps[(len(steps)-1)/2]
	usual := slices.DeleteFunc(steps, func(step float64) bool { return math.Abs(step-middle) > tolerance*middle })
	return stats.Mean(usual)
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
	readings := countUntil(s.Time, hours)
	overflows := countUntil(s.Overflow, hours)
	return Series{Time: s.Time[:readings], Value: s.Value[:readings], Overflow: s.Overflow[:overflows]}
}

// Since returns the series without the readings before the given time.
func (s Series) Since(hours float64) Series {
	justBefore := hours - 2*clockRounding
	readings := countUntil(s.Time, justBefore)
	overflows := countUntil(s.Overflow, justBefore)
	return Series{Time: s.Time[readings:], Value: s.Value[readings:], Overflow: s.Overflow[overflows:]}
}

// clockRounding keeps a time that differs from a limit only by its conversion to hours.
const clockRounding = 1e-9

// countUntil returns how many of some rising times are not after the given one.
func countUntil(times []float64, hours float64) int {
	return sort.Search(len(times), func(i int) bool { return times[i] > hours+clockRounding })
}

// Thin returns the first reading in each step from the start, allowing for a clock that runs a
// little early. It makes up no reading. The step is in hours.
func (s Series) Thin(step float64) Series {
	thinned := Series{Overflow: s.Overflow}
	earliness := min(s.Interval(), step) / 2
	filledSlot := -1.0
	for i, t := range s.Time {
		slot := math.Floor((t - s.Time[0] + earliness) / step)
		if slot != filledSlot {
			thinned.Time = append(thinned.Time, t)
			thinned.Value = append(thinned.Value, s.Value[i])
			filledSlot = slot
		}
	}
	return thinned
}

// Differences returns the change from each value to the next.
func Differences(x []float64) []float64 {
	d := make([]float64, max(0, len(x)-1))
	for i := range d {
		d[i] = x[i+1] - x[i]
	}
	return d
}
