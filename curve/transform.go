package curve

import (
	"math"

	"github.com/auxo-bio/auxo/internal/stats"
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

// Apply returns s on the transform's scale. Only Log uses the floor, which must then be positive.
func (t Transform) Apply(s Series, floor float64) Series {
	switch t {
	case Log:
		s.Value = stats.Map(s.Value, func(v float64) float64 { return math.Log(max(v, floor)) })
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
