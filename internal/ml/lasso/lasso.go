// Package lasso fits sparse linear models to features that are present or absent, by coordinate descent.
package lasso

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Model predicts Base plus the weights of the features that are present.
type Model struct {
	Base     float64   `json:"base"`
	Features []int     `json:"features"`
	Weights  []float64 `json:"weights"`
}

// Predict returns the prediction for each of some samples. x has a row for each feature.
func (m *Model) Predict(x []bitmat.Row, samples []int) []float64 {
	y := slice.Map(samples, func(int) float64 { return m.Base })
	for k, f := range m.Features {
		for i, sample := range samples {
			if x[f].Has(sample) {
				y[i] += m.Weights[k]
			}
		}
	}
	return y
}

// Path minimises Σ residual² / 2n + α Σ |weight|, as scikit-learn does, for one α after another. Each
// solution starts from the last, so they come quickest as α falls.
type Path struct {
	x       *bitmat.Index
	samples []int
	// The residuals are these plus offset, and have a mean of zero.
	residuals      []float64
	offset, spread float64
	active         []*coordinate
}

// coordinate is a feature whose weight may move. Its members are the places of the samples that have it
// or, if those are the most, that lack it, and the weight is theirs.
type coordinate struct {
	feature int
	members []int32
	lacking bool
	weight  float64
}

// NewPath starts at the mean of some samples, which rise. y has a value for every sample of the index.
func NewPath(x *bitmat.Index, samples []int, y []float64) *Path {
	p := &Path{x: x, samples: samples, residuals: slice.Pick(y, samples)}
	p.offset = -stats.Mean(p.residuals)
	for _, v := range p.residuals {
		p.spread += (v + p.offset) * (v + p.offset)
	}
	return p
}

// pull is the size of the sum of the residuals of a feature's samples.
type pull struct {
	feature int
	size    float64
}

// pulls returns those above a threshold, largest first.
func (p *Path) pulls(threshold float64) []pull {
	terms, unit := bitmat.Quantise(p.samples, slice.Map(p.residuals, func(r float64) float64 { return r + p.offset }))
	var found []pull
	p.x.Sums(terms, func(feature int, sum, count int32) {
		if size := math.Abs(float64(sum)) * unit; size > threshold && int(count) < len(terms) {
			found = append(found, pull{feature, size})
		}
	})
	slices.SortStableFunc(found, func(a, b pull) int { return cmp.Compare(b.size, a.size) })
	return found
}

// Largest returns the least α at which a new path has no weights.
func (p *Path) Largest() float64 {
	return append(p.pulls(0), pull{})[0].size / float64(len(p.samples))
}

// A descent ends once no step changes the predictions by such a share of their squares. Rough is enough to
// choose α.
const (
	Rough = 1e-6
	Fine  = 1e-11
)

// Solve returns the model at α. Like scikit-learn, it gives up after a thousand sweeps.
func (p *Path) Solve(ctx context.Context, alpha, tolerance float64) (*Model, error) {
	const mostSweeps, sweepsAtOnce, leastAdded = 1000, 50, 50
	threshold := alpha * float64(len(p.samples))
	for sweeps := 0; sweeps < mostSweeps; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		added := p.admit(p.pulls(threshold), max(leastAdded, len(p.active)/2))
		before, settled := sweeps, false
		for ; !settled && sweeps < before+sweepsAtOnce; sweeps++ {
			settled = p.sweep(threshold) <= tolerance*p.spread
		}
		p.active = slices.DeleteFunc(p.active, func(c *coordinate) bool { return c.weight == 0 })
		if settled && (added == 0 || sweeps == before+1) {
			break
		}
	}
	return p.model(), nil
}

// admit makes up to so many features active, and returns their number.
func (p *Path) admit(pulls []pull, most int) int {
	taken, before := bitmat.Of(len(p.x.Rows), slice.Map(p.active, func(c *coordinate) int { return c.feature })), len(p.active)
	among := bitmat.Of(p.x.Width, p.samples)
	for _, pull := range pulls {
		if len(p.active) == before+most {
			break
		} else if taken.Has(pull.feature) {
			continue
		}
		row := p.x.Rows[pull.feature]
		c := &coordinate{feature: pull.feature, lacking: 2*row.Shared(among) > len(p.samples)}
		for i, sample := range p.samples {
			if row.Has(sample) != c.lacking {
				c.members = append(c.members, int32(i))
			}
		}
		p.active = append(p.active, c)
	}
	return len(p.active) - before
}

// sweep moves each weight to its best value, and returns the largest squared change in the predictions.
func (p *Path) sweep(threshold float64) (largest float64) {
	for _, c := range p.active {
		count := float64(len(c.members))
		share := count / float64(len(p.samples))
		norm := count * (1 - share)
		sum := count*p.offset + c.weight*norm
		for _, i := range c.members {
			sum += p.residuals[i]
		}
		weight := math.Copysign(max(0, math.Abs(sum)-threshold), sum) / norm
		if step := weight - c.weight; step != 0 {
			for _, i := range c.members {
				p.residuals[i] -= step
			}
			c.weight, p.offset, largest = weight, p.offset+step*share, max(largest, step*step*norm)
		}
	}
	return largest
}

func (p *Path) model() *Model {
	m := &Model{Base: -p.offset}
	for _, c := range p.active {
		weight := c.weight
		if c.lacking {
			m.Base, weight = m.Base+weight, -weight
		}
		m.Features, m.Weights = append(m.Features, c.feature), append(m.Weights, weight)
	}
	return m
}
