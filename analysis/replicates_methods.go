package analysis

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// mostModerated is the most values whose variance borrows from other conditions.
const mostModerated = 3

func (r *run) describeReplicates(design *assay.Design) {
	basis := "between the wells of one plate, which does not show that a result would recur"
	if design.Repeats != "" {
		basis = "between repeats by " + design.Repeats + ", where a condition has several"
	}
	columns := text.List(design.Columns)
	r.Notes.Assumef(code.ReplicatesChosen, "Replicates are wells equal in %s. Intervals are %s.", columns, basis)
	r.Notes.Add(design.Notes...)
	r.describe("Wells equal in %s were replicates. The 95%% t intervals of their means are %s.", columns, basis)
}

func (r *run) describeComparisons(contrasts []Contrast) {
	comparisons := contrasts[0].Comparisons
	described := comparisons
	if r.Growth.IsEndpoint() { // final_od may lack a plate that final_reading has, and so have another basis
		described = slices.Concat(slice.Map(contrasts, func(c Contrast) []assay.Comparison { return c.Comparisons })...)
	}
	tests := slice.Map(described, func(c assay.Comparison) string { return describeTest(c.Basis) })
	if tests = curve.Levels(tests); len(tests) > 0 {
		r.describe("Conditions were compared with their controls by two-sided t-tests, on %s, "+
			"and corrected for each trait by Holm's method. "+
			"Each difference was first reduced by what another background could explain.", text.List(tests))
	}
	hasFewValues := func(c assay.Comparison) bool { return !math.IsNaN(c.P) && min(c.N, c.ControlN) <= mostModerated }
	if slices.ContainsFunc(described, hasFewValues) {
		r.describe("Variances from two or three values were moderated across conditions (Smyth 2004).")
	}

	ofOnePlate := func(c assay.Comparison) bool { return c.Basis == assay.Wells && !math.IsNaN(c.P) }
	if slices.ContainsFunc(contrasts, func(c Contrast) bool { return slices.ContainsFunc(c.Comparisons, ofOnePlate) }) {
		which := "These"
		if slices.ContainsFunc(described, func(c assay.Comparison) bool { return c.Basis != assay.Wells && !math.IsNaN(c.P) }) {
			which = "Some of these"
		}
		r.Notes.Warnf(code.OnePlateOnly, "%s P values compare wells on one plate. "+
			"Repeat the plate on another day to confirm them.", which)
	}
}

// describeTest says what a comparison's test was run on. Confounded conditions have no test.
func describeTest(basis assay.Basis) string {
	switch basis {
	case assay.Wells:
		return "wells (Welch's test)"
	case assay.Repeats:
		return "the means of repeats (Welch's test)"
	case assay.Paired:
		return "the means of paired repeats"
	default:
		return ""
	}
}
