package assay

import (
	"math"
	"testing"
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
	d := designOf("strain,genotype", "wt,normal: 1 1.2 1.1 1.4", "a,odd: 2 2.5 1.7", "b,odder: 1 1.3 1.1")
	summary := d.Summarise(yields(d))[0]
	checkNear(t, "the mean's lower limit", summary.Mean.Low, 0.90324691, scipyTolerance)
	checkNear(t, "the mean's upper limit", summary.Mean.High, 1.44675309, scipyTolerance)

	c := compared(t, d)[0]
	checkNear(t, "P", c.P, 0.048320817, scipyTolerance)
	checkNear(t, "the difference's upper limit", c.Difference.High, 1.76963379, scipyTolerance)
	checkNear(t, "Hedges's g", c.Effect, 2.60895353, scipyTolerance)
	checkNear(t, "Holm's P", c.Holm, 2*c.P, scipyTolerance)
	checkNear(t, "the FDR", c.FDR, 2*c.P, scipyTolerance)
	if summary.Basis != Wells || c.Basis != Wells {
		t.Errorf("the bases are %v and %v", summary.Basis, c.Basis)
	}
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
