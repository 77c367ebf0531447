package infer

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/sim"
)

const (
	// maxRefined is the most held-out simulations that are refined too, since each takes as long as a sample.
	maxRefined = 100
	// closeWithin is the share of a parameter's range within which an estimate is close to the truth: twice the
	// largest standard error that is reported.
	closeWithin = 2 * maxStandardError
	// minClose is the Close below which a parameter is never reported, since the checks of a single fit
	// evidently miss what makes it sloppy.
	minClose = 0.85
)

// Recovery says how well a parameter comes back from simulations that were not learnt from. They have
// the curves' own noise, and unlike real curves follow the model exactly.
type Recovery struct {
	// Network is the R² of the network's estimates, and Refined that of the refined ones.
	Network float64
	Refined float64
	// Determined is the share of the refined estimates that were reported.
	Determined float64
	// Close is the share of the reported ones that lay within a tenth of the range of the truth.
	Close float64
	// Truths has each simulation's value, and Estimates the network's estimate of it.
	Truths    []float64
	Estimates []float64
}

// unreliable reports whether too many of the values that were reported were wrong.
func (r Recovery) unreliable() bool { return r.Close < minClose }

// measureRecovery scores both stages on held-out simulations, to whose curves it adds noise in place.
func (m *Model) measureRecovery(
	ctx context.Context, b bank, held simulations, noise float64, o Options,
) ([]Recovery, error) {
	rng := rand.New(rand.NewPCG(o.Seed, math.MaxUint64))
	for i := range held.curves.Data {
		held.curves.Data[i] += float32(noise * rng.NormFloat64())
	}
	estimates, err := m.parts.Network.Estimate(ctx, held.curves, o.Workers)
	if err != nil {
		return nil, err
	}

	fits := make([]refinement, min(maxRefined, held.curves.Rows))
	startsOf, err := b.startsOf(ctx, held.curves.Slice(0, len(fits)), o.Workers)
	if err != nil {
		return nil, err
	}
	advance := o.Progress.Stage("checking", len(fits))
	err = parallel.Do(ctx, o.Workers, len(fits), func(i int) {
		row := held.curves.Row(i)
		fits[i] = m.newSubject(m.curvesOf(row), held.inputs[i]).refine(ctx, startsOf(i))
		advance(1)
	})
	if err != nil {
		return nil, err
	}

	truthsByParameter := held.shares.Transposed()
	estimatesByParameter := estimates.Transposed()
	all := make([]Recovery, len(m.free))
	for k, p := range m.free {
		truths := matrix.Convert[float64](truthsByParameter.Row(k))
		all[k].scoreNetwork(p, truths, matrix.Convert[float64](estimatesByParameter.Row(k)))
		all[k].scoreRefinement(k, truths[:len(fits)], fits)
	}
	return all, nil
}

// curvesOf returns a row of the frame as a curve for each of the mechanistic model's channels.
func (m *Model) curvesOf(row []float32) []curve.Series {
	domain := m.parts.Domain
	return slice.Map(m.parts.Order, func(c int) curve.Series {
		return curve.Series{Time: domain.Times(c), Value: domain.Values(row, c)}
	})
}

// scoreNetwork fills in the network's scores, given true and estimated shares of a parameter's range.
func (r *Recovery) scoreNetwork(p sim.Parameter, truths, estimates []float64) {
	r.Network = stat.RSquaredFrom(estimates, truths, nil)
	r.Truths = slice.Map(truths, p.At)
	r.Estimates = slice.Map(estimates, p.At)
}

// scoreRefinement fills in the scores of parameter k of some fits, given its true share for each.
func (r *Recovery) scoreRefinement(k int, truths []float64, fits []refinement) {
	estimates := slice.Map(fits, func(fit refinement) float64 { return fit.unknowns[k] })
	var reported, far int
	for i, fit := range fits {
		if fit.statuses[k] != Determined {
			continue
		}
		reported++
		if math.Abs(estimates[i]-truths[i]) > closeWithin {
			far++
		}
	}
	r.Refined = stat.RSquaredFrom(estimates, truths, nil)
	r.Determined = float64(reported) / float64(len(fits))
	r.Close = float64(reported-far) / float64(reported)
}
