package polygenic

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// Target is a trait. Its value is NaN for each strain that is not to be learnt from.
type Target struct {
	Values []float64
	// Binary values are 0 or 1, and are predicted as a probability.
	Binary bool
	// Panel is nil unless the values are dilutions, such as the log2 of an MIC. They are then predicted as whole ones.
	Panel *Panel
	// Offsets is nil, or has the part of each strain's value that its genome is not to be credited with.
	Offsets []float64
}

// Only returns the target without its values for any but some strains.
func (t Target) Only(strains []int) Target {
	all := t.Values
	t.Values = stats.Unknowns(len(all))
	for _, i := range strains {
		t.Values[i] = all[i]
	}
	return t
}

// Net returns the values less their offsets.
func (t Target) Net() []float64 {
	net := slices.Clone(t.Values)
	if t.Offsets != nil {
		floats.Sub(net, t.Offsets)
	}
	return net
}

func (t Target) isNumber() bool { return !t.Binary && t.Panel == nil }
