package figure_test

import (
	"context"
	"math"
	"testing"

	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func TestForecast(t *testing.T) {
	options := forecast.Options{From: []string{"dose"}, Network: tinyNetwork, Workers: 1}
	e := must(forecast.Evaluate(context.Background(), dosedCultures(), options))
	all := drawAll(t, func() []figure.Figure { return figure.Forecast(e, e.Channels) },
		"predicted_observed", "phase_portraits")

	agreement := all[0]
	agreement.wantTexts("OD, observed", userText+", forecast", "perfect agreement")
	var observed, predicted []float64
	for _, h := range e.Held {
		observed = append(observed, h.Trajectory(0).Observed...)
		predicted = append(predicted, h.Trajectory(0).Predicted...)
	}
	agreement.data(1, "", "point").wantXY(observed, predicted)
	agreement.wantPlaced(agreement.dots(blue)[:len(observed)], observed, predicted)
	diagonal := agreement.data(1, "", "line")
	diagonal.want("y", diagonal.numbers("x")...)

	first := e.Held[1]
	portraits := all[1]
	portraits.wantTexts("Observed", "Forecast")
	portraits.wantCount(portraits.lines(orange), 12)
	portraits.wantPlaced(portraits.lines(ink)[1:2], first.Trajectory(0).Observed, first.Trajectory(1).Observed)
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
	d.wantTexts("fitted decay", "effective dimension E*")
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
		return list(figure.EffectiveDimension(sweepOfErrors(values...)))
	}
	sparseCases{
		"not validated": func() []figure.Figure {
			channels := []string{"prey", "predator"}
			return figure.Forecast(&forecast.Evaluation{Channels: channels}, channels)
		},
		"no values": func() []figure.Figure { return single() },
		"one value": func() []figure.Figure { return single(0.5) },
		"NaN":       func() []figure.Figure { return single(0.5, nan, 0.2, 0.1) },
	}.check(t)
}
