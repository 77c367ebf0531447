package pangenome

import (
	"context"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/genome/internal/attribution"
	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
)

// trial is the outcome of one repeat at one advantage. Detection explains its fields.
type trial struct {
	found     bool
	exact     bool
	chance    float64
	rho       float64
	genes     int
	frequency float64
}

// search is a population that is ready to be searched for a causal gene.
type search struct {
	// patterns has one row for all the genes that the same strains have.
	patterns bitmat.Matrix
	index    *bitmat.Index
	// candidates has the pattern of each gene that could be made causal.
	candidates []int
	boosting   boost.Options
}

// runTrials has one trial at each advantage, given the carriers of the genes that vary. Without any, none succeeds.
func runTrials(
	ctx context.Context, rng *rand.Rand, genes bitmat.Matrix, advantages []float64, workers int,
) ([]trial, error) {
	trials := make([]trial, len(advantages))
	if len(genes.Rows) == 0 {
		return trials, nil
	}
	patterns, patternOf := genes.Distinct()
	s := search{
		patterns:   patterns,
		index:      bitmat.NewIndex(patterns, 1, workers),
		candidates: slice.Pick(patternOf, causalCandidates(genes)),
		boosting:   polygenic.Spec{Workers: workers}.Boosting(),
	}
	for k, advantage := range advantages {
		outcome, err := s.try(ctx, rng, advantage)
		if err != nil {
			return nil, err
		}
		outcome.genes = len(genes.Rows)
		trials[k] = outcome
	}
	return trials, nil
}

// try draws a causal gene and a trait, and looks for the gene among all the strains, as genome.Explain would.
func (s search) try(ctx context.Context, rng *rand.Rand, advantage float64) (trial, error) {
	strains := s.patterns.Width
	causal := s.candidates[rng.IntN(len(s.candidates))]
	values := drawTrait(rng, s.patterns.Rows[causal], strains, advantage)
	model, err := boost.Fit(ctx, s.index, slice.Indices(strains), values, s.boosting)
	if err != nil {
		return trial{}, err
	}
	rho, err := s.heldOutRho(ctx, values)
	if err != nil {
		return trial{}, err
	}
	t := trial{rho: rho, frequency: frequency(s.patterns.Rows[causal], strains)}
	findings := attribution.TopGroups(s.patterns, attribution.NewModel(model, s.patterns).Importance(), 1)
	if len(findings) > 0 {
		first := findings[0]
		t.found = first.Holds(causal)
		t.exact = first.Lead() == causal
		t.chance = float64(slice.Count(s.candidates, first.Holds)) / float64(len(s.candidates))
	}
	return t, nil
}

// heldOutRho returns Spearman's ρ for a fifth of the strains, from a model of the rest, as the paper scores it.
func (s search) heldOutRho(ctx context.Context, values []float64) (float64, error) {
	strains := slice.Indices(s.patterns.Width)
	fifth := len(strains) / 5
	test, train := strains[:fifth], strains[fifth:]
	model, err := boost.Fit(ctx, s.index, train, values, s.boosting)
	if err != nil {
		return 0, err
	}
	return validate.Spearman(values[:fifth], model.Predict(s.patterns.Rows, test)), nil
}
