package assay

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// The expected values in this file are SciPy's, and are given to about this precision.
const scipyTolerance = 1e-7

// compared sets the yields against the wild type's.
func compared(t *testing.T, d *Design) []Comparison {
	t.Helper()
	all, _, err := d.Compare(yields(d), wildType)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestWellsOfOnePlateGetWelchsTest(t *testing.T) {
	d := designOf("strain,genotype", "wt,normal: 1 1.2 1.1 1.4", "a,odd: 2 2.5 1.7 2.1", "b,odder: 1 1.3 1.1 1.2")
	summary := d.Summarise(yields(d))[0]
	checkNear(t, "the mean's lower limit", summary.Mean.Low, 0.90324691, scipyTolerance)
	checkNear(t, "the mean's upper limit", summary.Mean.High, 1.44675309, scipyTolerance)

	c := compared(t, d)[0]
	checkNear(t, "P", c.P, 0.00623227394, scipyTolerance)
	checkNear(t, "the difference's upper limit", c.Difference.High, 1.39460812, scipyTolerance)
	checkNear(t, "Hedges's g", c.Effect, 2.97574865, scipyTolerance)
	checkNear(t, "Holm's P", c.Holm, 2*c.P, scipyTolerance)
	checkNear(t, "the FDR", c.FDR, 2*c.P, scipyTolerance)
	if summary.Basis != Wells || c.Basis != Wells {
		t.Errorf("the bases are %v and %v", summary.Basis, c.Basis)
	}
}

func TestRepeatsThatAgreeByLuckMakeNoFinding(t *testing.T) {
	groups := []string{"wt,1: 0.3", "wt,2: 0.34", "tie,1: 0.297", "tie,2: 0.337", "hit,1: 0.9", "hit,2: 1.15"}
	rng := rand.New(rand.NewPCG(1, 1))
	for k := range 20 {
		groups = append(groups,
			fmt.Sprintf("s%d,1: %.3f", k, 0.3+0.01*rng.NormFloat64()),
			fmt.Sprintf("s%d,2: %.3f", k, 0.34+0.01*rng.NormFloat64()))
	}
	all := compared(t, designOf("strain,day", groups...))
	if tie, hit := all[0], all[1]; !(tie.P > 0.5) || !(hit.Holm < 0.001) {
		t.Errorf("the tie has P = %v, and the hit an adjusted P = %v", tie.P, hit.Holm)
	}
}

func TestNoVarianceIsBelowTheResolution(t *testing.T) {
	c := compared(t, designOf("strain", "wt: 0.4 0.4 0.4 0.4", "a: 0.397 0.397 0.397 0.397"))[0]
	// Each well is taken to be known to 1%, so the difference has a standard error of about 0.0028,
	// with 6 degrees of freedom.
	checkNear(t, "P", c.P, 0.328, 0.01)
}

// The variances are drawn from the very distribution that the prior stands for.
func TestThePriorFindsHowAlikeVariancesAre(t *testing.T) {
	const usual, alike, ownFreedom = 0.04, 5, 2
	source := rand.NewPCG(3, 0)
	conditions := make([]levelScatter, 20000)
	for k := range conditions {
		truth := usual * alike / distuv.ChiSquared{K: alike, Src: source}.Rand()
		seen := truth * distuv.ChiSquared{K: ownFreedom, Src: source}.Rand() / ownFreedom
		conditions[k].scatter = scatter{variance: seen, freedom: ownFreedom}
	}
	p := newPrior(conditions, false)
	checkNear(t, "the usual variance", p.variance, usual, 0.05)
	checkNear(t, "its degrees of freedom", p.freedom, alike, 0.1)
}

func TestEachPlateCountsOnce(t *testing.T) {
	d := designOf("strain,day",
		"wt,1: 1 1.2", "wt,2: 1.4 1.4 1.4", "wt,3: 1",
		"a,3: 1.7 1.7", "a,1: 2", "a,2: 2.4 2.6")
	summary := d.Summarise(yields(d))[0]
	checkNear(t, "the mean", summary.Mean.Value, 3.5/3, scipyTolerance)
	if summary.N != 3 {
		t.Errorf("N is %d", summary.N)
	}

	c := compared(t, d)[0]
	checkNear(t, "P", c.P, 0.016065302, scipyTolerance)
	checkNear(t, "the difference's lower limit", c.Difference.Low, 0.40317246, scipyTolerance)
	if c.Basis != Paired {
		t.Errorf("the basis is %v", c.Basis)
	}
}

func TestStrainsOnDifferentDaysAreNotTested(t *testing.T) {
	c := compared(t, designOf("strain,day", "wt,1: 1 1.2 1.1", "a,2: 2 2.1 2.2"))[0]
	if c.Basis != Confounded || !math.IsNaN(c.P) {
		t.Errorf("got %+v", c)
	}
}

func TestEachMediumHasItsOwnControl(t *testing.T) {
	d := designOf("strain,medium", "wt,LB: 2 2.2", "wt,M9: 1 1.2", "a,M9: 1.5 1.7", "a,LB: 2.1 2.3", "a,BHI: 3 3")
	all := compared(t, d)
	if len(all) != 2 {
		t.Fatalf("got %d comparisons", len(all))
	}
	checkNear(t, "the difference in LB", all[0].Difference.Value, 0.1, 1e-9)
	checkNear(t, "the difference in M9", all[1].Difference.Value, 0.5, 1e-9)
}
