package curve

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Transform is the scale on which curves are compared.
type Transform int

// The transforms.
const (
	// Log is the natural logarithm, after low readings are raised to a floor.
	Log Transform = iota
	// Raw is the readings themselves.
	Raw
	// Derivative is the change per hour between readings.
	Derivative
)

func (t Transform) String() string { return [...]string{"log", "raw", "derivative"}[t] }

// Transforms lists them all.
func Transforms() []Transform { return []Transform{Log, Raw, Derivative} }

// Apply returns s on the transform's scale. Only Log uses the floor, which must then be positive.
func (t Transform) Apply(s Series, floor float64) Series {
	switch t {
	case Log:
		s.Value = slice.Map(s.Value, func(v float64) float64 { return math.Log(max(v, floor)) })
	case Derivative:
		s.Value = Differences(s.Value)
		for i := range s.Value {
			s.Value[i] /= s.Time[i+1] - s.Time[i]
		}
		s.Time = s.Time[:len(s.Value)]
	case Raw:
	}
	return s
}

// DefaultFloor returns a floor for Log: 2% of a high-yielding curve's peak, and no less than least.
// It keeps the logarithm from magnifying what differs between wells before growth shows. It is
// rounded to one digit, so that a few curves more or less change nothing. No series may be empty.
func DefaultFloor(all []Series, least float64) float64 {
	const (
		// highYielding is the quantile of the peaks that stands for good growth, without resting on one stray.
		highYielding = 0.9
		// shareOfPeak leaves between five and six doublings above the floor.
		shareOfPeak = 0.02
	)
	peaks := slice.Map(all, func(s Series) float64 { return slices.Max(s.Value) })
	floor := max(shareOfPeak*stats.Quantile(peaks, highYielding), least, math.SmallestNonzeroFloat32)
	return stats.Round(floor, 1)
}
