package cli

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report"
)

func (a *app) forecastCommand() *cobra.Command {
	var f analysisFlags
	var from []string
	command := &cobra.Command{
		Use:   "forecast FILE... --from COL,...",
		Short: "Predict whole curves from starting values, parameters or experimental conditions",
		Long: "Trains a variational autoencoder on the curves, and a network from the conditions to its code, holding out whole conditions. " +
			"Writes predictions.csv, scores.csv, model.auxo and a report. auxo predict then draws the curves of new conditions.",
		Example: `  auxo forecast plate.xlsx --layout layout.csv --from strain,dose -o results
  auxo forecast sim/curves.csv --from initial --dim 3
  auxo forecast sim/curves.csv --layout sim/layout.csv --from all --dim 1,2,3,4,6,8`,
	}
	flags := a.analysis(command, "forecast", learnerInterval, &f, func(ctx context.Context, r *run) error { return r.forecastCurves(ctx, &f, from) })
	flags.StringSliceVar(&from, "from", nil, "forecast from the layout columns `COL,...`, from all of them, or from the initial readings (required)")
	_ = command.MarkFlagRequired("from") // it fails only for an unknown flag
	f.scale.add(flags, "raw")
	f.learner.add(command, "length of the code; four or more give the effective dimension, and the longest is kept (default the mean of three networks of 10)")
	return command
}

// forecastRecord is the model, for run.json.
type forecastRecord struct {
	Dim    int          `json:"dim"`
	Tuned  bool         `json:"decoder_tuned"`
	Enough int          `json:"effective_dimension,omitempty"`
	Split  *learn.Split `json:"split,omitempty"`
}

func (r *run) forecastCurves(ctx context.Context, f *analysisFlags, from []string) error {
	progress := r.newProgress()
	defer progress.clear()
	e, err := forecast.Evaluate(ctx, r.learnable(), forecast.Options{
		From: from, Input: f.learnerInput(), Network: f.learner.Network, Validation: f.learner.Validation, Seed: r.seed, Workers: r.workers, Progress: progress.stage,
	})
	if err != nil {
		return r.failed(err)
	}
	r.lap("forecast")
	r.notes.Add(e.Notes...)
	r.record.Forecast = &forecastRecord{Dim: e.Model.Dim(), Tuned: e.Model.Tuned()}
	r.add(modelName, e.Model.Save)
	r.summarise("Learnt to forecast %s with %s of %s.", text.List(e.Channels), text.Count(e.Model.Networks(), "network"), text.Count(e.Model.Dim(), "dimension"))
	r.describe("Curves were forecast by %s, through the decoder of an autoencoder of %s, after %s.", text.Count(e.Model.Networks(), "network"), text.Count(e.Model.Dim(), "dimension"), autoencoderPaper)
	if r.describeChoices(e.Notes); !e.Validated() {
		return nil
	}
	r.record.Forecast.Split = &e.Split
	r.summariseSplit(e.Split)
	r.summariseForecast(e)
	r.add("predictions.csv", func(w io.Writer) error { return writeHeldForecasts(w, e) })
	r.add("scores.csv", func(w io.Writer) error { return writeForecastScores(w, e) })
	figures := figure.Forecast(e)
	if len(e.Overall()) > 1 {
		figures = append(figures, figure.EffectiveDimension(e))
		r.summariseDimensions(e)
	}
	r.addGallery(report.Gallery{Title: "Forecast", Tables: []report.Table{forecastTable(e)}, Figures: figures})
	return nil
}

func channelOf(e *forecast.Evaluation, s forecast.Score) string {
	if s.Channel == forecast.AllChannels {
		return "all"
	}
	return e.Channels[s.Channel]
}

func (r *run) summariseForecast(e *forecast.Evaluation) {
	const mostLines = 6
	for _, s := range e.Scores {
		if s.Dim != e.Model.Dim() || s.Channel >= mostLines {
			continue
		}
		if !s.Defined() {
			r.summarise("Channel %s does not vary, so it has no score.", channelOf(e, s))
			continue
		}
		ceiling := ""
		if s.HasCeiling() {
			ceiling = fmt.Sprintf("; replicates allow %.3f", s.Ceiling.Value)
		}
		r.summarise("Channel %s: R² %.4f (%.4f to %.4f), against %.3f for the mean curve and %.4f for the nearest condition%s. The %.0f%% bands hold %.1f%%.",
			channelOf(e, s), s.R2.Value, s.R2.Low, s.R2.High, s.MeanCurve.Value, s.Nearest.Value, ceiling, 100*forecast.BandLevel, 100*s.Coverage.Value)
	}
}

func (r *run) summariseDimensions(e *forecast.Evaluation) {
	switch fit, verdict := e.EffectiveDimension(); verdict {
	case forecast.DimensionUnknown:
		r.summarise("The effective dimension takes four or more values of --dim, and a forecast that beats the mean curve.")
	case forecast.DimensionAboveSweep:
		r.summarise("The error is still falling at dimension %d, so the effective dimension E* is more than that.", e.Model.Dim())
	case forecast.DimensionAtMost:
		r.summarise("The effective dimension E* is at most %d, the shortest that was tried.", fit.Enough)
	default:
		r.record.Forecast.Enough = fit.Enough
		r.summarise("The effective dimension E* is %d: more would explain under %g%% more of the variance between curves, and leave %.1f%% unexplained.", fit.Enough, 100*forecast.EnoughWithin, 100*fit.Floor)
	}
}

func forecastTable(e *forecast.Evaluation) report.Table {
	return report.Table{
		Header: []string{"Channel", "Dimension", "R²", "Mean curve", "Nearest condition", "Replicate ceiling", "Readings in the band"}, Names: 1,
		Rows: slice.Map(e.Scores, func(s forecast.Score) []string {
			return append([]string{channelOf(e, s), strconv.Itoa(s.Dim)}, slice.Map([]learn.Estimate{s.R2, s.MeanCurve, s.Nearest, s.Ceiling, s.Coverage}, report.Estimate)...)
		}),
		Note: "All are for " + e.Split.Question + ", with 95% intervals. R² is over all time points. The ceiling is what a perfect forecast would score, given the scatter between replicates.",
	}
}

// forecastNew draws the curves for a table of conditions.
func (a *app) forecastNew(ctx context.Context, m *forecast.Model, model source, dir string, paths []string) error {
	if len(paths) > 1 {
		return fmt.Errorf("%s is a forecaster, which takes one table of conditions; join the tables", model.Path)
	}
	r, err := a.newRun(dir, titleOf(paths))
	if err != nil {
		return err
	}
	p, hash, err := readFile(ctx, paths[0], func(file io.Reader) (*forecast.Predictions, error) { return m.Predict(ctx, paths[0], file, a.workers) })
	if err != nil {
		return err
	}
	r.sources = []source{{paths[0], "conditions", hash, text.Count(len(p.IDs), "condition")}, model}
	r.notes.Add(p.Notes...)
	r.summarise("Forecast %s for %s.", text.List(p.Channels), text.Count(len(p.IDs), "condition"))
	r.add("predictions.csv", func(w io.Writer) error { return writeForecasts(w, p) })
	few := slice.Spaced(slice.Indices(len(p.IDs)), 4)
	r.addGallery(report.Gallery{Title: "Forecast", Figures: []figure.Figure{
		figure.Trajectories("Some of the conditions", slice.Pick(p.IDs, few), p.Channels, p.Transform, func(i, c int) forecast.Trajectory { return p.Trajectory(few[i], c) }),
	}})
	return r.finish(ctx)
}
