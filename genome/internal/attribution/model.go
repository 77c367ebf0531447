// Package attribution says which features a boosted model relies on, and groups those that go together.
//
// It works on patterns. A pattern is a row of bits, one for each strain, that one or more features share.
package attribution

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Model is a boosted model, with the calls of just the patterns that it uses.
type Model struct {
	boosted *boost.Model
	// patterns has the number of each row of calls, among all the patterns.
	patterns []int
	calls    bitmat.Matrix
}

// NewModel takes a model that was fitted to all the patterns, and renumbers its features in place.
func NewModel(boosted *boost.Model, all bitmat.Matrix) Model {
	patterns := boosted.Renumber(nil)
	return Model{boosted: boosted, patterns: patterns, calls: all.Take(patterns)}
}

// Baseline returns the prediction to which the SHAP values are added.
func (m Model) Baseline() float64 { return m.boosted.Expected() }

// Predict returns the prediction for each strain.
func (m Model) Predict() []float64 { return m.predict(m.calls.Rows) }

func (m Model) predict(calls []bitmat.Row) []float64 {
	return m.boosted.Predict(calls, slice.Indices(m.calls.Width))
}

// Importance returns each used pattern's share of the mean absolute SHAP value.
func (m Model) Importance() map[int]float64 { return JointImportance([]Model{m}) }

// JointImportance is Importance for models of the components of one curve, which lie at right angles.
func JointImportance(models []Model) map[int]float64 {
	shares := map[int]float64{}
	var used []int
	for _, m := range models {
		for k, size := range m.sizes() {
			shares[m.patterns[k]] = math.Hypot(shares[m.patterns[k]], size)
		}
		used = append(used, m.patterns...)
	}
	_, used = slice.Codes(used)
	total := floats.Sum(slice.Map(used, func(pattern int) float64 { return shares[pattern] }))
	for pattern := range shares {
		shares[pattern] /= total
	}
	return shares
}

// sizes returns the sum of the absolute SHAP values of each used pattern.
func (m Model) sizes() []float64 {
	// A sample of this many strains bounds the time and the memory that a large study takes.
	const mostStrains = 2000
	sample := m.calls.TakeColumns(slice.Spaced(slice.Indices(m.calls.Width), mostStrains))
	values := make([][]float64, len(m.patterns))
	for k := range values {
		values[k] = make([]float64, sample.Width)
	}
	m.boosted.Shap(sample, func(k int) []float64 { return values[k] })
	return slice.Map(values, func(shap []float64) float64 { return floats.Norm(shap, 1) })
}

// Gains returns each used pattern's share of the fall in squared error.
func (m Model) Gains() map[int]float64 {
	shares := map[int]float64{}
	for k, share := range m.boosted.Importance() {
		shares[m.patterns[k]] = share
	}
	return shares
}

// AddSHAP adds each used pattern's SHAP values, by strain, to the sums that it is given. Those may be nil.
func (m Model) AddSHAP(sumsOf func(pattern int) []float64) {
	sums := slice.Map(m.patterns, sumsOf)
	m.boosted.Shap(m.calls, func(k int) []float64 { return sums[k] })
}

// SHAP returns each strain's sum of SHAP values over a group.
func (m Model) SHAP(g Group) []float64 {
	sums := make([]float64, m.calls.Width)
	m.AddSHAP(func(pattern int) []float64 {
		if g.Holds(pattern) {
			return sums
		}
		return nil
	})
	return sums
}

// Switched returns how far each strain's prediction with a group exceeds that without it.
func (m Model) Switched(g Group) []float64 {
	differences := m.predictWith(g, true)
	floats.Sub(differences, m.predictWith(g, false))
	return differences
}

// predictWith predicts as if every strain had a group's lead, or none had. Its other patterns follow the lead.
func (m Model) predictWith(g Group, present bool) []float64 {
	strains := m.calls.Width
	nobody := bitmat.NewRow(strains)
	everyone := nobody.Complement(strains)
	calls := slices.Clone(m.calls.Rows)
	for k, pattern := range m.patterns {
		if !g.Holds(pattern) {
			continue
		}
		goesWithLead := Correlation(g.Carriers, calls[k], strains) > 0
		if goesWithLead == present {
			calls[k] = everyone
		} else {
			calls[k] = nobody
		}
	}
	return m.predict(calls)
}
