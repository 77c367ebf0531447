package latent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// ForecastOptions are the options of Forecast. The Transform defaults to Raw, the Encoder is always the
// VAE, and the Budget, by default DefaultForecastBudget, is for one network in all the folds.
// Without Dims, the forecast is the mean of three networks of 10 dimensions.
type ForecastOptions struct {
	// From lists layout columns, FromInitial or FromAll.
	From []string
	Options
}

// DefaultForecastBudget takes about 15 seconds on two cores.
const DefaultForecastBudget = 50e6

// Forecasting is a forecaster, and the evidence for it.
type Forecasting struct {
	Model     *Forecaster
	Channels  []string
	Transform curve.Transform
	Notes     curve.Notes

	// The rest is empty when the Scheme is None. Held is from the longest dimension.
	Split learn.Split
	Held  []HeldForecast
	// Scores has each dimension, rising; within it each channel and then, if there are several, all.
	Scores []ForecastScore
}

// forecast is one under way.
type forecast struct {
	autoenc.Trainer
	predictors []predictor
	features   matrix.Matrix
	// caveats are the notes that the model keeps.
	caveats curve.Notes
}

// Forecast trains a VAE on the curves, and then a perceptron from each sample's conditions to the VAE's
// code. It holds out whole conditions, in as many folds of five as hold a thousand. If that is one, the
// model that was scored is returned; otherwise one that is trained on everything.
func Forecast(ctx context.Context, set *curve.Set, o ForecastOptions) (*Forecasting, error) {
	f, err := newForecast(ctx, set, o)
	if err != nil {
		return nil, err
	}
	var folds []validate.Fold
	if o.Scheme != learn.None {
		folds = f.Design.EnoughFolds(0, 1000, o.Seed)
	}
	jobs, err := listJobs(f.Trainer, folds)
	if err != nil {
		return nil, err
	}
	networks := 1 // a given dimension is a claim about one code
	if len(o.Dims) == 0 {
		networks = 3
	}
	trained, err := f.Forecasters(ctx, f.features, jobs, networks, f.epochs(cmp.Or(o.Budget, DefaultForecastBudget), jobs))
	if err != nil {
		return nil, err
	}
	e := &Forecasting{Channels: f.Table.Set.Channels, Transform: f.Table.Transform}
	for first := 0; len(folds) > 0 && first+len(folds) <= len(jobs); first += len(folds) {
		if e.Held, err = f.holdOut(ctx, folds, trained[first:]); err != nil {
			return nil, err
		}
		e.Split, e.Scores = f.Design.Split, append(e.Scores, f.score(jobs[first].Dim, folds, trained[first:], e.Held)...)
		e.Split.Folds = len(folds)
	}
	if f.noteUnseen(folds); len(folds) > 0 {
		f.noteScore(e.Scores[len(e.Scores)-1])
	} else {
		f.caveats.Warnf(code.Todo, "With --validate none, nothing shows how well the model predicts.")
	}
	e.Model, err = f.newForecaster(ctx, trained[len(jobs)-1], jobs[len(jobs)-1].Rows, e.Held)
	e.Notes = slices.Concat(f.Table.Notes, f.caveats)
	return e, err
}

func newForecast(ctx context.Context, set *curve.Set, o ForecastOptions) (*forecast, error) {
	if o.Encoder, o.Transform = learn.VAE, cmp.Or(o.Transform, new(curve.Raw)); len(o.From) == 0 {
		return nil, errors.New("name what to forecast from with --from")
	}
	if err := o.Check(); err != nil {
		return nil, err
	}
	table, err := frame.Learn(ctx, set, o.Input, "", o.Workers)
	if err != nil {
		return nil, err
	}
	columns, initial, err := resolve(table.Set, o.From)
	if err != nil {
		return nil, err
	}
	f := &forecast{Trainer: autoenc.Trainer{Table: table, Network: o.Network, Seed: o.Seed, Workers: o.Workers, Progress: o.Progress}}
	if f.predictors, f.features, err = featuresOf(table, columns, initial); err != nil {
		return nil, err
	}
	const fewest = 5
	if count := len(autoenc.Alike(f.features, slice.Indices(table.X.Rows))); count < fewest {
		return nil, fmt.Errorf("--from: the samples have %s of %s, and a forecast needs %d; name columns in which they differ", text.Count(count, "combination"), text.List(o.From), fewest)
	}
	if f.Design, err = validate.ChooseForecast(table.Set, validate.Names(columns), initial, o.Validation); err != nil {
		return nil, err
	}
	if f.caveats = f.Design.Notes; initial && table.Subtracts() {
		f.caveats.Warnf(code.Todo, "The first readings had their background subtracted, so those of new conditions must too.")
	}
	table.Notes.Assumef(code.Todo, "The forecast is from %s.", text.List(slice.Map(f.predictors, predictor.describe)))
	return f, nil
}

func (p predictor) describe() string {
	switch {
	case p.Initial:
		return "the first reading of " + p.Name
	case len(p.Levels) > 0:
		return fmt.Sprintf("%s (%d categories)", p.Name, len(p.Levels))
	case p.Offset > 0:
		return p.Name + " (a number, and its logarithm)"
	}
	return p.Name + " (a number)"
}

// epochs shares the budget among one dimension's jobs. A sweep gets that of three dimensions in all.
func (f *forecast) epochs(budget float64, jobs []autoenc.Job) int {
	const overhead, fewest, most = 30, 10, 600 // a curve's perceptron costs about that many points
	dims, work := map[int]bool{}, 0
	for _, job := range jobs {
		dims[job.Dim] = true
		work += len(autoenc.Alike(f.features, job.Rows)) * (f.Table.Points + overhead)
	}
	return cmp.Or(f.Epochs, int(min(most, max(fewest, budget*float64(min(3, len(dims)))/float64(work)))))
}

// noteScore keeps what whoever uses the model must know of its validation.
func (f *forecast) noteScore(s ForecastScore) {
	switch {
	case !(s.Between.Low > 0):
		f.caveats.Warnf(code.Todo, "The forecast does no better than the mean curve, so this is no evidence that these conditions predict the curves.")
	case s.R2.Value < s.Nearest.Value:
		f.caveats.Warnf(code.Todo, "The forecast does worse than copying the nearest training condition. It may need more conditions, more --epochs or a longer --dim.")
	}
	if s.Coverage.High < BandLevel-0.02 {
		f.caveats.Warnf(code.Todo, "The bands are too narrow: they held %.0f%% of the held-out readings, and not %.0f%%.", 100*s.Coverage.Value, 100*BandLevel)
	}
}

// noteUnseen warns of categories that a fold was tested on and never trained on.
func (f *forecast) noteUnseen(folds []validate.Fold) {
	for _, p := range f.predictors {
		values := slice.Map(f.Table.Set.Samples, func(s curve.Sample) string { return s.Meta[p.Name] })
		if slices.ContainsFunc(folds, func(fold validate.Fold) bool {
			return len(curve.Levels(slice.Pick(values, fold.Train))) < len(p.Levels)
		}) {
			f.Table.Notes.Warnf(code.Todo, "Some categories of %q were held out whole. A name says nothing of a curve, so those could not be forecast, and they lower the scores.", p.Name)
		}
	}
}
