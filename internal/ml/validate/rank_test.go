package validate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/internal/slice"
)

func TestSpearmanWithTies(t *testing.T) {
	// The ranks are 1, 2.5, 2.5, 4 and 2, 1, 3, 4.
	got := Spearman([]float64{1, 5, 5, 9}, []float64{0.2, 0.1, 0.3, 7})
	if want := 3 / math.Sqrt(4.5*5); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRhoHasAnHonestIntervalAndPValue(t *testing.T) {
	const (
		n       = 200
		trials  = 200
		pearson = 0.5
	)
	truth := 6 / math.Pi * math.Asin(pearson/2) // Spearman's ρ of a bivariate normal distribution
	d := Singly(n)
	var covered, significant int
	for seed := range uint64(trials) {
		rng := rand.New(rand.NewPCG(seed, 0))
		x := slice.Map(slice.Indices(n), func(int) float64 { return rng.NormFloat64() })
		y := slice.Map(x, func(v float64) float64 {
			return pearson*v + math.Sqrt(1-pearson*pearson)*rng.NormFloat64()
		})
		folds := d.CrossValidation(seed)
		rho := NewAgreement(x, y, folds).Rho(d.Groups)
		if rho.Low < truth && truth < rho.High {
			covered++
		}

		// Each sample is predicted by its twin in another fold, so that every coincidence counts twice.
		byTwin := make([]float64, n)
		for twins := range slices.Chunk(rng.Perm(n), 2) {
			byTwin[twins[0]] = x[twins[1]]
			byTwin[twins[1]] = x[twins[0]]
		}
		_, p := NewAgreement(x, byTwin, folds).Permuted(seed)
		if p < 0.05 {
			significant++
		}
	}
	if covered < 0.92*trials {
		t.Errorf("%d intervals hold the truth", covered)
	}
	if significant < 3 || significant > 0.1*trials {
		t.Errorf("%d tests find what is not there", significant)
	}
}
