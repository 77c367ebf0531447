package genome

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/genome/internal/covariate"
	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// geneFinder returns the search for a feature whose effect shows beyond chance, among all the patterns.
func (d *design) geneFinder(ctx context.Context) covariate.GeneFinder {
	const (
		// Fewer strains than this do not move a batch's mean.
		fewestCarriers = 5
		// The best of many patterns reaches about √(2 ln n) standard errors by chance. It must pass that by so many.
		margin = 1.5
	)
	return func(residuals []float64) (bitmat.Row, error) {
		strains := stats.Known(residuals)
		if len(strains) < 2*fewestCarriers {
			return nil, nil
		}
		oneSplit := boost.Options{Trees: 1, Depth: 1, Rate: 1, Least: fewestCarriers, Workers: 1}
		stump, err := boost.Fit(ctx, d.Index(), strains, residuals, oneSplit)
		if err != nil || stump.Trees[0][0].Feature < 0 {
			return nil, err
		}
		split := stump.Trees[0][0]
		variance := stat.Variance(slice.Pick(residuals, strains), nil)
		if math.Sqrt(float64(split.Value)/variance) < math.Sqrt(2*math.Log(float64(len(d.members))))+margin {
			return nil, nil
		}
		return d.Features.Rows[split.Feature], nil
	}
}

// target returns a trait as some strains teach it, with the offsets that those show for every strain.
func (s *Study) target(ctx context.Context, t Trait, train []int) (polygenic.Target, error) {
	target := t.target().Only(train)
	table := t.tests.covariates
	if table == nil {
		return target, nil
	}
	values := slice.Map(t.tests.values, func(value float64) []float64 { return []float64{value} })
	offsets, err := table.Offsets(values, train, s.all.geneFinder(ctx))
	if err != nil {
		return target, err
	}
	target.Offsets = make([]float64, len(s.Strains))
	for strain, rows := range table.RowsOf() {
		if len(rows) > 0 {
			net := slice.Map(rows, func(row int) float64 { return t.tests.values[row] - offsets[row][0] })
			target.Offsets[strain] = stats.Median(slice.Pick(t.tests.values, rows)) - stats.Median(net)
		}
	}
	return target, nil
}

// targets returns the target of each of some traits.
func (s *Study) targets(ctx context.Context, traits []Trait, train []int) ([]polygenic.Target, error) {
	return parallel.Each(ctx, 1, traits, func(t Trait, _ int) (polygenic.Target, error) { return s.target(ctx, t, train) })
}

// netTrait returns a trait on the scale that is learnt. A number is less the offsets that all the strains show.
func (s *Study) netTrait(ctx context.Context, t Trait) (Trait, error) {
	if !t.isNumber() {
		return t.scaled(), nil
	}
	target, err := s.target(ctx, t, s.everyone())
	t.Values = target.Net()
	return t, err
}
