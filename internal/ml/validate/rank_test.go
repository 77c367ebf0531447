package validate

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/auxo-bio/auxo/internal/slice"
)

func TestSpearmanWithTies(t *testing.T) {
	// The ranks are 1, 2.5, 2.5, 4 and 2, 1, 3, 4.
	if got := Spearman([]float64{1, 5, 5, 9}, []float64{0.2, 0.1, 0.3, 7}); math.Abs(got-3/math.Sqrt(4.5*5)) > 1e-12 {
		t.Errorf("got %v", got)
	}
}

func TestRhoHasAnHonestIntervalAndPValue(t *testing.T) {
	const n, trials, r = 200, 200, 0.5
	truth, covered, significant := 6/math.Pi*math.Asin(r/2), 0, 0
	for seed := range uint64(trials) {
		rng := rand.New(rand.NewPCG(seed, 0))
		noise := func(int) float64 { return rng.NormFloat64() }
		x, d := slice.Map(slice.Indices(n), noise), Singly(n)
		y := slice.Map(x, func(v float64) float64 { return r*v + math.Sqrt(1-r*r)*rng.NormFloat64() })
		folds := d.CrossValidation(seed)
		if e := NewAgreement(x, y, folds).Rho(d.Groups); e.Low < truth && truth < e.High {
			covered++
		}
		// Each sample is predicted by its twin in another fold, so that every coincidence counts twice.
		twins := make([]float64, n)
		for i, order := 0, rng.Perm(n); i < n; i++ {
			twins[order[i]] = x[order[i^1]]
		}
		if _, p := NewAgreement(x, twins, folds).Permuted(seed); p < 0.05 {
			significant++
		}
	}
	if covered < 0.92*trials || significant < 3 || significant > 0.1*trials {
		t.Errorf("%d intervals hold the truth, and %d tests find what is not there", covered, significant)
	}
}
