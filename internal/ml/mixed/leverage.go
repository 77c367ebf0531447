package mixed

import (
	"context"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// A pattern's score is a weighted sum of the strains' values, with the weights Pg. Once kinship and the covariates are
// taken out, those weights can lie on a few strains, however many have the pattern. They can also lie on a clade whose
// values scatter more than the rest, as classes do where both are common. Either makes a large score likelier.

// leverage sums up one pattern's weights.
type leverage struct {
	squares float64
	cubes   float64
	fourths float64
	// scatter is the sum of the squares, each times the variance about its strain.
	scatter float64
}

// evenShare returns the share of so many unrelated strains that a pattern with as uneven weights would have.
func (l leverage) evenShare(strains float64) float64 {
	kurtosis := strains * l.fourths / (l.squares * l.squares)
	minority := (1 - math.Sqrt(max(0, 1-4/(kurtosis+3)))) / 2
	if l.cubes < 0 {
		return 1 - minority
	}
	return minority
}

// allowForTails raises the small P values to what the residuals' own distribution gives.
func (s *scan) allowForTails(ctx context.Context, tests []Test, tail *tail, workers int) error {
	// A P above this makes no finding, and the normal distribution is near enough there.
	const startOfTail = 0.01
	small := slice.Keep(slice.Indices(len(tests)), func(k int) bool { return tests[k].P < startOfTail })
	leverages := make([]leverage, len(small))
	for _, p := range s.parts {
		if err := p.addLeverages(ctx, leverages, s.Patterns.Take(small), tail.variance, workers); err != nil {
			return err
		}
	}
	for i, k := range small {
		e, l := s.evidence[k], leverages[i]
		variance := (s.sumOfSquares + e.addedSquares) / float64(s.freedom) * max(1, l.scatter/l.squares)
		z := e.score / math.Sqrt(e.information*variance)
		ofCarriers := tail.p(z, float64(e.carriers)/float64(len(s.Strains)))
		tests[k].P = max(tests[k].P, ofCarriers, tail.p(z, l.evenShare(float64(tail.strains))))
	}
	return nil
}

// addLeverages takes the variance of all the residuals.
func (p *part) addLeverages(
	ctx context.Context, sums []leverage, patterns bitmat.Matrix, variance float64, workers int,
) error {
	const batch = 512
	if len(sums) == 0 {
		return nil
	}
	projection, scatter := p.dense(), p.localVariances(variance)
	return parallel.Do(ctx, workers, (len(sums)+batch-1)/batch, func(b int) {
		from, to := b*batch, min((b+1)*batch, len(sums))
		own := bitmat.Matrix{Rows: patterns.Rows[from:to], Width: patterns.Width}.TakeColumns(p.strains)
		calls := matrix.New(to-from, own.Width)
		for k, pattern := range own.Rows {
			for strain := range pattern.Members() {
				calls.Row(k)[strain] = 1
			}
		}
		weights := calls.Times(projection)
		for k := range weights.Rows {
			sum := &sums[from+k]
			for strain, weight := range weights.Row(k) {
				square := float64(weight) * float64(weight)
				sum.squares += square
				sum.cubes += square * float64(weight)
				sum.fourths += square * square
				sum.scatter += square * scatter[strain]
			}
		}
	})
}

// localVariances returns the variance of the residuals of each strain's relatives, as a multiple of that of all.
func (p *part) localVariances(variance float64) []float64 {
	return slice.Map(p.relatives, func(relatives []int) float64 {
		residuals := stats.WithoutNaN(slice.Pick(p.residuals, relatives))
		// One more relative of the usual variance stands in where there are none.
		return (1 + floats.Dot(residuals, residuals)/variance) / float64(1+len(residuals))
	})
}

// nearestOf returns the closest relatives of each strain, without itself.
func nearestOf(distances matrix.Matrix) [][]int {
	const relatives = 12 // These are enough for a rough variance, and few enough to lie within most lineages.
	nearest := make([][]int, distances.Rows)
	for strain := range nearest {
		row := distances.Row(strain)
		var closest []int
		for other, distance := range row {
			if other == strain || len(closest) == relatives && distance >= row[closest[relatives-1]] {
				continue
			}
			place := sort.Search(len(closest), func(i int) bool { return row[closest[i]] > distance })
			closest = slice.First(slices.Insert(closest, place, other), relatives)
		}
		nearest[strain] = closest
	}
	return nearest
}
