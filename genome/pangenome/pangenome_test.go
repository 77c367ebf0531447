package pangenome

import (
	"math"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

func TestGenomesHaveTheModelsNumberOfGenes(t *testing.T) {
	const strains = 50
	var sizes []float64
	for seed := range uint64(30) {
		s, err := Simulate(t.Context(), Options{Strains: strains, Gain: 2e-9, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		sizes = append(sizes, float64(s.Genotypes.Calls)/strains-CoreGenes)
	}
	if got := stats.Mean(sizes); math.Abs(got-200) > 6 {
		t.Errorf("a genome has %v accessory genes, and not gain over loss", got)
	}
}

func TestDetectionRisesFromChance(t *testing.T) {
	analysis, err := Power(t.Context(), PowerOptions{
		Strains:    []int{150},
		Gains:      []float64{2e-9},
		Advantages: []float64{0, 0.75, 3},
		Repeats:    60,
	})
	if err != nil {
		t.Fatal(err)
	}
	none := analysis.Series[0][0]
	modest := analysis.Series[0][1]
	large := analysis.Series[0][2]
	if none.Found.Low > none.Chance || math.Abs(none.Rho) > 0.07 {
		t.Errorf("a gene without effect beats chance: %+v", none)
	}
	if modest.Found.Low < none.Found.High {
		t.Errorf("a modest effect is found no more often than none: %+v and %+v", modest, none)
	}
	if large.Found.Value < max(0.95, modest.Found.Value) {
		t.Errorf("a large effect is missed: %+v", large)
	}
}
