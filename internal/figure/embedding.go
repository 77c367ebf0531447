package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/latent"
	"github.com/auxo-bio/auxo/learn"
)

// Reconstructions draws a column of panels for each of a few cases: its channels as the model sees
// them, and then the first of them as it was read. The caption opens with which cases they are.
func Reconstructions(name, which string, e *latent.Embedding, cases []int) Figure {
	labels := scaleLabels(e.Channels, e.Transform)
	channels, caption := len(labels), which+", in grey, and their reconstructions, in orange. Each title has the residual."
	if e.Transform != curve.Raw {
		labels, caption = append(labels, text.Short(e.Channels[0])), caption+" The last row is the readings and the denoised curves."
	}
	titles := slice.Map(cases, func(i int) string { return fmt.Sprintf("%.22s (%.2f)", e.Cases[i].Sample.ID, e.Residual(i)) })
	return grid(name, caption, labels, titles, func(p *plot.Plot, row, column int) {
		i := cases[column]
		given, restored := e.Reconstruction(i, row%channels)
		if row == channels {
			restored = e.Denoised(i, 0)
			given = e.Cases[i].Sample.Series[e.Channels[0]].Until(restored.End())
		}
		nameNext(p, "readings")
		addLine(p, given, grey, 1)
		nameNext(p, "reconstruction")
		addLine(p, restored, groupColour(5, 1), 1.2)
	})
}

// errorOf returns 1 less an R², with an interval that stays within sight.
func errorOf(r2 learn.Estimate) learn.Estimate {
	return learn.Estimate{Value: 1 - r2.Value, Low: 1 - r2.High, High: min(1-r2.Low, 10*(1-r2.Value))}
}

// Dimensions draws the variance of each latent component and, if there are scores, the held-out error
// at each dimension.
func Dimensions(e *latent.Embedding, scores []latent.Score) Figure {
	bars := newPlot("", "Latent component", "Share of the latent variance (%)")
	variances := e.Variances()
	for k, v := range variances {
		x, top := float64(k+1), 100*v/max(floats.Sum(variances), math.SmallestNonzeroFloat64)
		bars.Add(&plotter.Polygon{XYs: []plotter.XYs{{{X: x - 0.4}, {X: x - 0.4, Y: top}, {X: x + 0.4, Y: top}, {X: x + 0.4}}}, Color: groupColour(0, 1)},
			data{shape: "bar", at: plotter.XYs{{X: x, Y: top}}})
	}
	bars.X.Tick.Marker = roundTicks{least: 1}
	caption := "The variance of each component of the embedding. Those with almost none are not needed."
	if len(scores) == 0 {
		return render("dimensions", caption, 240, panels([]*plot.Plot{bars}, 2))
	}
	sweep, legend := newPlot("", "Dimension", "Held-out error, 1 - R²"), plot.NewLegend()
	at := markDimensions(&sweep.X, slices.Compact(slice.Map(scores, func(s latent.Score) int { return s.Dim })))
	for method, name := range [...]string{latent.Autoencoder: "autoencoder", latent.PCA: "PCA"} {
		var errors []learn.Estimate
		for _, s := range scores {
			if s.Method == latent.Method(method) {
				errors = append(errors, errorOf(s.R2))
			}
		}
		apart := slice.Map(at, func(x float64) float64 { return x + 0.02*(sweep.X.Max-sweep.X.Min)*(float64(method)-0.5) })
		nameNext(sweep, name)
		legend.Add(name, addEstimates(sweep, apart, errors, groupColour(method, 1)))
	}
	sweep.Y.Min = 0
	return render("dimensions", caption+" Beside it is the error on held-out curves, with 95% intervals.", 240, beside(panels([]*plot.Plot{bars, sweep}, 2), legend))
}

// NumberScale returns a layout column as numbers, with NaN for an empty value, if it has more values
// than are best shown as groups and all are numbers.
func NumberScale(values []string) ([]float64, bool) {
	const mostGroups = 6
	isScale := len(curve.Levels(values)) > mostGroups
	numbers := slice.Map(values, func(v string) float64 {
		number, err := strconv.ParseFloat(v, 64)
		if err != nil || !(math.Abs(number) <= curve.MaxValue) {
			number, isScale = math.NaN(), isScale && v == ""
		}
		return number
	})
	return numbers, isScale
}

// LatentMap draws the first two components, coloured by a layout column unless that is "".
func LatentMap(e *latent.Embedding, column string) Figure {
	const mostDots = 5000
	cases := slice.Spaced(e.Embedded(), mostDots)
	values := slice.Map(cases, func(i int) string { return e.Cases[i].Sample.Meta[column] })
	levels, colour := curve.Levels(values), func(level, _ int) color.Color { return groupColour(level, 0.8) }
	if numbers, isScale := NumberScale(levels); isScale {
		order := make([]int, len(levels))
		floats.Argsort(numbers, order)
		levels = slice.Pick(levels, order)
		colour = func(level, count int) color.Color { return viridis(0.9 * float64(level) / float64(count-1)) }
	}
	second := min(1, e.Dim-1)
	dots := map[string]plotter.XYs{}
	for n, i := range cases {
		dots[values[n]] = append(dots[values[n]], plotter.XY{X: e.Vector(i)[0], Y: e.Vector(i)[second]})
	}
	p, legend := newPlot("", "z1", fmt.Sprintf("z%d", second+1)), plot.NewLegend()
	radius := vg.Length(4 - 0.75*math.Log10(float64(len(cases))))
	if len(dots[""]) > 0 {
		addDots(p, dots[""], grey, radius)
	}
	legend.Add(text.Short(column))
	listed := slice.Spaced(levels, 2*len(Palette))
	for i, level := range levels {
		nameNext(p, level)
		if drawn := addDots(p, dots[level], colour(i, len(levels)), radius); slices.Contains(listed, level) {
			legend.Add(text.Short(level), drawn)
		}
	}
	return render("latent_map", "The first two components of the embedding.", 400, beside(p.Draw, legend))
}
