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
	residuals []float64
	offset    float64
	// sumSquares is that of the values about their mean.
	sumSquares float64
	active     []*coordinate
}

// coordinate is a feature whose weight may move.
type coordinate struct {
	feature int
	// members are the places of the samples that have the feature or, if those are the most, that lack it.
	members []int32
	lacking bool
	// weight is what the members' predictions gain.
	weight float64
}

// NewPath starts at the mean of some samples, which rise. y has a value for every sample of the index.
func NewPath(x *bitmat.Index, samples []int, y []float64) *Path {
	p := &Path{x: x, samples: samples, residuals: slice.Pick(y, samples)}
	p.offset = -stats.Mean(p.residuals)
	for _, v := range p.residuals {
		p.sumSquares += (v + p.offset) * (v + p.offset)
	}
	return p
}

// pull is the size of the sum of the residuals of a feature's samples.
type pull struct {
	feature int
	size    float64
}

// pulls returns the pulls above a threshold, largest first.
func (p *Path) pulls(threshold float64) []pull {
	residuals := slice.Map(p.residuals, func(r float64) float64 { return r + p.offset })
	terms, unit := bitmat.Quantise(p.samples, residuals)
	var found []pull
	p.x.Sums(terms, func(feature int, sum, count int32) {
		size := math.Abs(float64(sum)) * unit
		if size > threshold && int(count) < len(terms) {
			found = append(found, pull{feature: feature, size: size})
		}
	})
	slices.SortStableFunc(found, func(a, b pull) int { return cmp.Compare(b.size, a.size) })
	return found
}

// Largest returns the least α at which a new path has no weights.
func (p *Path) Largest() float64 {
	pulls := p.pulls(0)
	if len(pulls) == 0 {
		pulls = []pull{{}}
	}
	return pulls[0].size / float64(len(p.samples))
}

// A descent ends once no step changes the predictions by such a share of their squares. Rough is enough to
// choose α.
const (
	Rough = 1e-6
	Fine  = 1e-11
)

const (
	// maxSweeps is when a descent gives up, as in scikit-learn.
	maxSweeps = 1000
	// sweepsPerRound is the most sweeps between two looks at all the features, which cost far more.
	sweepsPerRound = 50
	// minAdmitted is how many features a round may make active, however few are so already.
	minAdmitted = 50
)

// Solve returns the model at α. Like scikit-learn, it gives up after a thousand sweeps.
func (p *Path) Solve(ctx context.Context, alpha, tolerance float64) (*Model, error) {
	threshold := alpha * float64(len(p.samples))
	for total := 0; total < maxSweeps; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		added := p.admit(p.pulls(threshold), max(minAdmitted, len(p.active)/2))
		sweeps, settled := p.descend(threshold, tolerance)
		total += sweeps
		p.active = slices.DeleteFunc(p.active, func(c *coordinate) bool { return c.weight == 0 })
		if settled && (added == 0 || sweeps == 1) {
			break
		}
	}
	return p.model(), nil
}

// descend sweeps the active features for one round, or until their weights settle.
func (p *Path) descend(threshold, tolerance float64) (sweeps int, settled bool) {
	for !settled && sweeps < sweepsPerRound {
		settled = p.sweep(threshold) <= tolerance*p.sumSquares
		sweeps++
	}
	return sweeps, settled
}

// admit makes up to so many features active, and returns their number.
func (p *Path) admit(pulls []pull, most int) (added int) {
	features := slice.Map(p.active, func(c *coordinate) int { return c.feature })
	active := bitmat.Of(len(p.x.Rows), features)
	among := bitmat.Of(p.x.Width, p.samples)
	for _, pull := range pulls {
		if added == most {
			break
		}
		if active.Has(pull.feature) {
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
		added++
	}
	return added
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
		step := weight - c.weight
		if step == 0 {
			continue
		}
		for _, i := range c.members {
			p.residuals[i] -= step
		}
		c.weight = weight
		p.offset += step * share
		largest = max(largest, step*step*norm)
	}
	return largest
}

// model returns the current solution, with each weight turned to that of the feature's presence.
func (p *Path) model() *Model {
	m := &Model{Base: -p.offset}
	for _, c := range p.active {
		weight := c.weight
		if c.lacking {
			m.Base += weight
			weight = -weight
		}
		m.Features = append(m.Features, c.feature)
		m.Weights = append(m.Weights, weight)
	}
	return m
}
