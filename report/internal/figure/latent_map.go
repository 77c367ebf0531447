package figure

import (
	"math"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/latent"
)

// LatentMap draws the first two components. Each sample has the colour of its value, or all are alike if the colouring
// is nil.
func LatentMap(name string, e *latent.Embedding, colouring *Colouring, valueOf func(curve.Sample) string) Figure {
	const (
		mostDots = 10_000 // More would hide each other, and swell the file.
		height   = 380
		caption  = "A map on which samples with like curves lie close together: the first two components of the embedding."
	)
	cases := slice.Spaced(e.Embedded(), mostDots)
	second := min(1, e.Dim-1) // An embedding of one dimension is drawn against itself.
	p := newPlot("", ComponentLabel(0), ComponentLabel(second))
	colours := colouring.legend(dotMark)
	for _, group := range slice.Group(cases, func(i int) string { return valueOf(e.Cases[i].Sample) }) {
		value := valueOf(e.Cases[group[0]].Sample)
		nameSeries(p, value)
		points := slice.Map(group, func(i int) plotter.XY { return plotter.XY{X: e.Vector(i)[0], Y: e.Vector(i)[second]} })
		addDots(p, points, colouring.of(value, 0.8), crowdRadius(len(cases)))
		if value == "" && colouring != nil {
			colours.add("none", dotMark(grey))
		}
	}
	return newFigure(name, caption, 1, height, p).withKeys(colours).
		withNote("Each dot is a sample.", onlySome(len(cases), len(e.Embedded()), "samples"))
}

// crowdRadius returns a radius that shrinks as dots grow many: from 4 points for one, to 1 for ten thousand.
func crowdRadius(dots int) vg.Length {
	return vg.Length(4 - 0.75*math.Log10(float64(max(1, dots))))
}
