package assay

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// blockPrior is the prior of a condition's variance between repeats, once each repeat's own effect is taken away.
type blockPrior struct {
	prior
	// pooled is that variance over all the conditions, at the prior's usual level.
	pooled scatter
}

// newBlockPrior fits each side's means as its own level plus its repeat's effect, and takes what is left.
func newBlockPrior(sides []side, scalesWithLevel bool) blockPrior {
	// The fit alternates between levels and effects. One round is exact if every side has every repeat.
	const rounds = 20
	sides = slice.Keep(sides, func(s side) bool { return len(s.repeats) > 1 })
	left := slice.Map(sides, func(s side) sample { return slices.Clone(s.means) })
	cells := map[int][]*float64{}
	var repeats []int
	apparent := 0.0
	for k, s := range sides {
		apparent += float64(len(s.repeats) - 1)
		for r, repeat := range s.repeats {
			cells[repeat] = append(cells[repeat], &left[k][r])
		}
		repeats = append(repeats, s.repeats...)
	}
	repeats = slice.SortedDistinct(repeats)
	freedom := apparent - float64(len(repeats)-1)
	if len(sides) < 2 || freedom < 1 {
		return blockPrior{}
	}
	for range rounds {
		for _, own := range left {
			floats.AddConst(-stats.Mean(own), own)
		}
		for _, repeat := range repeats {
			effect := stats.Mean(slice.Map(cells[repeat], func(cell *float64) float64 { return *cell }))
			for _, cell := range cells[repeat] {
				*cell -= effect
			}
		}
	}

	conditions := make([]levelScatter, len(sides))
	for k, s := range sides {
		conditions[k] = levelScatter{scatter: left[k].scatter(), level: stats.Mean(s.means)}
		conditions[k].variance *= apparent / freedom // the effects have taken up the rest
	}
	p := blockPrior{prior: newPrior(conditions, scalesWithLevel), pooled: scatter{freedom: freedom}}
	p.totalFreedom = freedom
	for _, c := range conditions {
		p.pooled.variance += c.variance / p.scale(c.level) * c.freedom / apparent
	}
	return p
}
