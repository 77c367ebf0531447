package polygenic

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/ml/lasso"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Predictor has a head for each trait.
type Predictor struct {
	Heads []*Head `json:"heads"`
	// Ridge adds to the heads' scores, and each row of Mix then weighs all the scores for one trait.
	Ridge *Ridge      `json:"ridge,omitempty"`
	Mix   [][]float64 `json:"mix,omitempty"`
}

// Head is a model of one kind, or none if there was too little to learn from.
type Head struct {
	Trees *boost.Model `json:"trees,omitempty"`
	Lasso *lasso.Model `json:"lasso,omitempty"`
	Net   *Network     `json:"net,omitempty"`
	Scale Scale        `json:"scale"`
	// Steps is nil unless the values are dilutions. It follows the Scale.
	Steps *Steps `json:"steps,omitempty"`
	// Major holds the features whose effects are added after the Scale.
	Major []MajorFeature `json:"leaps,omitempty"`
	// Tuning is nil unless settings were searched.
	Tuning *Tuning `json:"-"`
}

func (h *Head) empty() bool { return h.Trees == nil && h.Lasso == nil && h.Net == nil }

// scores returns the model's own output for some strains, before its Scale.
func (h *Head) scores(g Genomes, strains []int) []float64 {
	switch {
	case h.Trees != nil:
		return h.Trees.Predict(g.Features.Rows, strains)
	case h.Lasso != nil:
		return h.Lasso.Predict(g.Features.Rows, strains)
	case h.Net != nil:
		return h.Net.predict(g.Features.Rows, strains)
	}
	return make([]float64, len(strains))
}

// values turns some strains' scores into the trait's units.
func (h *Head) values(g Genomes, strains []int, scores []float64) []float64 {
	if h.empty() {
		return stats.Unknowns(len(strains))
	}
	values := slice.Map(scores, h.Scale.value)
	if h.Steps != nil {
		return slice.Map(values, h.Steps.dilution)
	}
	for i, strain := range strains {
		values[i] += majorEffect(h.Major, g.Features.Rows, strain)
	}
	return values
}

// Predict returns each trait's predictions for some strains. They are NaN for a trait that was not learnt.
func (p *Predictor) Predict(g Genomes, strains []int) [][]float64 {
	scores := slice.Map(p.Heads, func(h *Head) []float64 { return h.scores(g, strains) })
	if p.Ridge != nil {
		for t, byKernel := range p.Ridge.predict(g, strains) {
			floats.Add(scores[t], byKernel)
		}
	}
	if p.Mix != nil {
		scores = slice.Map(p.Mix, func(weights []float64) []float64 { return weightedSum(scores, weights) })
	}
	predictions := make([][]float64, len(p.Heads))
	for t, head := range p.Heads {
		predictions[t] = head.values(g, strains, scores[t])
	}
	return predictions
}

// weightedSum adds up rows, each times its weight.
func weightedSum(rows [][]float64, weights []float64) []float64 {
	sum := make([]float64, len(rows[0]))
	for r, weight := range weights {
		if weight != 0 {
			floats.AddScaled(sum, weight, rows[r])
		}
	}
	return sum
}

// Reliance returns how much each trait's predictions depend on each feature, bar through distances. A trait's
// shares add up to 1, unless there are none. It takes the features' frequencies.
func (p *Predictor) Reliance(frequencies []float64) [][]float64 {
	// majorShare makes each major feature count for more than all the rest.
	const majorShare = 2
	byTrait := slice.Map(p.Heads, func(h *Head) []float64 { return h.reliance(frequencies) })
	if p.Mix != nil {
		byTrait = slice.Map(p.Mix, func(weights []float64) []float64 {
			return weightedSum(byTrait, slice.Map(weights, math.Abs))
		})
	}
	for t, shares := range byTrait {
		makeSumOne(shares)
		for _, major := range p.Heads[t].Major {
			shares[major.Feature] += majorShare
		}
		makeSumOne(shares)
	}
	return byTrait
}

// reliance returns the variance that each feature brings to the head's scores, up to a common factor.
func (h *Head) reliance(frequencies []float64) []float64 {
	shares := make([]float64, len(frequencies))
	switch {
	case h.Trees != nil:
		for f, share := range h.Trees.Importance() {
			shares[f] = share
		}
	case h.Lasso != nil:
		for k, f := range h.Lasso.Features {
			weight := h.Lasso.Weights[k]
			shares[f] = weight * weight * frequencies[f] * (1 - frequencies[f])
		}
	case h.Net != nil:
		for k, f := range h.Net.Features {
			input := h.Net.Inputs[k]
			shares[f] = float64(-input[absent] * input[present]) // the variance of a centred input with two values
		}
	}
	return shares
}

// leastDivisor stands for a divisor of zero, where what is divided is zero too.
const leastDivisor = 1e-300

func makeSumOne(shares []float64) {
	floats.Scale(1/max(floats.Sum(shares), leastDivisor), shares)
}
