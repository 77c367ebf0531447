package genome

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// CurveEvaluation is a model of whole curves, and the evidence for it.
type CurveEvaluation struct {
	Model *Model
	// Dim is the length of the embedding.
	Dim int
	// Held has one for each validation.
	Held []*HeldCurves
	// Findings has those of each channel, in order of importance.
	Findings [][]*CurveFinding
	Notes    curve.Notes
}

// EvaluateCurves embeds the curves, predicts the embedding from the genome, and decodes it. The autoencoder too
// learns only from the training strains.
func EvaluateCurves(ctx context.Context, s *Study, o Options) (*CurveEvaluation, error) {
	if err := s.checkCurves(o); err != nil {
		return nil, err
	}
	e := &CurveEvaluation{}
	splits := s.splits(o, &e.Notes)
	// The model of all the strains comes first, and then those of each split's rounds.
	trainings := [][]int{s.everyone()}
	for _, folds := range splits {
		trainings = append(trainings, trainingSets(folds.rounds)...)
	}
	l, err := s.newCurveLearner(trainings, o)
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
	whole, remaining := fits[0], fits[1:]
	for _, folds := range splits {
		held, err := s.holdOutCurves(ctx, folds, remaining[:len(folds.rounds)], o.Workers)
		if err != nil {
			return nil, err
		}
		e.Held = append(e.Held, held)
		remaining = remaining[len(folds.rounds):]
	}
	e.Findings, err = s.curveFindings(ctx, whole.net, o)
	if err != nil {
		return nil, err
	}
	e.Dim = l.dim
	e.Model = l.newModel(whole)
	if len(e.Held) == 0 {
		caveat.WarnNotValidated(&e.Notes)
	} else {
		e.addCaveats()
	}
	return e, nil
}

// checkCurves refuses a study of traits, and options that are bad or are for traits alone.
func (s *Study) checkCurves(o Options) error {
	if s.cultures == nil || o.Protocol != CrossValidation || o.comparesModels() || len(o.Genes) > 0 {
		return curve.Errorf(code.ConflictingOptions, "%v takes one %v, and none of %v, %v, %v and %v; leave them out",
			option.Curves, option.Model, option.Protocol, option.LearningCurve, option.PCA, option.Gene)
	}
	return o.Check()
}

// curveLearner learns the curves of any of a study's training sets.
type curveLearner struct {
	study   *Study
	options Options
	trainer autoenc.Trainer
	dim     int
}

// curveFit predicts an embedding from a genome, and decodes that into curves.
type curveFit struct {
	predictor *polygenic.Predictor
	decoder   *autoenc.Model
	// net has every strain's curves, less the offsets that the training strains show.
	net *Curves
}

// newCurveLearner chooses a length of embedding that the smallest of the training sets can support.
func (s *Study) newCurveLearner(trainings [][]int, o Options) (*curveLearner, error) {
	fewest := slices.Min(slice.Map(trainings, func(train []int) int { return len(train) }))
	if fewest < FewestStrains/2 {
		return nil, curve.Errorf(code.TooFewStrains,
			"too few strains are left once the largest lineage is held out; add strains, or give %v",
			option.Validate.Set("random"))
	}
	strainOf := make([]int, s.cultures.X.Rows)
	for strain, rows := range s.cultures.rowsOf {
		for _, row := range rows {
			strainOf[row] = strain
		}
	}
	trainer := autoenc.Trainer{
		Table:   s.cultures.Table,
		Design:  validate.Grouped(validate.Partition{Of: strainOf, Count: len(s.Strains)}),
		Network: learn.Network{Epochs: o.Epochs},
		Seed:    o.Seed,
	}
	if o.Dim > 0 {
		trainer.Dims = []int{o.Dim}
	}
	dims, err := trainer.Dimensions(fewest, defaultDim)
	if err != nil {
		return nil, err
	}
	return &curveLearner{study: s, options: o, trainer: trainer, dim: dims[0]}, nil
}

// fit trains an autoencoder on the wells of some strains, and then learns each dimension of their embedding.
func (l *curveLearner) fit(ctx context.Context, train []int, workers int) (curveFit, error) {
	wells, err := l.study.netWells(train, l.study.all.geneFinder(ctx))
	if err != nil {
		return curveFit{}, err
	}
	network, err := l.trainAutoencoder(ctx, wells, train, workers)
	if err != nil {
		return curveFit{}, err
	}
	net := l.study.cultures.meansOf(wells)
	embedding, err := network.Encode(ctx, net.rows, workers)
	if err != nil {
		return curveFit{}, err
	}
	byDimension := embedding.Transposed()
	targets := make([]polygenic.Target, l.dim)
	for k := range targets {
		targets[k] = polygenic.Target{Values: matrix.Convert[float64](byDimension.Row(k))}.Only(train)
	}
	spec := l.options.spec(l.options.chosenMethod(), workers)
	spec.Linear = true
	predictor, err := polygenic.Fit(ctx, l.study.all.Data, targets, spec)
	return curveFit{predictor: predictor, decoder: network, net: net}, err
}

func (l *curveLearner) trainAutoencoder(
	ctx context.Context, wells *frame.Table, train []int, workers int,
) (*autoenc.Model, error) {
	// A run trains an autoencoder for every fold, so each gets a small budget.
	const (
		// budget is how many time points, counted once for each pass, it may learn from.
		budget     = 3e6
		mostEpochs = 100
	)
	rows := slices.Concat(slice.Pick(l.study.cultures.rowsOf, train)...)
	slices.Sort(rows)
	job := autoenc.Job{Dim: l.dim, Rows: rows}
	trainer := l.trainer
	trainer.Table = wells
	trainer.Workers = workers
	epochs := cmp.Or(trainer.Epochs, min(mostEpochs, trainer.EpochsFor(budget, job)))
	networks, err := trainer.Train(ctx, []autoenc.Job{job}, epochs)
	if err != nil {
		return nil, err
	}
	return networks[0], nil
}

// newModel returns a model whose traits are the dimensions of the embedding.
func (l *curveLearner) newModel(fit curveFit) *Model {
	m := newModel(l.study, fit.predictor, l.options.chosenMethod())
	m.parts.Traits = slices.Repeat([]Trait{{Name: "the curves"}}, l.dim)
	m.parts.Frame = l.study.cultures.Frame
	m.parts.Decoder = fit.decoder
	m.parts.Densities = l.study.Curves.densities()
	return m
}

// decode takes an embedding by dimension and then by strain, and returns a row of curves for each strain.
func decode(ctx context.Context, decoder *autoenc.Model, embedding [][]float64, workers int) (matrix.Matrix, error) {
	byDimension := matrix.Matrix{
		Rows:  len(embedding),
		Width: len(embedding[0]),
		Data:  matrix.Convert[float32](slices.Concat(embedding...)),
	}
	return decoder.Decode(ctx, byDimension.Transposed(), workers)
}
