package figure

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Trajectories draws a few forecasts, which have the ids, with their bands. The caption opens with which.
func Trajectories(which string, ids, channels []string, t curve.Transform, of func(i, channel int) forecast.Trajectory) Figure {
	caption := fmt.Sprintf("%s: the forecast in orange, with its %.0f%% band, and any readings in black.", which, 100*forecast.BandLevel)
	return grid("forecasts", caption, scaleLabels(channels, t), ids, func(p *plot.Plot, channel, i int) {
		t := of(i, channel)
		nameNext(p, "forecast")
		addBand(p, t.Time, t.Low, t.High, groupColour(5, 0.2))
		addSegments(p, t.Time, t.Predicted, groupColour(5, 1), 1.4)
		nameNext(p, "readings")
		addSegments(p, t.Time[:len(t.Observed)], t.Observed, ink, 0.7)
	})
}

// agreement draws dots about the line on which x equals y.
func agreement(title, x, y string, dots plotter.XYs) *plot.Plot {
	p := newPlot(title, x, y)
	addDots(p, dots, groupColour(0, 0.35), 1.1)
	ends := []float64{min(p.X.Min, p.Y.Min), max(p.X.Max, p.Y.Max)}
	addSegments(p, ends, ends, ink, 0.6)
	return p
}

// Forecast draws the held-out forecasts: against the readings, as a few trajectories, and in phase space.
func Forecast(e *forecast.Evaluation) []Figure {
	const mostDots, shown = 1500, 4
	var plots []*plot.Plot
	for c, label := range scaleLabels(e.Channels, e.Transform) {
		var dots plotter.XYs
		for i, h := range slice.Spaced(e.Held, mostDots) {
			t := h.Trajectory(c)
			for k := i % len(t.Time); k < len(t.Time); k += max(1, len(t.Time)*min(len(e.Held), mostDots)/mostDots) {
				dots = append(dots, plotter.XY{X: t.Observed[k], Y: t.Predicted[k]})
			}
		}
		plots = append(plots, agreement(label, "Observed", "Predicted", slice.Spaced(dots, 2*mostDots)))
	}
	few := slice.Spaced(e.Held[len(e.Held)/(2*shown):], shown)
	figures := []Figure{
		render("predicted_observed", "A sample of the held-out readings against their forecasts.", 250, panels(plots, max(3, len(plots)))),
		Trajectories("Held-out samples", slice.Map(few, func(h forecast.Held) string { return h.Sample.ID }), e.Channels, e.Transform,
			func(i, c int) forecast.Trajectory { return few[i].Trajectory(c) }),
	}
	if len(e.Channels) < 2 {
		return figures
	}
	orbits := slice.Spaced(e.Held, mostOrbits)
	both := []*plot.Plot{
		phasePortrait("Observed", e.Channels, len(orbits), groupColour(0, 0.6), func(i, c int) []float64 { return orbits[i].Trajectory(c).Observed }),
		phasePortrait("Predicted", e.Channels, len(orbits), groupColour(5, 0.6), func(i, c int) []float64 { return orbits[i].Trajectory(c).Predicted }),
	}
	shareAxes(both)
	return append(figures, render("phase_portraits", fmt.Sprintf("%d held-out samples in the plane of the first two channels, each from its dot.", len(orbits)), 330, panels(both, 2)))
}

// EffectiveDimension draws a sweep's held-out errors and, if it was fitted, the fit and E*.
func EffectiveDimension(e *forecast.Evaluation) Figure {
	scores := e.Overall()
	p := newPlot("", "Dimension", "Share unexplained of the variance between curves")
	p.X.Tick.Marker, p.Y.Label.TextStyle.Font = roundTicks{least: 1}, sans(9)
	dims := slice.Map(scores, func(s forecast.Score) float64 { return float64(s.Dim) })
	addEstimates(p, dims, slice.Map(scores, func(s forecast.Score) learn.Estimate { return errorOf(s.Between) }), groupColour(0, 1))
	caption := "The held-out error at each dimension, with 95% intervals."
	if fit, verdict := e.EffectiveDimension(); verdict != forecast.DimensionUnknown {
		at := slice.Map(slice.Indices(61), func(i int) float64 { return dims[0] + (slices.Max(dims)-dims[0])*float64(i)/60 })
		addSegments(p, at, slice.Map(at, fit.At), grey, 1).Dashes = []vg.Length{4, 3}
		if caption += " The dashed line is the fit."; fit.Enough > 0 {
			addMark(p, float64(fit.Enough), fit.At(float64(fit.Enough)))
			caption += " The ring marks E*."
		}
	}
	p.Y.Min = 0
	return render("effective_dimension", caption, 270, p.Draw)
}
