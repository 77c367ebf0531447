package infer

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

const (
	// Each curve is cut into stretches, which the folds hide in turn. A single reading would be too easy to predict
	// from its neighbours, whose errors are much the same.
	stretches       = 15
	comparisonFolds = 5
	// maxCompared is the most samples on which models are scored, unless they are fitted together.
	maxCompared = 100
	// mostExcess is by how much a simpler model may err more and be chosen. Few samples can fail to rule out a far worse.
	mostExcess = 0.2
	// fewestAsGroups is the fewest samples whose scatter gives an interval. With fewer, their folds give it.
	fewestAsGroups = 5
)

// Contender is one of some models that were compared.
type Contender struct {
	Name string
	// Parameters is the number of values that were fitted, besides scales and backgrounds.
	Parameters int
	// Error is the root mean square error of readings that were hidden from the fit, as a share of the highest.
	Error learn.Estimate
	// Excess is by how much its mean square error exceeds the least of any model, as a share of that.
	Excess learn.Estimate
	// Chosen marks the one with the fewest parameters among those that are neither ClearlyWorse nor much worse.
	Chosen bool
}

// ClearlyWorse reports whether the whole interval of the Excess lies above zero.
func (c Contender) ClearlyWorse() bool { return c.Excess.Low > 0 }

// Percent returns the Error as a percentage.
func (c Contender) Percent() learn.Estimate {
	return learn.Estimate{Value: 100 * c.Error.Value, Low: 100 * c.Error.Low, High: 100 * c.Error.High}
}

// Compare fits several models to one set, and scores each on readings that were hidden from it. It returns the
// result of the chosen one, with all the Contenders. The options should differ in their models alone.
func Compare(ctx context.Context, set *curve.Set, contenders []Options) (*Result, error) {
	studies, err := newComparableStudies(ctx, set, contenders)
	if err != nil {
		return nil, err
	}
	fittings := make([]*fitting, len(studies))
	squares := make([][]float64, len(studies))
	rows := slice.Spaced(slice.Indices(studies[0].table.X.Rows), maxCompared)
	for i, s := range studies {
		o := contenders[i]
		if err := s.train(ctx, o); err != nil {
			return nil, err
		}
		if fittings[i], err = s.model.fitSamples(ctx, s.bank, s.table, o.Workers, o.Progress); err != nil {
			return nil, err
		}
		s.bank = bank{} // it is large, and no longer needed
		if squares[i], err = fittings[i].hiddenErrors(ctx, rows); err != nil {
			return nil, err
		}
	}

	scores := scoreContenders(fittings, squares)
	chosen := slices.IndexFunc(scores, func(c Contender) bool { return c.Chosen })
	result := fittings[chosen].result()
	result.Recovery = studies[chosen].recovery
	result.Contenders = scores
	return result, nil
}

// newComparableStudies returns a study for each model, if they all take the same readings.
func newComparableStudies(ctx context.Context, set *curve.Set, contenders []Options) ([]*study, error) {
	if len(contenders) < 2 {
		return nil, curve.Errorf(code.MissingOption, "a comparison takes two models or more; repeat %v", option.Model)
	}
	channelsOf := func(s *study) []string { return slices.Sorted(slices.Values(s.table.Set.Channels)) }
	var studies []*study
	for _, o := range contenders {
		s, err := newStudy(ctx, set, o)
		if err != nil {
			return nil, err
		}
		isNamesake := func(other *study) bool { return other.model.Name() == s.model.Name() }
		switch {
		case slices.ContainsFunc(studies, isNamesake):
			return nil, curve.Errorf(code.ConflictingOptions,
				"two of the models are called %s; give each a name of its own in its file", s.model.Name())
		case len(studies) > 0 && !slices.Equal(channelsOf(s), channelsOf(studies[0])):
			return nil, curve.Errorf(code.ConflictingOptions,
				"models are compared on the same readings, and %s takes %s where %s takes %s; choose channels with %v",
				s.model.Name(), text.List(channelsOf(s)), studies[0].model.Name(), text.List(channelsOf(studies[0])),
				option.Channel.Among(set.Channels...))
		case s.table.Points < comparisonFolds:
			return nil, curve.Errorf(code.TooLittleToLearn,
				"comparing models takes %d readings of each curve, and these have %d; fit one model at a time",
				comparisonFolds, s.table.Points)
		}
		studies = append(studies, s)
	}
	return studies, nil
}

// isHidden reports whether a fold hides reading i of so many.
func isHidden(fold, i, readings int) bool {
	return i*min(stretches, readings)/readings%comparisonFolds == fold
}

// hide takes away the weights of a fold's readings, and returns the function that puts them back.
func (s *subject) hide(fold int) (restore func()) {
	weights := s.weights
	s.weights = slice.Map(weights, slices.Clone)
	for _, own := range s.weights {
		for i := range own {
			if isHidden(fold, i, len(own)) {
				own[i] = 0
			}
		}
	}
	return func() { s.weights = weights }
}

// hiddenErrors returns the mean square error of the hidden readings, for each of some rows and each fold.
func (f *fitting) hiddenErrors(ctx context.Context, rows []int) ([]float64, error) {
	highest := slice.Map(f.channels(), func(channel string) float64 {
		peaks := slice.Map(f.table.Set.Samples, func(s curve.Sample) float64 {
			return floats.Norm(s.Series[channel].Value, math.Inf(1))
		})
		return max(minPeak, slices.Max(peaks))
	})
	squares := make([]float64, len(rows)*comparisonFolds)
	for fold := range comparisonFolds {
		together := f.refitTogether(ctx, fold)
		err := parallel.Do(ctx, f.workers, len(rows), func(i int) {
			s, unknowns := f.subject(rows[i]), f.fits[rows[i]].unknowns
			if f.joint == nil {
				s.hide(fold)
				unknowns = s.leastSquares(ctx).Solve(unknowns).Params
			} else if refitted, isFitted := together[rows[i]]; isFitted {
				unknowns = refitted
			}
			squares[i*comparisonFolds+fold] = s.hiddenError(fold, unknowns, highest)
		})
		if err != nil {
			return nil, err
		}
	}
	return squares, nil
}

// refitTogether returns the unknowns of each row of the joint fit, if there is one, without a fold's readings.
func (f *fitting) refitTogether(ctx context.Context, fold int) map[int][]float64 {
	j := f.joint
	if j == nil {
		return nil
	}
	for _, s := range j.subjects {
		defer s.hide(fold)()
	}
	refitted := j.problem.Solve(ctx, j.fits[0].Params)
	byRow := map[int][]float64{}
	for i, row := range j.rows {
		byRow[row] = j.unknownsOf(i, refitted.Params)
	}
	return byRow
}

// hiddenError returns the mean square error of a fold's readings, given the highest reading of each channel.
func (s *subject) hiddenError(fold int, unknowns, highest []float64) float64 {
	var squares []float64
	for c, predicted := range s.predict(unknowns) {
		for i, reading := range s.curves[c].Value {
			miss := (predicted[i] - reading) / highest[c]
			if isSane := math.Abs(miss) <= 1; !isSane { // one wild prediction must not decide the comparison
				miss = 1
			}
			if isHidden(fold, i, len(predicted)) {
				squares = append(squares, miss*miss)
			}
		}
	}
	return floats.Sum(squares) / float64(max(1, len(squares)))
}

// scoreContenders takes each model's hidden errors, which go by sample and then by fold.
func scoreContenders(fittings []*fitting, squares [][]float64) []Contender {
	units := slice.Indices(len(squares[0]))
	if len(units) >= fewestAsGroups*comparisonFolds {
		units = slice.Map(units, func(i int) int { return i / comparisonFolds })
	}
	groups := validate.PartitionOf(units)
	best := squares[floats.MinIdx(slice.Map(squares, stats.Mean))]
	least := max(stats.Mean(best), math.SmallestNonzeroFloat32)

	scores := make([]Contender, len(fittings))
	chosen := -1
	for i, f := range fittings {
		excess := floats.SubTo(make([]float64, len(best)), squares[i], best)
		floats.Scale(1/least, excess)
		scores[i] = Contender{
			Name:       f.model.Name(),
			Parameters: f.fittedValues(),
			Error:      rootOf(groups.Mean(squares[i])),
			Excess:     groups.Mean(excess),
		}
		isAsGood := !scores[i].ClearlyWorse() && scores[i].Excess.Value <= mostExcess
		if isAsGood && (chosen < 0 || simplerFirst(scores[i], scores[chosen]) < 0) {
			chosen = i
		}
	}
	scores[chosen].Chosen = true
	return scores
}

func rootOf(e learn.Estimate) learn.Estimate {
	return learn.Estimate{Value: math.Sqrt(e.Value), Low: math.Sqrt(max(0, e.Low)), High: math.Sqrt(e.High)}
}

func simplerFirst(a, b Contender) int {
	return cmp.Or(cmp.Compare(a.Parameters, b.Parameters), cmp.Compare(a.Error.Value, b.Error.Value))
}

// fittedValues counts the values of parameters in all the samples' fits.
func (f *fitting) fittedValues() int {
	if f.joint == nil {
		return len(f.model.free) * len(f.fits)
	}
	return slice.Count(f.joint.kindOf, func(k int) bool { return k < len(f.model.free) })
}
