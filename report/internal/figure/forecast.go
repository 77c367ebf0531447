package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Forecast draws the held-out forecasts against the readings and, if there are several channels, in phase space.
// The axes name the channels.
func Forecast(e *forecast.Evaluation, axes []string) []Figure {
	figures := []Figure{forecastsAgainstReadings(e, axes)}
	if len(e.Channels) > 1 && !e.HasCommunities() { // few communities have both of the first two species
		figures = append(figures, heldPortraits(e, axes))
	}
	return figures
}

func forecastsAgainstReadings(e *forecast.Evaluation, axes []string) Figure {
	const mostDots = 6000 // The panels share these, which bounds the size of the file.
	var plots []*plot.Plot
	for channel, label := range slice.First(axes, mostPanels) {
		points := slice.Spaced(sampleReadings(e.Held, channel), mostDots/min(len(axes), mostPanels))
		plots = append(plots, agreementPlot("", label+", observed", label+", forecast", points))
	}
	return inGrid("predicted_observed", "Held-out readings against their forecasts.", plots).
		withKeys(agreementLegend("one of a sample of the held-out readings")).
		withNote(onlySome(len(plots), len(axes), "channels"))
}

// sampleReadings returns some of a channel's scored readings as x, with their forecasts as y. If not all are drawn,
// each sample starts at a different time, so that the dots cover all the times.
func sampleReadings(held []forecast.Held, channel int) plotter.XYs {
	const aim = 1500 // Many more dots would hide each other. Rounding the stride can give up to twice as many.
	held = slice.Spaced(held, aim)
	var points plotter.XYs
	for i, h := range held {
		t := h.Trajectory(channel)
		stride := max(1, len(t.Time)*len(held)/aim)
		for k := t.Given + i%stride; k < len(t.Time); k += stride {
			if !math.IsNaN(t.Observed[k] + t.Predicted[k]) {
				points = append(points, plotter.XY{X: t.Observed[k], Y: t.Predicted[k]})
			}
		}
	}
	return slice.Spaced(points, 2*aim)
}

// heldPortraits draws the observed and the predicted orbits side by side, on one scale.
func heldPortraits(e *forecast.Evaluation, axes []string) Figure {
	var observed, predicted []orbit
	for _, h := range slice.Spaced(e.Held, mostRuns) {
		first, second := h.Trajectory(0), h.Trajectory(1)
		if floats.HasNaN(slices.Concat(first.Observed, second.Observed, first.Predicted, second.Predicted)) {
			continue
		}
		observed = append(observed, orbit{x: first.Observed, y: second.Observed})
		predicted = append(predicted, orbit{x: first.Predicted, y: second.Predicted})
	}
	plots := []*plot.Plot{
		phasePortrait("Observed", axes, observed, faded(Readings.colour(), 0.6)),
		phasePortrait("Forecast", axes, predicted, faded(Model.colour(), 0.6)),
	}
	shareAxes(plots)
	const caption = "Held-out samples in the plane of the first two channels."
	return newFigure("phase_portraits", caption, 2, portraitHeight, plots...).
		withNote(portraitNote, onlySome(len(observed), len(e.Held), "samples"), onlySome(2, len(axes), "channels"))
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
	p := newPlot("", dimensionLabel, "Share unexplained of the variance between curves")
	p.X.Tick.Marker = wholeTicks
	addEstimates(p, dims, estimates, groupColour(blue, 1))

	marks := intervalLegend("held-out error")
	if fit, verdict := e.EffectiveDimension(); verdict != forecast.DimensionUnknown {
		addDimensionFit(p, fit, dims[0], slices.Max(dims))
		marks.add("fitted decay", dashedMark(grey))
		if fit.Enough > 0 {
			enough := float64(fit.Enough)
			addRing(p, enough, fit.At(enough))
			marks.add("effective dimension E*", ringMark())
		}
	}
	p.Y.Min = 0
	return newFigure("effective_dimension", "The held-out error at each dimension.", 1, height, p).withKeys(marks)
}

// addDimensionFit draws a fit as a dashed line between two dimensions.
func addDimensionFit(p *plot.Plot, fit forecast.DimensionFit, from, to float64) {
	const steps = 60 // These are enough to look smooth.
	x := make([]float64, steps+1)
	for i := range x {
		x[i] = from + (to-from)*float64(i)/steps
	}
	dashed(addLine(p, x, slice.Map(x, fit.At), grey, 1))
}
