package sim

import (
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Parameter is a constant of a model, or a starting value.
type Parameter struct {
	Name string
	// Meaning says what it stands for, in a phrase.
	Meaning string
	// Unit is empty for a pure number.
	Unit string
	// Initial is set for a starting value.
	Initial bool
	// Low and High bound its draws, and a fit of it.
	Low  float64
	High float64
	// Logarithmic is set if its range is one of factors. It is then drawn and fitted by its logarithm.
	Logarithmic bool
	// Sharing is as the model's file gives it. A simulation gives all its runs one value of a shared parameter.
	Sharing Sharing
	// FromLayout is set for a value that is not fitted, but read from the layout column of its Name.
	FromLayout bool

	// levels are the values that a simulation gives one from the layout.
	levels   []float64
	possible interval
	// usual is its value where it is not varied. Without one, it is drawn once for all the runs.
	usual    float64
	hasUsual bool
	// Draws are uniform if sd is zero, and otherwise normal within the bounds.
	mean float64
	sd   float64
	// drawnOnce keeps it the same in all runs, whatever is varied.
	drawnOnce bool
}

// interval is the values for which a parameter means something.
type interval struct {
	low  float64
	high float64
	// inWords completes "it must be".
	inWords string
}

// The intervals that several models use.
var (
	anyNumber   = interval{low: -1e6, high: 1e6, inWords: "within a million of zero"}
	notNegative = interval{low: 0, high: 1e6, inWords: "from 0 to a million"}
	positive    = interval{low: leastPositive, high: 1e6, inWords: "above 0, and at most a million"}
	fraction    = interval{low: 0, high: 1, inWords: "from 0 to 1"}
)

// leastPositive is the least value of a parameter that is divided by, or whose logarithm is taken.
const leastPositive = 1e-12

// constant begins the description of a constant of the equations. The methods below add to it.
func constant(name string, possible interval) Parameter {
	return Parameter{Name: name, possible: possible}
}

// start begins the description of the starting value of a state.
func start(state string, possible interval) Parameter {
	return starts([]string{state}, unnamed(possible))[0]
}

// starts returns the starting values of some states, all with the range and the usual value of one description.
func starts(states []string, like Parameter) []Parameter {
	like.Initial = true
	return slice.Map(states, func(state string) Parameter {
		return like.named(state+"_0").meaning("starting density of "+state, ofCapacity)
	})
}

// unnamed begins a description that several parameters share.
func unnamed(possible interval) Parameter { return Parameter{possible: possible} }

// The units that several models use.
const (
	perHour = "1/h"
	// ofCapacity is the unit of density in the models whose carrying capacity is 1.
	ofCapacity = "share of capacity"
)

// meaning returns the parameter with its Meaning and its Unit.
func (p Parameter) meaning(meaning, unit string) Parameter {
	p.Meaning = meaning
	p.Unit = unit
	return p
}

// named returns the parameter under another name.
func (p Parameter) named(name string) Parameter {
	p.Name = name
	return p
}

// between returns the parameter with the bounds of its draws.
func (p Parameter) between(low, high float64) Parameter {
	p.Low, p.High = low, high
	return p
}

// usually returns the parameter with the value that it has where it is not varied.
func (p Parameter) usually(value float64) Parameter {
	p.usual = value
	p.hasUsual = true
	return p
}

// fixedAt returns the parameter with a value that is never varied.
func (p Parameter) fixedAt(value float64) Parameter { return p.usually(value).between(value, value) }

// normal returns the parameter with draws from a normal distribution, which is cut to its bounds.
func (p Parameter) normal(mean, sd float64) Parameter {
	p.mean, p.sd = mean, sd
	return p
}

// At returns the value that lies a given share of the way through the parameter's range.
func (p Parameter) At(share float64) float64 {
	if p.Logarithmic {
		return p.Low * math.Pow(p.High/p.Low, share)
	}
	return p.Low + share*(p.High-p.Low)
}

// Share returns how far through the parameter's range a value lies, from 0 to 1.
func (p Parameter) Share(value float64) float64 {
	if p.Logarithmic {
		return math.Log(value/p.Low) / math.Log(p.High/p.Low)
	}
	return (value - p.Low) / (p.High - p.Low)
}

// Draw returns a value from the parameter's distribution.
func (p Parameter) Draw(rng *rand.Rand) float64 {
	if p.sd == 0 {
		return p.At(rng.Float64())
	}
	for {
		v := p.mean + p.sd*rng.NormFloat64()
		if v >= p.Low && v <= p.High {
			return v
		}
	}
}

// Check returns an error for a value that the parameter cannot take.
func (p Parameter) Check(v float64) error {
	if v >= p.possible.low && v <= p.possible.high {
		return nil
	}
	return curve.Errorf(code.BadParameter, "%s cannot be %g; it must be %s", p.Name, v, p.possible.inWords)
}
