package genome

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// HeldCurves are the curves that were predicted for each strain when it was held out.
type HeldCurves struct {
	Validation Validation
	*Curves
	// Fold counts from 1.
	Fold []int
	// Scores has one for each channel.
	Scores []CurveScore
}

// CurveScore is how well a channel was predicted.
type CurveScore struct {
	// R2 is over all the strains and times, and MeanCurve is the same for the mean curve of the training strains.
	R2, MeanCurve learn.Estimate
	// Gain is the share of the mean curve's squared error that the model removes, and LineageGain the share that
	// the mean curve of the strain's lineage does.
	Gain, LineageGain learn.Estimate
}

// CurveEvaluation is a model of whole curves, and the evidence for it.
type CurveEvaluation struct {
	Model *Model
	// Dim is the length of the embedding.
	Dim int
	// Held has one for each validation.
	Held  []*HeldCurves
	Notes curve.Notes
}

// curveBudget is how many time points, counted once for each pass, an autoencoder may learn from.
const curveBudget = 3e6

// EvaluateCurves embeds the curves, predicts the embedding from the genome, and decodes it. The autoencoder too
// learns only from the training strains.
func EvaluateCurves(ctx context.Context, s *Study, o Options) (*CurveEvaluation, error) {
	if s.cultures == nil || o.Protocol != CrossValidation || o.LearningCurve || len(o.Methods) > 1 || len(o.Components)+len(o.Genes) > 0 {
		return nil, errors.New("--curves takes one --model, and none of --protocol, --learning-curve, --pca and --gene; leave them out")
	}
	if err := o.Check(); err != nil {
		return nil, err
	}
	e, everyone := &CurveEvaluation{}, slice.Indices(len(s.Strains))
	splits, trainings := s.splits(o, &e.Notes), [][]int{everyone}
	for _, split := range splits {
		trainings = append(trainings, slice.Map(split.rounds, func(r round) []int { return r.Train })...)
	}
	l, err := s.newCurveLearner(len(slices.MinFunc(trainings, func(a, b []int) int { return len(a) - len(b) })), o)
	if err != nil {
		return nil, err
	}
	advance := o.Progress.Stage("training", len(trainings))
	fits, err := parallel.Each(ctx, o.Workers, trainings, func(train []int, workers int) (curveFit, error) {
		defer advance(1)
		return l.fit(ctx, train, workers)
	})
	if err != nil {
		return nil, err
	}
	next := fits[1:]
	for _, split := range splits {
		held, err := s.holdCurves(ctx, split, next, o.Workers)
		if err != nil {
			return nil, err
		}
		e.Held, next = append(e.Held, held), next[len(split.rounds):]
	}
	e.Dim, e.Model = l.dim, newModel(s, fits[0].Predictor, o.methods()[0])
	e.Model.parts.Traits, e.Model.parts.Frame, e.Model.parts.Decoder = slices.Repeat([]Trait{{Name: "the curves"}}, l.dim), s.cultures.Frame, fits[0].decoder
	e.judge()
	return e, nil
}

type curveLearner struct {
	*Study
	Options
	trainer autoenc.Trainer
	dim     int
}

type curveFit struct {
	*polygenic.Predictor
	decoder *autoenc.Model
}

// newCurveLearner takes the size of the smallest training set.
func (s *Study) newCurveLearner(fewest int, o Options) (*curveLearner, error) {
	if fewest < FewestStrains/2 {
		return nil, errors.New("too few strains are left once the largest lineage is held out; add strains, or give --validate random")
	}
	strainOf := make([]int, s.cultures.X.Rows)
	for strain, rows := range s.cultures.of {
		for _, row := range rows {
			strainOf[row] = strain
		}
	}
	t := autoenc.Trainer{Table: s.cultures.Table, Design: validate.Grouped(validate.Partition{Of: strainOf, Count: len(s.Strains)}), Network: learn.Network{Epochs: o.Epochs}, Seed: o.Seed}
	if o.Dim > 0 {
		t.Dims = []int{o.Dim}
	}
	dims, err := t.Dimensions(fewest, 8)
	if err != nil {
		return nil, err
	}
	return &curveLearner{s, o, t, dims[0]}, nil
}

func (l *curveLearner) fit(ctx context.Context, train []int, workers int) (curveFit, error) {
	const mostEpochs = 100
	t, job := l.trainer, autoenc.Job{Dim: l.dim, Rows: slices.Sorted(slices.Values(slices.Concat(slice.Pick(l.cultures.of, train)...)))}
	t.Workers = workers
	networks, err := t.Train(ctx, []autoenc.Job{job}, cmp.Or(t.Epochs, min(mostEpochs, t.EpochsFor(curveBudget, job))))
	if err != nil {
		return curveFit{}, err
	}
	codes, err := networks[0].Encode(ctx, l.Curves.rows, workers)
	if err != nil {
		return curveFit{}, err
	}
	spec, byDimension := l.spec(l.methods()[0], workers), codes.Transposed()
	spec.Linear = true
	p, err := polygenic.Fit(ctx, l.all.Data, slice.Map(slice.Indices(l.dim), func(k int) polygenic.Target {
		return polygenic.Target{Values: matrix.Convert[float64](byDimension.Row(k))}.Only(train)
	}), spec)
	return curveFit{p, networks[0]}, err
}

// decode takes codes by dimension.
func decode(ctx context.Context, decoder *autoenc.Model, codes [][]float64, workers int) (matrix.Matrix, error) {
	byDimension := matrix.Matrix{Rows: len(codes), Width: len(codes[0]), Data: matrix.Convert[float32](slices.Concat(codes...))}
	return decoder.Decode(ctx, byDimension.Transposed(), workers)
}

func (s *Study) holdCurves(ctx context.Context, split split, fits []curveFit, workers int) (*HeldCurves, error) {
	observed := s.Curves.rows
	blank := func() *Curves { return &Curves{s.Curves.frame, matrix.New(observed.Rows, observed.Width)} }
	held, mean, kin := &HeldCurves{Validation: split.Validation, Curves: blank(), Fold: make([]int, observed.Rows)}, blank(), blank()
	for k, r := range split.rounds {
		predicted, err := decode(ctx, fits[k].decoder, fits[k].Predict(s.all.Genomes, r.Test), workers)
		if err != nil {
			return nil, err
		}
		relatives := make([][]int, s.lineages.Count)
		for _, i := range r.Train {
			relatives[s.lineages.Of[i]] = append(relatives[s.lineages.Of[i]], i)
		}
		overall, byLineage := observed.Means([][]int{r.Train}), observed.Means(relatives)
		for i, strain := range r.Test {
			held.Fold[strain] = r.number
			copy(held.rows.Row(strain), predicted.Row(i))
			copy(mean.rows.Row(strain), overall.Data)
			if copy(kin.rows.Row(strain), overall.Data); len(relatives[s.lineages.Of[strain]]) > 0 {
				copy(kin.rows.Row(strain), byLineage.Row(s.lineages.Of[strain]))
			}
		}
	}
	for c := range s.Curves.frame.Channels {
		squares := func(of func(strain int) []float64) []float64 {
			return slice.Map(slice.Indices(observed.Rows), func(i int) float64 { return math.Pow(floats.Distance(s.Curves.Series(i, c).Value, of(i), 2), 2) })
		}
		errorsOf := func(guess *Curves) []float64 {
			return squares(func(i int) []float64 { return guess.Series(i, c).Value })
		}
		level := stats.Mean(slice.Map(slice.Indices(observed.Rows), func(i int) float64 { return stats.Mean(s.Curves.Series(i, c).Value) }))
		totals := squares(func(int) []float64 { return slices.Repeat([]float64{level}, s.Curves.frame.Points) })
		own, plain, g := errorsOf(held.Curves), errorsOf(mean), split.groups
		held.Scores = append(held.Scores, CurveScore{g.R2(own, totals), g.R2(plain, totals), g.R2(own, plain), g.R2(errorsOf(kin), plain)})
	}
	return held, nil
}

// judge says where the model does no better than the mean curve.
func (e *CurveEvaluation) judge() {
	if len(e.Held) == 0 {
		e.Notes.Warnf(code.Todo, notValidated)
		return
	}
	var caveats []string
	if len(e.Held) == 1 {
		caveats = append(caveats, noLineages)
	}
	for _, held := range e.Held {
		if poor := slice.Keep(slice.Indices(len(held.Scores)), func(c int) bool { return !(held.Scores[c].Gain.Low > 0) }); len(poor) > 0 {
			caveats = append(caveats, "Nothing shows that the model beats the mean curve "+held.Validation.Question()+", in "+text.List(slice.Pick(held.Channels(), poor))+".")
		}
	}
	e.Model.keep(caveats, &e.Notes)
}
