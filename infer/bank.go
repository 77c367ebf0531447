package infer

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// maxStarts is the most starts from which a sample is fitted, counting the network's estimate.
const maxStarts = 9

// screenedStarts are tried once each to choose those. A simulation can look like a sample under another dose, or on
// a scale that the sample's is not.
const screenedStarts = 60

// bank is the simulations that the network learnt from. Those most like a sample are further starts
// for its refinement, which the network's one guess can lead into the wrong valley.
type bank struct {
	// shares has each simulation's parameters as a row.
	shares matrix.Matrix
	// roots has the square roots of each simulation's readings as a column. They are compared in place of the
	// readings, whose errors grow with the density.
	roots matrix.Matrix
	// offered is how many starts a sample gets.
	offered int
}

func (m *Model) newBank(learnt simulations) bank {
	roots := learnt.curves.Transposed()
	for i, v := range roots.Data {
		roots.Data[i] = root(v)
	}
	b := bank{shares: learnt.shares, roots: roots, offered: maxStarts}
	if m.isCurrent() {
		b.offered = screenedStarts
	}
	return b
}

// root returns the square root of a reading, or zero for a negative one.
func root(v float32) float32 { return float32(math.Sqrt(float64(max(0, v)))) }

// starts returns the network's estimate for a row, and then the parameters of the simulations most like it.
func (b bank) starts(estimate, row []float32) [][]float64 {
	distances := make([]float32, b.shares.Rows)
	matrix.Squared.Distances(distances, slice.Map(row, root), b.roots)
	likeness := slice.Map(distances, func(distance float32) float32 { return -distance })

	starts := [][]float64{matrix.Convert[float64](estimate)}
	for len(starts) < b.offered {
		nearest := kernel.Best().ArgMax(likeness)
		likeness[nearest] = float32(math.Inf(-1))
		starts = append(starts, matrix.Convert[float64](b.shares.Row(nearest)))
	}
	return starts
}
