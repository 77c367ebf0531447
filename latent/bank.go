package latent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

// simulate returns the first n of the seed's random parameters, as shares of their ranges, and the row
// that each gives.
func (m *Inferrer) simulate(ctx context.Context, n, workers int, progress learn.Progress) (truths, x matrix.Matrix, err error) {
	const attempts = 20
	f := m.parts.Domain
	if float64(n)*float64(f.Width()) > 500e6 {
		return truths, x, errors.New("the simulations would have over 500 million points; give fewer --simulations, or a longer --interval")
	}
	truths, x = matrix.New(n, len(m.free)), matrix.New(n, f.Width())
	failures, advance := make([]error, n), progress.Stage("simulating", n)
	err = parallel.DoWith(ctx, workers, n, func() func(int) {
		s := m.newSimulator(slice.Map(m.parts.Order, f.Times))
		return func(row int) {
			rng := rand.New(rand.NewPCG(m.parts.Seed, uint64(row)))
			for range attempts {
				shares := slice.Map(m.free, func(p sim.Parameter) float64 { return (p.Draw(rng) - p.Low) / (p.High - p.Low) })
				if copy(truths.Row(row), matrix.Convert[float32](shares)); s.run(shares) {
					failures[row] = nil
					break
				}
				failures[row] = fmt.Errorf("the %s model diverges over %.4g h for most of its parameters; end the curves sooner with --until", m.model.Name, m.model.Hours)
			}
			for c, readings := range s.readings {
				for t, v := range readings {
					x.Row(row)[t*len(f.Channels)+m.parts.Order[c]] = float32(v)
				}
			}
			advance(1)
		}
	})
	return truths, x, cmp.Or(err, cmp.Or(failures...))
}

// bank is the simulations that the network learnt from. Those most like a sample are further starts
// for its refinement, which the network's one guess can lead into the wrong valley.
type bank struct {
	// roots has the square roots of each simulation's row as a column.
	truths, roots matrix.Matrix
}

func root(v float32) float32 { return float32(math.Sqrt(float64(max(0, v)))) }

func newBank(truths, x matrix.Matrix) bank {
	roots := x.Transposed()
	for i, v := range roots.Data {
		roots.Data[i] = root(v)
	}
	return bank{truths, roots}
}

// starts returns the network's estimate for a row, and then the parameters of the simulations most like it.
func (b bank) starts(estimate, row []float32) [][]float64 {
	likeness := make([]float32, b.truths.Rows)
	matrix.Squared.Distances(likeness, slice.Map(row, root), b.roots)
	likeness = slice.Map(likeness, func(distance float32) float32 { return -distance })
	return slice.Map(slice.Indices(mostStarts), func(i int) []float64 {
		if i == 0 {
			return matrix.Convert[float64](estimate)
		}
		best := kernel.Best().ArgMax(likeness)
		likeness[best] = float32(math.Inf(-1))
		return matrix.Convert[float64](b.truths.Row(best))
	})
}
