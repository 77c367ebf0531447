package figure

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Replicates draws each condition's wells and mean. It returns no figure if there are too many conditions to read.
func Replicates(d *assay.Design, m assay.Measure, summaries []assay.Summary) []Figure {
	const (
		mostConditions = 60 // The labels of more would overlap.
		longestLabel   = 30
		// margin is the room before the first condition and after the last, which are one unit apart.
		margin = 0.6
		height = 340
	)
	if len(summaries) > mostConditions {
		return nil
	}
	p := newPlot("", "", m.Heading())
	labels := make([]string, len(summaries))
	for i, s := range summaries {
		labels[i] = clip(s.Label, longestLabel)
		addCondition(p, float64(i), s, withoutNaN(slice.Pick(m.Values, s.Wells)))
	}
	p.X.Min, p.X.Max = -margin, float64(len(summaries))-(1-margin)
	p.X.Tick.Marker = namedTicks(labels)
	turnLabels(&p.X)

	caption := "Each well in grey, and the mean with its 95% interval, by " + text.List(d.Columns) + "."
	return []Figure{render("replicates", caption, height, p.Draw)}
}

// addCondition draws a condition's mean at x, with its wells' values in a strip to the left.
func addCondition(p *plot.Plot, x float64, s assay.Summary, values []float64) {
	const (
		mostDots = 100 // More would hide each other.
		// The strip starts stripOffset to the left of the mean, and ends clear of its interval.
		stripOffset = 0.25
		stripWidth  = 0.15
	)
	if len(values) == 0 {
		return
	}
	values = slice.Spaced(values, mostDots)
	dots := make(plotter.XYs, len(values))
	for i, value := range values {
		dots[i] = plotter.XY{X: x - stripOffset + stripWidth*float64(i)/float64(len(values)), Y: value}
	}
	nameSeries(p, s.Label+": wells")
	addDots(p, dots, grey, 1.8)

	mean := s.Mean
	if math.IsNaN(mean.Low) {
		mean.Low, mean.High = mean.Value, mean.Value
	}
	nameSeries(p, s.Label+": mean")
	addEstimates(p, []float64{x}, []learn.Estimate{mean}, groupColour(blue, 1))
}

// withoutNaN returns the values that are known.
func withoutNaN(values []float64) []float64 {
	return slice.Keep(values, func(v float64) bool { return !math.IsNaN(v) })
}
