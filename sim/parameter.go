package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// Parameter is a constant of a model, or a starting value.
type Parameter struct {
	Name    string
	Initial bool
	// Low and High bound its draws, and a fit of it.
	Low, High float64

	// usual is its value where it is not varied, or NaN to draw one for all the runs.
	usual float64
	// Draws are uniform if sd is zero, and otherwise normal within the bounds.
	mean, sd float64
	possible interval
	// shared keeps it the same in all runs, whatever is varied.
	shared bool
}

// interval is the values for which a parameter means something.
type interval struct {
	low, high float64
	says      string
}

var (
	anyNumber   = interval{-1e6, 1e6, "within a million of zero"}
	notNegative = interval{0, 1e6, "from 0 to a million"}
	positive    = interval{1e-12, 1e6, "above 0, and at most a million"}
	share       = interval{0, 1, "from 0 to 1"}
	drawnOnce   = math.NaN()
)

func uniform(name string, usual, low, high float64, possible interval) Parameter {
	return Parameter{Name: name, Low: low, High: high, usual: usual, possible: possible}
}

func fixed(name string, value float64, possible interval) Parameter {
	return uniform(name, value, value, value, possible)
}

func (p Parameter) normal(mean, sd float64) Parameter {
	p.mean, p.sd = mean, sd
	return p
}

func (p Parameter) initial() Parameter {
	p.Initial = true
	return p
}

// Draw returns a value from the parameter's distribution.
func (p Parameter) Draw(rng *rand.Rand) float64 {
	for p.sd > 0 {
		if v := p.mean + p.sd*rng.NormFloat64(); v >= p.Low && v <= p.High {
			return v
		}
	}
	return p.Low + (p.High-p.Low)*rng.Float64()
}

// Check reports a value that is impossible.
func (p Parameter) Check(v float64) error {
	if !(v >= p.possible.low && v <= p.possible.high) {
		return fmt.Errorf("%s cannot be %g; it must be %s", p.Name, v, p.possible.says)
	}
	return nil
}
