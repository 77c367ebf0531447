package synth

import (
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
)

// Genes returns unrelated genes, a row each, many of them rare or nearly universal as in a pangenome.
func Genes(rng *rand.Rand, genes, strains int) bitmat.Matrix {
	m := bitmat.New(genes, strains)
	for _, row := range m.Rows {
		// This draws from the arcsine distribution, which is densest near 0 and 1.
		frequency := (1 - math.Cos(math.Pi*rng.Float64())) / 2
		for i := range strains {
			if rng.Float64() < frequency {
				row.Set(i)
			}
		}
	}
	return m
}
