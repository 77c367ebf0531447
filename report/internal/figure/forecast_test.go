package figure_test

import (
	"context"
	"math"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func trajectoryFigure(t forecast.Trajectory) figure.Figure {
	of := func(int, int) forecast.Trajectory { return t }
	return figure.Trajectories("One condition", []string{userText}, []string{"OD"}, curve.Log, of)
}

func TestTrajectories(t *testing.T) {
	trajectory := forecast.Trajectory{
		Time:      []float64{0, 1, 3},
		Predicted: []float64{1, 2, 5},
		Low:       []float64{0, 1, 3},
		High:      []float64{2, 4, 8},
	}
	d := drawOne(t, func() figure.Figure { return trajectoryFigure(trajectory) }, "forecasts")
	d.wantTexts(userText, "ln(OD)", "Time (h)")
	d.wantCaption("One condition: the forecast in orange")
	d.data(1, "forecast", "line").wantXY(trajectory.Time, trajectory.Predicted)
	d.data(1, "forecast", "band low").want("y", trajectory.Low...)
	d.data(1, "forecast", "band high").want("y", trajectory.High...)
	d.wantCount(d.lines(ink), 0)
	d.wantPlaced(d.lines(orange), trajectory.Time, trajectory.Predicted)
}

func TestForecast(t *testing.T) {
	options := forecast.Options{From: []string{"dose"}, Network: tinyNetwork, Workers: 1}
	e := must(forecast.Evaluate(context.Background(), dosedCultures(), options))
	all := drawAll(t, func() []figure.Figure { return figure.Forecast(e) },
		"predicted_observed", "forecasts", "phase_portraits")

	// Each sample starts a reading later than the one before.
	agreement := all[0]
	agreement.wantTexts("OD", userText, "Observed", "Predicted")
	var observed, predicted []float64
	for i, h := range e.Held {
		observed = append(observed, h.Trajectory(0).Observed[i:]...)
		predicted = append(predicted, h.Trajectory(0).Predicted[i:]...)
	}
	agreement.data(1, "", "point").wantXY(observed, predicted)
	agreement.wantPlaced(agreement.dots(blue)[:len(observed)], observed, predicted)
	diagonal := agreement.data(1, "", "line")
	diagonal.want("y", diagonal.numbers("x")...)

	// The fifth panel starts the second channel's row.
	trajectories, first := all[1], e.Held[1]
	trajectories.wantTexts(first.Sample.ID)
	trajectories.data(5, "readings", "line").want("y", first.Trajectory(1).Observed...)
	trajectories.data(5, "forecast", "line").want("y", first.Trajectory(1).Predicted...)

	portraits := all[2]
	portraits.wantCaption("12 held-out samples")
	portraits.wantCount(portraits.lines(orange), 12)
	portraits.wantPlaced(portraits.lines(blue)[1:2], first.Trajectory(0).Observed, first.Trajectory(1).Observed)
}

// sweepOfErrors returns a sweep from a dimension of 1 upwards.
func sweepOfErrors(errors ...float64) *forecast.Evaluation {
	e := &forecast.Evaluation{Channels: []string{"OD"}}
	for i, unexplained := range errors {
		e.Scores = append(e.Scores, forecast.Score{Dim: i + 1, Between: about(1 - unexplained)})
	}
	return e
}

func TestEffectiveDimension(t *testing.T) {
	// The excess over the floor first falls below 0.01 at a dimension of 5.
	var dims, errors []float64
	for dim := 1.0; dim <= 6; dim++ {
		dims = append(dims, dim)
		errors = append(errors, 0.1+math.Exp(-dim))
	}
	build := func() figure.Figure { return figure.EffectiveDimension(sweepOfErrors(errors...)) }
	d := drawOne(t, build, "effective_dimension")
	d.wantCaption("The dashed line is the fit. The ring marks E*.")
	d.data(1, "", "point").wantXY(dims, errors)
	d.data(1, "", "ring").want("x", 5)
	d.wantPlaced(d.dots(blue), dims, errors)
	d.wantCount(d.lines(grey), 1)

	tooShort := read(t, figure.EffectiveDimension(sweepOfErrors(errors[:2]...)))
	tooShort.wantCount(tooShort.lines(grey), 0)
	tooShort.wantCount(tooShort.rings(red), 0)
}

func TestSparseForecasts(t *testing.T) {
	single := func(values ...float64) []figure.Figure {
		times := hourly(values...).Time
		trajectory := forecast.Trajectory{Time: times, Observed: values, Predicted: values, Low: values, High: values}
		return list(trajectoryFigure(trajectory), figure.EffectiveDimension(sweepOfErrors(values...)))
	}
	sparseCases{
		"not validated": func() []figure.Figure {
			return figure.Forecast(&forecast.Evaluation{Channels: []string{"prey", "predator"}})
		},
		"no values": func() []figure.Figure { return single() },
		"one value": func() []figure.Figure { return single(0.5) },
		"NaN":       func() []figure.Figure { return single(0.5, nan, 0.2, 0.1) },
	}.check(t)
}
