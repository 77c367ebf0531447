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

// Trajectories draws a few forecasts with their bands, in a column for each id. The function gives the trajectory
// of the id that has index i. The caption opens with which, a phrase that names the forecasts.
func Trajectories(
	which string, ids, channels []string, t curve.Transform, of func(i, channel int) forecast.Trajectory,
) Figure {
	grid := timeGrid{rowLabels: scaleLabels(channels, t), columnTitles: ids}
	grid.fill = func(p *plot.Plot, channel, i int) {
		addTrajectory(p, of(i, channel))
	}
	caption := fmt.Sprintf(
		"%s: the forecast in orange, with its %.0f%% band, and any readings in black.", which, 100*forecast.BandLevel,
	)
	return grid.render("forecasts", caption)
}

func addTrajectory(p *plot.Plot, t forecast.Trajectory) {
	nameSeries(p, "forecast")
	addBand(p, t.Time, t.Low, t.High, groupColour(orange, 0.2))
	addLine(p, t.Time, t.Predicted, groupColour(orange, 1), 1.4)
	nameSeries(p, "readings")
	addLine(p, t.Time[:len(t.Observed)], t.Observed, ink, 0.7)
}

// Forecast draws the held-out forecasts: against the readings, as a few trajectories and, if there are several
// channels, in phase space.
func Forecast(e *forecast.Evaluation) []Figure {
	figures := []Figure{forecastsAgainstReadings(e), heldTrajectories(e)}
	if len(e.Channels) > 1 {
		figures = append(figures, heldPortraits(e))
	}
	return figures
}

func forecastsAgainstReadings(e *forecast.Evaluation) Figure {
	const (
		caption = "A sample of the held-out readings against their forecasts."
		height  = 250
	)
	var plots []*plot.Plot
	for channel, label := range scaleLabels(e.Channels, e.Transform) {
		plots = append(plots, agreementPlot(label, "Observed", "Predicted", sampleReadings(e.Held, channel)))
	}
	return render("predicted_observed", caption, height, panels(plots, max(3, len(plots))))
}

// sampleReadings returns some readings of a channel as x, with their forecasts as y. Each sample starts at a
// different time, so that the dots cover all the times.
func sampleReadings(held []forecast.Held, channel int) plotter.XYs {
	const aim = 1500 // Many more dots would hide each other. Rounding the stride can give up to twice as many.
	held = slice.Spaced(held, aim)
	var points plotter.XYs
	for i, h := range held {
		t := h.Trajectory(channel)
		stride := max(1, len(t.Time)*len(held)/aim)
		for k := i % len(t.Time); k < len(t.Time); k += stride {
			points = append(points, plotter.XY{X: t.Observed[k], Y: t.Predicted[k]})
		}
	}
	return slice.Spaced(points, 2*aim)
}

// heldTrajectories draws a few samples at even steps through the set, starting half a step in.
func heldTrajectories(e *forecast.Evaluation) Figure {
	skipped := len(e.Held) / (2 * gridColumns)
	few := slice.Spaced(e.Held[skipped:], gridColumns)
	ids := slice.Map(few, func(h forecast.Held) string { return h.Sample.ID })
	trajectory := func(i, channel int) forecast.Trajectory { return few[i].Trajectory(channel) }
	return Trajectories("Held-out samples", ids, e.Channels, e.Transform, trajectory)
}

// heldPortraits draws the observed and the predicted orbits side by side, on one scale.
func heldPortraits(e *forecast.Evaluation) Figure {
	var observed, predicted []orbit
	for _, h := range slice.Spaced(e.Held, mostRuns) {
		first, second := h.Trajectory(0), h.Trajectory(1)
		observed = append(observed, orbit{x: first.Observed, y: second.Observed})
		predicted = append(predicted, orbit{x: first.Predicted, y: second.Predicted})
	}
	plots := []*plot.Plot{
		phasePortrait("Observed", e.Channels, observed, groupColour(blue, 0.6)),
		phasePortrait("Predicted", e.Channels, predicted, groupColour(orange, 0.6)),
	}
	shareAxes(plots)
	caption := fmt.Sprintf(
		"%d held-out samples in the plane of the first two channels, each from its dot.", len(observed),
	)
	return render("phase_portraits", caption, portraitHeight, panels(plots, 2))
}

// EffectiveDimension draws a sweep's held-out errors and, if it was fitted, the fit and E*.
func EffectiveDimension(e *forecast.Evaluation) Figure {
	const height = 270
	var dims []float64
	var estimates []learn.Estimate
	for _, s := range e.Overall() {
		dims = append(dims, float64(s.Dim))
		estimates = append(estimates, unexplained(s.Between))
	}
	p := newPlot("", "Dimension", "Share unexplained of the variance between curves")
	p.X.Tick.Marker = wholeTicks
	p.Y.Label.TextStyle.Font = sans(smallText)
	addEstimates(p, dims, estimates, groupColour(blue, 1))

	caption := "The held-out error at each dimension, with 95% intervals."
	if fit, verdict := e.EffectiveDimension(); verdict != forecast.DimensionUnknown {
		addDimensionFit(p, fit, dims[0], slices.Max(dims))
		caption += " The dashed line is the fit."
		if fit.Enough > 0 {
			enough := float64(fit.Enough)
			addRing(p, enough, fit.At(enough))
			caption += " The ring marks E*."
		}
	}
	p.Y.Min = 0
	return render("effective_dimension", caption, height, p.Draw)
}

// addDimensionFit draws a fit as a dashed line between two dimensions.
func addDimensionFit(p *plot.Plot, fit forecast.DimensionFit, from, to float64) {
	const steps = 60 // These are enough to look smooth.
	x := make([]float64, steps+1)
	for i := range x {
		x[i] = from + (to-from)*float64(i)/steps
	}
	line := addLine(p, x, slice.Map(x, fit.At), grey, 1)
	line.Dashes = []vg.Length{4, 3}
}
