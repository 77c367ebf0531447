package genome

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/auxo-bio/auxo/internal/ml/validate"
)

func TestTheNoiseCeilingIsThatOfNormalValues(t *testing.T) {
	const strains = 2000
	rng := rand.New(rand.NewPCG(1, 7))
	var trait Trait
	for range strains {
		trait.Values = append(trait.Values, rng.NormFloat64())
		trait.SD = append(trait.SD, 1)
	}
	// This is Spearman's ρ of normal values whose Pearson's r is the root of a half.
	want := 6 / math.Pi * math.Asin(math.Sqrt(0.5)/2)
	if got := trait.noiseCeiling(1); math.Abs(got-want) > 0.02 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFoldOfOneClassStillCounts(t *testing.T) {
	const strains, perFold = 100, 20
	trait := Trait{Classes: []string{"S", "R"}, Values: make([]float64, strains)}
	predicted := make([]float64, strains)
	outcomes := make([]outcome, strains/perFold)
	for strain := range strains {
		// Only the first two folds can be ranked, and are right. The rest are all wrong.
		fold := strain / perFold
		if fold < 2 {
			trait.Values[strain] = float64(strain % 2)
			predicted[strain] = 0.4 + 0.2*trait.Values[strain]
		} else {
			trait.Values[strain] = float64(fold % 2)
			predicted[strain] = 1 - trait.Values[strain]
		}
		outcomes[fold].Test = append(outcomes[fold].Test, strain)
		outcomes[fold].Predicted = predicted
	}
	s := gatherHeldOut(trait, outcomes).score(validate.Singly(strains).Groups, 1)
	if !s.Pooled || s.AUC.Value > 0.5 {
		t.Errorf("got %+v", s)
	}
}
