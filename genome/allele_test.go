package genome

import (
	"math"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
)

func TestAllelesAreTestedApartFromMissingCalls(t *testing.T) {
	// The means are 2 and 5, and the squares within add up to 4 on 4 degrees of freedom.
	trait := Trait{Values: []float64{1, 2, 3, 4, 5, 6, 90, math.NaN()}}
	carriers := bitmat.Of(8, []int{3, 4, 5})
	uncalled := bitmat.Of(8, []int{6})
	got := testAllele(Feature{}, carriers, uncalled, trait)
	if got.With != 3 || got.Without != 3 || got.Uncalled != 1 {
		t.Errorf("the counts are wrong in %+v", got)
	}
	if math.Abs(got.F-13.5) > 1e-9 || math.Abs(got.P-0.0213116) > 1e-6 {
		t.Errorf("the test is wrong in %+v", got)
	}
}
