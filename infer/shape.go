package infer

import (
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// guise is a way to put a sample's readings in the model's units, where the readout leaves that open. It goes by their
// shape alone, and so gives the same on any scale and background.
type guise struct {
	// heights has that which each signal is given, if the scale is fitted.
	heights []float64
	// isFromZero takes the lowest readings for no cells at all, and not for an inoculum, if the background is fitted.
	isFromZero bool
}

// heightQuantiles of the simulations are those that a sample's signals are tried at.
var heightQuantiles = []float64{0.1, 0.3, 0.5, 0.7, 0.9}

// guisesOf returns those in which the network is shown each sample, given the simulations that it learnt from.
func (m *Model) guisesOf(simulated matrix.Matrix) []guise {
	guises := []guise{{}}
	if m.FitsScale() {
		heights := m.heightsOf(simulated)
		guises = slice.Map(heightQuantiles, func(q float64) guise {
			return guise{heights: slice.Map(heights, func(own []float64) float64 { return stats.Quantile(own, q) })}
		})
	}
	if m.FitsBackground() {
		fromZero := func(g guise) guise { return guise{heights: g.heights, isFromZero: true} }
		guises = append(guises, slice.Map(guises, fromZero)...)
	}
	return guises
}

// heightsOf returns each signal's height in some of the rows of a frame.
func (m *Model) heightsOf(x matrix.Matrix) [][]float64 {
	heights := make([][]float64, m.signals())
	for _, row := range slice.Spaced(slice.Indices(x.Rows), typicalSamples) {
		values := slice.Map(m.curvesOf(x.Row(row)), valuesOf)
		for signal := range heights {
			_, height := m.span(values, signal)
			heights[signal] = append(heights[signal], height)
		}
	}
	return heights
}

// inGuise returns some rows of the frame in a guise.
func (m *Model) inGuise(x matrix.Matrix, g guise) matrix.Matrix {
	domain := m.parts.Domain
	shown := matrix.New(x.Rows, x.Width)
	copy(shown.Data, x.Data)
	for row := range x.Rows {
		values := slice.Map(m.parts.Order, func(c int) []float64 { return domain.Values(x.Row(row), c) })
		for signal := range m.signals() {
			base, height := m.span(values, signal)
			if g.isFromZero && m.fitsBackgroundOf(signal) {
				base += height * inoculumShare / (1 + inoculumShare)
			}
			factor := 1.0
			if g.heights != nil {
				factor = g.heights[signal] / height
			}
			for c := signal; c < len(values); c += m.signals() {
				own := slice.Map(values[c], func(v float64) float64 { return factor * (v - base) })
				domain.PutValues(shown.Row(row), m.parts.Order[c], own)
			}
		}
	}
	return shown
}
