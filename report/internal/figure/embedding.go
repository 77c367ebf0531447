package figure

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/latent"
	"github.com/auxo-bio/auxo/learn"
)

// Reconstructions draws a column of panels for each of a few cases: its channels as the model sees them and then,
// if those are transformed, the first as it was read. The caption opens with which, a phrase that names the cases.
func Reconstructions(name, which string, e *latent.Embedding, cases []int) Figure {
	const longestID = 22 // This leaves room for the residual.
	grid := timeGrid{rowLabels: scaleLabels(e.Channels, e.Transform)}
	channels := len(grid.rowLabels)
	caption := which + ", in grey, and their reconstructions, in orange. Each title has the residual."
	if e.Transform != curve.Raw {
		grid.rowLabels = append(grid.rowLabels, text.Short(e.Channels[0]))
		caption += " The last row is the readings and the denoised curves."
	}
	for _, i := range cases {
		title := fmt.Sprintf("%s (%.2f)", clip(e.Cases[i].Sample.ID, longestID), e.Residual(i))
		grid.columnTitles = append(grid.columnTitles, title)
	}
	grid.fill = func(p *plot.Plot, row, column int) {
		i := cases[column]
		var given, restored curve.Series
		if row < channels {
			given, restored = e.Reconstruction(i, row)
		} else {
			restored = e.Denoised(i, 0)
			given = e.Cases[i].Sample.Series[e.Channels[0]].Until(restored.End())
		}
		nameSeries(p, "readings")
		addSeries(p, given, grey, 1)
		nameSeries(p, "reconstruction")
		addSeries(p, restored, groupColour(orange, 1), 1.2)
	}
	return grid.render(name, caption)
}

// Dimensions draws the variance of each latent component and, if there are scores, the held-out error at each
// dimension. The scores must be in order of dimension.
func Dimensions(e *latent.Embedding, scores []latent.Score) Figure {
	const height = 240
	bars := varianceShares(e.Variances())
	caption := "The variance of each component of the embedding. Those with almost none are not needed."
	if len(scores) == 0 {
		return render("dimensions", caption, height, panels([]*plot.Plot{bars}, 2))
	}
	sweep, legend := errorByDimension(scores)
	caption += " Beside it is the error on held-out curves, with 95% intervals."
	return render("dimensions", caption, height, withLegend(panels([]*plot.Plot{bars, sweep}, 2), legend))
}

// varianceShares draws a bar for each component.
func varianceShares(variances []float64) *plot.Plot {
	p := newPlot("", "Latent component", "Share of the latent variance (%)")
	p.X.Tick.Marker = wholeTicks
	total := max(floats.Sum(variances), math.SmallestNonzeroFloat64)
	for i, variance := range variances {
		addBar(p, float64(i+1), 100*variance/total, groupColour(blue, 1))
	}
	return p
}

// errorByDimension draws a line for the autoencoder, and one for PCA.
func errorByDimension(scores []latent.Score) (*plot.Plot, plot.Legend) {
	const apart = 0.02 // The methods lie this share of the axis apart, so that their intervals do not overlap.
	p := newPlot("", "Dimension", "Held-out error, 1 - R²")
	dims := slices.Compact(slice.Map(scores, func(s latent.Score) int { return s.Dim }))
	positions := markDimensions(&p.X, dims)
	legend := plot.NewLegend()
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
		legend.Add(name, addEstimates(p, x, estimates, groupColour(method, 1)))
	}
	p.Y.Min = 0
	return p, legend
}

// unexplained returns 1 less an R².
func unexplained(r2 learn.Estimate) learn.Estimate {
	const highestRatio = 10 // An interval is cut at this many times its value, or it would flatten the other errors.
	value := 1 - r2.Value
	return learn.Estimate{Value: value, Low: 1 - r2.High, High: min(1-r2.Low, highestRatio*value)}
}
