package infer

import (
	"context"
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// maxStarts is the most starts from which a sample is fitted, counting one for the network.
	maxStarts = 9
	// networkStarts of the network's estimates in a guise are tried, where there are several.
	networkStarts = 2
	// screenedStarts from the bank are tried once each to choose those. A simulation can look like a sample under
	// another dose, or on a scale that the sample's is not.
	screenedStarts = 60
)

// bank is the simulations that the network learnt from. Those most like a sample are further starts
// for its refinement, which the network's one guess can lead into the wrong valley.
type bank struct {
	model  *Model
	guises []guise
	// shares has each simulation's parameters as a row.
	shares matrix.Matrix
	// roots has the square roots of each simulation's readings as a column, in the usual guise. They are compared in
	// place of the readings, whose errors grow with the density.
	roots matrix.Matrix
}

func (m *Model) newBank(learnt simulations) bank {
	b := bank{model: m, guises: m.guisesOf(learnt.curves), shares: learnt.shares}
	b.roots = m.inGuise(learnt.curves, usualGuise(b.guises)).Transposed()
	for i, v := range b.roots.Data {
		b.roots.Data[i] = root(v)
	}
	return b
}

// usualGuise returns that of the median heights, with an inoculum.
func usualGuise(guises []guise) guise {
	withInoculum := slice.Keep(guises, func(g guise) bool { return !g.isFromZero })
	return withInoculum[len(withInoculum)/2]
}

// root returns the square root of a reading, or zero for a negative one.
func root(v float32) float32 { return float32(math.Sqrt(float64(max(0, v)))) }

// starts are the shares from which a sample may be fitted.
type starts struct {
	// estimates has the network's in each guise, and similar has those of the simulations most like the sample.
	estimates [][]float64
	similar   [][]float64
	// asRead is the network's estimate from the readings as they are, which are often near the model's own units.
	asRead []float64
}

// startsOf returns the function that gives the starts of each of some rows of the frame.
func (b bank) startsOf(ctx context.Context, x matrix.Matrix, workers int) (func(row int) starts, error) {
	var estimates []matrix.Matrix
	for _, g := range b.guises {
		own, err := b.model.parts.Network.Estimate(ctx, b.model.inGuise(x, g), workers)
		if err != nil {
			return nil, err
		}
		estimates = append(estimates, own)
	}
	asRead, err := b.model.parts.Network.Estimate(ctx, x, workers)
	if err != nil {
		return nil, err
	}
	usual := b.model.inGuise(x, usualGuise(b.guises))
	return func(row int) starts {
		ofRow := func(own matrix.Matrix) []float64 { return matrix.Convert[float64](own.Row(row)) }
		return starts{estimates: slice.Map(estimates, ofRow), similar: b.mostLike(usual.Row(row)), asRead: ofRow(asRead)}
	}, nil
}

// mostLike returns the parameters of the simulations that are most like a row in the usual guise.
func (b bank) mostLike(row []float32) [][]float64 {
	distances := make([]float32, b.shares.Rows)
	matrix.Squared.Distances(distances, slice.Map(row, root), b.roots)
	likeness := slice.Map(distances, func(distance float32) float32 { return -distance })

	count := maxStarts - 1
	if b.model.isCurrent() {
		count = screenedStarts
	}
	var similar [][]float64
	for range count {
		nearest := kernel.Best().ArgMax(likeness)
		likeness[nearest] = float32(math.Inf(-1))
		similar = append(similar, matrix.Convert[float64](b.shares.Row(nearest)))
	}
	return similar
}
