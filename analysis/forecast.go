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
	// Model is a mechanistic model for the forecast to draw on, and Conditions names the channel of each of its own.
	Model      ModelChoice
	Conditions map[string]string
	// Metabolites and Species name channels of communities. By default their kind is told from their readings.
	Metabolites []string
	Species     []string
}

// Forecast learns to predict whole curves from their conditions, and scores that on held-out conditions.
// It fills Forecast.
func Forecast(ctx context.Context, in Experiment, o ForecastOptions) (*Result, error) {
	file, inputs, err := readModelText(ctx, o.Model.File)
	if err != nil {
		return nil, err
	}
	r, err := beginLearning(ctx, in, o.Execution, o.Reading, o.Learning)
	if err != nil {
		return nil, err
	}
	r.Inputs = append(r.Inputs, inputs...)
	e, err := forecast.Evaluate(ctx, r.curves.forLearning(), forecast.Options{
		From:        o.From,
		Model:       o.Model.Name,
		File:        file,
		Conditions:  o.Conditions,
		Metabolites: o.Metabolites,
		Species:     o.Species,
		Input:       learnerInput(o.Reading, o.Background, o.Scale, o.Learning.Join),
		Network:     o.Learning.Network,
		Validation:  o.Learning.Validation,
		Seed:        r.Seed,
		Workers:     r.workers,
		Progress:    r.progress,
	})
	if err != nil {
		return nil, r.failed(err)
	}
	r.lap("forecast")

	r.Title = forecastTitle(e.Channels, e.Conditions())
	r.reportForecaster(e)
	r.addForecast(e)
	r.summariseBlend(e)
	r.addModelText(e.Model.File())
	return r.finish(), nil
}

// addForecast adds a trained forecaster, and any scores of it.
func (r *run) addForecast(e *forecast.Evaluation) {
	r.Forecast = e
	r.Notes.Add(e.Notes...)
	r.addFile(modelFileName, e.Model.Save)
	if !e.Validated() {
		r.summariseUntested()
		return
	}
	r.reportSplit(e.Split)
	r.summariseForecastScores(e)
	r.summariseDimensions(e)
	r.addTable("predictions.csv", func(out *csvWriter) { writeHeldForecasts(out, e) })
	r.addTable("scores.csv", func(out *csvWriter) { writeForecastScores(out, e) })
}

func (r *run) reportForecaster(e *forecast.Evaluation) {
	networks := text.Count(e.Model.Networks(), "network")
	dimensions := text.Count(e.Model.Dim(), "dimension")
	r.detail("Learnt to forecast %s with %s of %s.", text.List(e.Channels), networks, dimensions)
	r.describe("Curves were forecast by %s, through the decoder of an autoencoder of %s, after %s.",
		networks, dimensions, autoencoderPaper)
	if e.Model.IsBlend() {
		joint := text.If(e.Model.JointName() != "", "one "+e.Model.JointName()+" model of all the samples, ")
		r.describe("That forecast was blended with those of %sridge regression and a Gaussian process, "+
			"with weights chosen by cross-validation within the training samples.", joint)
	}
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
