// Package mixed tests each of many features for association with a trait, by a linear mixed model in which related
// strains have related values.
//
// The heritability is found once, without any feature. Each feature then gets a t-test by generalised least squares,
// as in FaST-LMM and pyseer.
package mixed

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// MaxTogether is the most strains in one model, whose cost grows with their cube. More are divided into parts, each of
// which has its own intercept and heritability, and the evidence of the parts is added up.
const MaxTogether = 3000

const (
	// LeastP stands for any smaller P value, since a computer's numbers end soon after it.
	LeastP = 1e-300
	// largestT stands for the infinite t of a pattern that explains every value.
	largestT = 1e8
)

// Data is one trait, and the features to test.
type Data struct {
	// Patterns has a row for each feature, and a column for each strain.
	Patterns bitmat.Matrix
	// Strains are those that have a value. Relatives should follow one another, so that a part holds whole families.
	Strains []int
	// Values and each of the Covariates go by strain.
	Values     []float64
	Covariates [][]float64
	// IsDiscrete is set for values such as classes, whose residuals cannot be normal.
	IsDiscrete bool
	// HasFewMarkers asks that each pattern be tested without one marker's part of the kinship, which among few markers
	// would take up most of its effect. Its other copies stay, since those show a clade.
	HasFewMarkers bool
	// Distances returns the number of markers in which each pair of some strains differ.
	Distances func(strains []int) (matrix.Matrix, error)
}

// Test is that of one pattern. Its numbers are NaN if the pattern does not vary, or if the covariates explain it.
type Test struct {
	// Effect is how much higher the value is with the pattern, and SE is its standard error.
	Effect float64
	SE     float64
	// NormalP takes the residuals to be normal. P is the same, unless they are not and it is small.
	NormalP float64
	P       float64
	// Carriers counts the strains that have both the pattern and a value.
	Carriers int
}

// Result has a test for each pattern.
type Result struct {
	Tests []Test
	// Heritability is the share of the variance that kinship accounts for.
	Heritability float64
	// AllowsForTails is set if small P values come from the residuals' own distribution.
	AllowsForTails bool
}

// scan gathers the evidence of the parts.
type scan struct {
	Data
	evidence         []evidence
	leastInformation float64
	sumOfSquares     float64
	freedom          int
	hasResiduals     bool
	parts            []*part
}

// part is what is kept of some strains' null model. Its slices go by those strains.
type part struct {
	*projection
	strains      []int
	heritability float64
	// residuals is NaN for a strain that the covariates explain.
	residuals []float64
	// relatives has the places of each strain's closest.
	relatives [][]int
}

// Scan tests every pattern. The number of workers does not change the result.
func Scan(ctx context.Context, d Data, workers int) (*Result, error) {
	s := &scan{Data: d, evidence: make([]evidence, len(d.Patterns.Rows))}
	parts := (len(d.Strains) + MaxTogether - 1) / MaxTogether
	for part := range parts {
		strains := d.Strains[part*len(d.Strains)/parts : (part+1)*len(d.Strains)/parts]
		if err := s.addPart(ctx, strains, workers); err != nil {
			return nil, err
		}
	}
	s.hasResiduals = s.leavesResiduals()
	residuals := slices.Concat(slice.Map(s.parts, func(p *part) []float64 { return stats.WithoutNaN(p.residuals) })...)
	r := &Result{
		Tests:          make([]Test, len(s.evidence)),
		Heritability:   stats.Mean(slice.Map(s.parts, func(p *part) float64 { return p.heritability })),
		AllowsForTails: s.hasResiduals && (d.IsDiscrete || hasHeavyTails(residuals)),
	}
	err := inBatches(ctx, workers, len(r.Tests), func(from, to int) {
		for k := from; k < to; k++ {
			r.Tests[k] = s.test(s.evidence[k])
		}
	})
	if err != nil || !r.AllowsForTails {
		return r, err
	}
	return r, s.allowForTails(ctx, r.Tests, newTail(residuals), workers)
}

// inBatches runs a task on each run of so many patterns.
func inBatches(ctx context.Context, workers, patterns int, task func(from, to int)) error {
	// So many patterns repay the loading of each square, and take a few megabytes.
	const batch = 1 << 14
	return parallel.Do(ctx, workers, (patterns+batch-1)/batch, func(b int) { task(b*batch, min((b+1)*batch, patterns)) })
}

func (s *scan) addPart(ctx context.Context, strains []int, workers int) error {
	distances, err := s.Distances(strains)
	if err != nil {
		return err
	}
	own := func(byStrain []float64) []float64 { return slice.Pick(byStrain, strains) }
	n, err := fitNull(ctx, distances, own(s.Values), slice.Map(s.Covariates, own))
	if err != nil {
		return err
	}
	p := n.projection()
	s.leastInformation += p.leastInformation()
	s.sumOfSquares += n.sumOfSquares()
	s.freedom += n.freedom()
	s.parts = append(s.parts, &part{
		projection:   p,
		strains:      strains,
		heritability: n.heritability,
		residuals:    p.standardResiduals(),
		relatives:    nearestOf(distances),
	})

	return inBatches(ctx, workers, len(s.evidence), func(from, to int) {
		patterns := bitmat.Matrix{Rows: s.Patterns.Rows[from:to], Width: s.Patterns.Width}
		for k, e := range p.evidenceOf(patterns.TakeColumns(strains)) {
			if s.HasFewMarkers {
				e = e.without(n.markerVariance())
			}
			s.evidence[from+k].add(e)
		}
	})
}

// leavesResiduals reports whether the covariates leave anything to explain.
func (s *scan) leavesResiduals() bool {
	const rounding = 1e-20
	values := slice.Pick(s.Values, s.Strains)
	largest := max(slices.Max(values), -slices.Min(values))
	return s.freedom > 1 && s.sumOfSquares > rounding*largest*largest
}

func (s *scan) test(e evidence) Test {
	nan := math.NaN()
	t := Test{Effect: nan, SE: nan, NormalP: nan, P: nan, Carriers: e.carriers}
	if !s.hasResiduals || e.information <= s.leastInformation {
		return t
	}
	freedom := float64(s.freedom - 1)
	t.Effect = e.score / e.information
	squares := s.sumOfSquares + e.addedSquares
	unexplained := max(0, squares-t.Effect*e.score)
	t.SE = math.Sqrt(unexplained / freedom / e.information)
	t.NormalP = max(studentP(min(math.Abs(t.Effect)/t.SE, largestT), freedom), LeastP)
	t.P = t.NormalP
	return t
}
