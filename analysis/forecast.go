package analysis

import (
	"context"
	"io"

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
	r.Title = forecastTitle(e.Channels, e.Conditions())
	r.reportForecaster(e)
	r.addFile(modelFileName, e.Model.Save)
	if e.Validated() {
		r.reportSplit(e.Split)
		r.summariseForecastScores(e)
		r.summariseDimensions(e)
		r.addTable("predictions.csv", func(out *csvWriter) { writeHeldForecasts(out, e) })
		r.addTable("scores.csv", func(out *csvWriter) { writeForecastScores(out, e) })
	} else {
		r.summariseUntested()
	}
	return r.finish(), nil
}

func (r *run) reportForecaster(e *forecast.Evaluation) {
	networks := text.Count(e.Model.Networks(), "network")
	dimensions := text.Count(e.Model.Dim(), "dimension")
	r.detail("Learnt to forecast %s with %s of %s.", text.List(e.Channels), networks, dimensions)
	r.describe("Curves were forecast by %s, through the decoder of an autoencoder of %s, after %s.",
		networks, dimensions, autoencoderPaper)
	r.describeChoices(e.Notes)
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
	r.Title = forecastTitle(predictions.Channels, predictions.Conditions)
	r.summariseNewForecasts(predictions)
	r.addTable("predictions.csv", func(out *csvWriter) { writeNewForecasts(out, predictions) })
	return nil
}
