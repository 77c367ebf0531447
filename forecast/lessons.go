package forecast

import (
	"cmp"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/gp"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The most tested and untested conditions that the choice of lessons weighs. Its time grows as the cube of their sum.
const (
	maxWeighedTested   = 600
	maxWeighedUntested = 600
)

// Lesson is a condition that would teach much if it were measured.
type Lesson struct {
	// Ranked is its index in the ranking.
	Ranked int
	// Share is about how much of the uncertainty in the ranked conditions it would remove, with those before it.
	Share float64
}

// lessons chooses the untested conditions that are least like those tested, and most like the others that are ranked.
func (r *ranker) lessons(tested [][]float64, ranked []Ranked) []Lesson {
	untested := slice.Keep(slice.Indices(len(ranked)), func(i int) bool {
		return !ranked[i].Tested && !r.lacksOutput(ranked[i].values)
	})
	untested = slice.Spaced(untested, maxWeighedUntested)
	predictors := r.parts.Predictors
	known := evenFeaturesOf(predictors, slice.Spaced(tested, maxWeighedTested))
	candidates := evenFeaturesOf(predictors, slice.Map(untested, func(i int) []float64 { return ranked[i].values }))

	kernel := gp.NewKernel(known, slices.Repeat([]float64{1}, known.Width), gp.UsualReach)
	if r.parts.Kernel != nil && r.parts.Kernel.Reach > 0 { // it has learnt which predictors matter
		kernel = r.parts.Kernel.Kernel
	}
	return slice.Map(kernel.Lessons(known, candidates, cmp.Or(r.options.Next, defaultNext)), func(l gp.Lesson) Lesson {
		return Lesson{Ranked: untested[l.Candidate], Share: l.Share}
	})
}
