package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/latent"
	"github.com/auxo-bio/auxo/learn"
)

// Dimensions draws the variance of each latent component and, if there are scores, the held-out error at each
// dimension. The scores must be in order of dimension.
func Dimensions(e *latent.Embedding, scores []latent.Score) Figure {
	const height = 240
	bars := varianceShares(e.Variances())
	caption := "The variance of each component of the embedding. Those with almost none are not needed."
	if len(scores) == 0 {
		return newFigure("dimensions", caption, 2, height, bars)
	}
	sweep, methods := errorByDimension(scores)
	caption += " Beside it is the error on held-out curves, with 95% intervals."
	return newFigure("dimensions", caption, 2, height, bars, sweep).withKeys(methods)
}

// varianceShares draws a bar for each component.
func varianceShares(variances []float64) *plot.Plot {
	p := newPlot("", "Component of the embedding", "Share of the variance (%)")
	p.X.Tick.Marker = wholeTicks
	total := max(floats.Sum(variances), math.SmallestNonzeroFloat64)
	for i, variance := range variances {
		addBar(p, float64(i+1), 100*variance/total, groupColour(blue, 1))
	}
	return p
}

// errorByDimension draws a line for the autoencoder, and one for PCA.
func errorByDimension(scores []latent.Score) (*plot.Plot, *legend) {
	const apart = 0.02 // The methods lie this share of the axis apart, so that their intervals do not overlap.
	p := newPlot("", dimensionLabel, "Held-out error, 1 - R²")
	dims := slices.Compact(slice.Map(scores, func(s latent.Score) int { return s.Dim }))
	positions := markDimensions(&p.X, dims)
	methods := &legend{heading: "Error, with its 95% interval"}
	for method, name := range [...]string{latent.Autoencoder: "autoencoder", latent.PCA: "PCA"} {
		shift := apart * (p.X.Max - p.X.Min) * (float64(method) - 0.5)
		var x []float64
		var estimates []learn.Estimate
		for _, s := range scores {
			if s.Method == latent.Method(method) {
				x = append(x, positions[slices.Index(dims, s.Dim)]+shift)
				estimates = append(estimates, unexplained(s.R2))
			}
		}
		nameSeries(p, name)
		methods.add(name, addEstimates(p, x, estimates, groupColour(method, 1)))
	}
	p.Y.Min = 0
	return p, methods
}

// unexplained returns 1 less an R².
func unexplained(r2 learn.Estimate) learn.Estimate {
	const highestRatio = 10 // An interval is cut at this many times its value, or it would flatten the other errors.
	value := 1 - r2.Value
	return learn.Estimate{Value: value, Low: 1 - r2.High, High: min(1-r2.Low, highestRatio*value)}
}
