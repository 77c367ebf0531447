package genome

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// baselines returns the contenders that need no features.
func (s *Study) baselines() []contender {
	list := []contender{s.newBaseline(LineageOnly, "mean", "lineage", s.lineageMeans)}
	if slices.ContainsFunc(s.Traits, Trait.isSusceptibility) {
		list = append(list, s.newBaseline(Commonest, "commonest", "none", commonest))
	}
	if len(s.Covariates) > 0 {
		list = append(list, s.newBaseline(CovariatesOnly, "mean", "batch", byOffsets))
	}
	return list
}

func (s *Study) newBaseline(role Role, model, features string, predict func(polygenic.Target) learnt) contender {
	return contender{
		role:     role,
		model:    model,
		features: features,
		share:    1,
		strains:  s.everyone(),
		joint:    true,
		learn: func(_ context.Context, _ []int, targets []polygenic.Target, _ int) ([]learnt, error) {
			return slice.Map(targets, predict), nil
		},
	}
}

// lineageMeans predicts each strain by its lineage's mean. The mean of all the strains counts as one more member of
// each lineage, which steadies the small ones and serves for those without a value.
func (s *Study) lineageMeans(t polygenic.Target) learnt {
	values := t.Net()
	sums := slices.Repeat([]float64{stats.Mean(stats.WithoutNaN(values))}, s.lineages.Count)
	counts := slices.Repeat([]float64{1}, s.lineages.Count)
	for _, strain := range stats.Known(values) {
		lineage := s.lineages.Of[strain]
		sums[lineage] += values[strain]
		counts[lineage]++
	}
	floats.Div(sums, counts)
	return learnt{Predicted: slice.Pick(sums, s.lineages.Of), Offsets: t.Offsets}
}

// commonest predicts the commonest dilution or class for every strain, and nothing of a number.
func commonest(t polygenic.Target) learnt {
	known := slice.Map(stats.WithoutNaN(t.Values), mic.Dilution)
	if len(known) == 0 || t.Panel == nil && !t.Binary {
		return learnt{Predicted: stats.Unknowns(len(t.Values))}
	}
	alike := slice.Group(known, func(value float64) float64 { return value })
	largest := slices.MaxFunc(alike, func(a, b []float64) int { return len(a) - len(b) })
	return learnt{Predicted: slices.Repeat(largest[:1], len(t.Values))}
}

// byOffsets predicts the mean of the training strains, plus each strain's offset.
func byOffsets(t polygenic.Target) learnt {
	predicted := slices.Repeat([]float64{stats.Mean(stats.WithoutNaN(t.Net()))}, len(t.Values))
	if t.Offsets != nil {
		floats.Add(predicted, t.Offsets)
	}
	return learnt{Predicted: predicted}
}
