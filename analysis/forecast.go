package analysis

import (
	"context"
	"fmt"
	"io"

	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/text"
)

// ForecastOptions are the options of Forecast.
type ForecastOptions struct {
	Execution  Execution
	Reading    Reading
	Background growth.Correction
	Scale      Scale
	Learning   Learning
	// From lists what to forecast from: layout columns, forecast.FromInitial or forecast.FromAll. It must be given.
	From []string
}

// Forecast learns to predict whole curves from their conditions, and scores that on held-out conditions.
// It fills Forecast.
func Forecast(ctx context.Context, in Experiment, o ForecastOptions) (*Result, error) {
	r, err := beginLearning(ctx, in, o.Execution, o.Reading, o.Learning)
	if err != nil {
		return nil, err
	}
	e, err := forecast.Evaluate(ctx, r.curves.forLearning(), forecast.Options{
		From:       o.From,
		Input:      learnerInput(o.Reading, o.Background, o.Scale, o.Learning.Join),
		Network:    o.Learning.Network,
		Validation: o.Learning.Validation,
		Seed:       r.Seed,
		Workers:    r.workers,
		Progress:   r.progress,
	})
	if err != nil {
		return nil, r.failed(err)
	}
	r.lap("forecast")

	r.Forecast = e
	r.Notes.Add(e.Notes...)
	r.reportForecaster(e)
	r.addFile(modelFileName, e.Model.Save)
	if e.Validated() {
		r.reportSplit(e.Split)
		r.summariseForecastScores(e)
		r.summariseDimensions(e)
		r.addTable("predictions.csv", func(out *csvWriter) { writeHeldForecasts(out, e) })
		r.addTable("scores.csv", func(out *csvWriter) { writeForecastScores(out, e) })
	}
	return r.finish(), nil
}

func (r *run) reportForecaster(e *forecast.Evaluation) {
	networks := text.Count(e.Model.Networks(), "network")
	dimensions := text.Count(e.Model.Dim(), "dimension")
	r.summarise("Learnt to forecast %s with %s of %s.", text.List(e.Channels), networks, dimensions)
	r.describe("Curves were forecast by %s, through the decoder of an autoencoder of %s, after %s.",
		networks, dimensions, autoencoderPaper)
	r.describeChoices(e.Notes)
}

// summariseForecastScores gives the saved model's scores for the first channels, and for all of them together.
func (r *run) summariseForecastScores(e *forecast.Evaluation) {
	for _, score := range e.Scores {
		if score.Dim != e.Model.Dim() || score.Channel >= mostSummaryLines {
			continue
		}
		channel := e.ChannelName(score)
		if !score.Defined() {
			r.summarise("Channel %s does not vary, so it has no score.", channel)
			continue
		}
		ceiling := ""
		if score.HasCeiling() {
			ceiling = fmt.Sprintf("; replicates allow %.3f", score.Ceiling.Value)
		}
		r.summarise("Channel %s: R² %.4f (%.4f to %.4f), against %.3f for the mean curve "+
			"and %.4f for the nearest condition%s. The %.0f%% bands hold %.1f%%.",
			channel, score.R2.Value, score.R2.Low, score.R2.High, score.MeanCurve.Value,
			score.Nearest.Value, ceiling, 100*forecast.BandLevel, 100*score.Coverage.Value)
	}
}

// summariseDimensions says what a sweep shows of the effective dimension, if several dimensions were tried.
func (r *run) summariseDimensions(e *forecast.Evaluation) {
	if len(e.Overall()) < 2 {
		return
	}
	switch fit, verdict := e.EffectiveDimension(); verdict {
	case forecast.DimensionUnknown:
		r.summarise("The effective dimension takes four or more values of %v, "+
			"and a forecast that beats the mean curve.", option.Dim)
	case forecast.DimensionAboveSweep:
		r.summarise("The error is still falling at dimension %d, so the effective dimension E* is more than that.",
			e.Model.Dim())
	case forecast.DimensionAtMost:
		r.summarise("The effective dimension E* is at most %d, the shortest that was tried.", fit.Enough)
	case forecast.DimensionFound:
		r.summarise("The effective dimension E* is %d: more would explain under %g%% more of the variance "+
			"between curves, and leave %.1f%% unexplained.", fit.Enough, 100*forecast.EnoughWithin, 100*fit.Floor)
	}
}

// forecastNew applies a saved forecaster to a table of conditions, and fills NewForecasts.
func (r *run) forecastNew(ctx context.Context, model *forecast.Model, conditions Source) error {
	predict := func(name string, table io.Reader) (*forecast.Predictions, error) {
		return model.Predict(ctx, name, table, r.workers)
	}
	predictions, hash, err := parse(ctx, conditions, predict)
	if err != nil {
		return err
	}
	count := text.Count(len(predictions.IDs), "condition")
	r.addInput(conditions, "conditions", hash, count)
	r.NewForecasts = predictions
	r.Notes.Add(predictions.Notes...)
	r.summarise("Forecast %s for %s.", text.List(predictions.Channels), count)
	r.addTable("predictions.csv", func(out *csvWriter) { writeNewForecasts(out, predictions) })
	return nil
}
