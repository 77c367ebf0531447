package analysis

import (
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/assay"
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
	if design.IsReplicated() {
		r.describe("Wells equal in %s were replicates. The 95%% t intervals of their means are %s.", columns, basis)
	}
}

func (r *run) describeComparisons(contrasts []Contrast) {
	all := slices.Concat(slice.Map(contrasts, func(c Contrast) []assay.Comparison { return c.Comparisons })...)
	tested := slice.Keep(all, assay.Comparison.IsTested)
	if len(tested) == 0 {
		return
	}
	_, bases := slice.Codes(slice.Map(tested, func(c assay.Comparison) assay.Basis { return c.Basis }))
	units := strings.Join(slice.Map(bases, describeTest), ", or on ")
	r.describe("Conditions were compared with their controls by two-sided t-tests on %s. "+
		"Each difference was first reduced by what another background could explain, "+
		"and each trait's P values were corrected by Holm's method.", units)
	if slices.ContainsFunc(tested, func(c assay.Comparison) bool { return min(c.N, c.ControlN) <= mostModerated }) {
		r.describe("Variances from two or three values were moderated across conditions (Smyth 2004).")
	}
	hasRatioInterval := func(c assay.Comparison) bool { return !math.IsNaN(c.RatioInterval().Low) }
	if !contrasts[0].Measure.Logarithmic && slices.ContainsFunc(tested, hasRatioInterval) {
		r.describe("The interval of a ratio is a bound on Fieller's, from that of the difference.")
	}
	if slices.Contains(bases, assay.Wells) {
		r.Notes.Warnf(code.OnePlateOnly,
			"%s P values compare wells on one plate. Repeat the plate on another day to confirm them.",
			text.Agree(len(bases), "These", "Some of these"))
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
