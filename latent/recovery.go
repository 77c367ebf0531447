package latent

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Recovery says how well a parameter comes back from simulations that were not learnt from. They have
// the curves' own noise, and unlike real curves follow the model exactly.
type Recovery struct {
	// Network is the R² of the network's estimates, and Refined that of the refined ones.
	Network, Refined float64
	// Determined is the share of the refined ones that were reported, and Close the share of those that
	// lay within a tenth of the range of the truth.
	Determined, Close float64
	// Truths and Estimates are the network's.
	Truths, Estimates []float64
}

// leastClose is the Close below which a parameter is never reported, since the checks of a single fit
// evidently miss what makes it sloppy.
const leastClose = 0.85

// recovery adds noise to held-out simulations, and scores both stages on them.
func (m *Inferrer) recovery(ctx context.Context, b bank, x, truths matrix.Matrix, noise float64, o InferOptions) ([]Recovery, error) {
	const refined = 100
	f, rng := m.parts.Domain, rand.New(rand.NewPCG(o.Seed, math.MaxUint64))
	for i := range x.Data {
		x.Data[i] += float32(noise * rng.NormFloat64())
	}
	estimates, err := m.parts.Network.Estimate(ctx, x, o.Workers)
	if err != nil {
		return nil, err
	}
	wanted, found := truths.Transposed(), estimates.Transposed()
	all := slice.Map(slice.Indices(len(m.free)), func(k int) Recovery {
		truth, estimate := matrix.Convert[float64](wanted.Row(k)), matrix.Convert[float64](found.Row(k))
		value := func(share float64) float64 { return valueAt(m.free[k], share) }
		return Recovery{Network: stat.RSquaredFrom(estimate, truth, nil), Truths: slice.Map(truth, value), Estimates: slice.Map(estimate, value)}
	})
	fits, advance := make([]refinement, min(refined, x.Rows)), o.Progress.Stage("checking", min(refined, x.Rows))
	err = parallel.Do(ctx, o.Workers, len(fits), func(i int) {
		curves := slice.Map(m.parts.Order, func(c int) curve.Series { return curve.Series{Time: f.Times(c), Value: f.Values(x.Row(i), c)} })
		fits[i] = m.refine(ctx, curves, b.starts(estimates.Row(i), x.Row(i)))
		advance(1)
	})
	for k := 0; k < len(all) && err == nil; k++ {
		truth := matrix.Convert[float64](wanted.Row(k)[:len(fits)])
		reported := slices.DeleteFunc(slice.Indices(len(fits)), func(i int) bool { return fits[i].statuses[k] != Determined })
		near := slices.DeleteFunc(slices.Clone(reported), func(i int) bool { return math.Abs(fits[i].shares[k]-truth[i]) > 0.1 })
		all[k].Refined = stat.RSquaredFrom(slice.Map(fits, func(r refinement) float64 { return r.shares[k] }), truth, nil)
		all[k].Determined, all[k].Close = float64(len(reported))/float64(len(fits)), float64(len(near))/float64(len(reported))
	}
	return all, err
}
