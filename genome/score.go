package genome

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Score is how well one trait was predicted for held-out strains. What cannot be measured is NaN.
type Score struct {
	// Strains is how many were predicted.
	Strains int
	// Trained is the mean size of a training set.
	Trained int
	// Rho is the mean of the folds' Spearman's ρ.
	Rho learn.Estimate
	// AUC is for a trait of two classes.
	AUC learn.Estimate
	// Pooled is set if those are over all the folds at once, since some fold's values were too few or all alike.
	Pooled bool
	// MAE is the mean absolute error, in the trait's units or, for an MIC, in dilutions.
	MAE learn.Estimate
	// TrainingMAE is the same for the training strains.
	TrainingMAE float64
	// Null is the ρ that 5% of shuffled observations exceed. It is for the random folds alone, as is P.
	Null float64
	// P is the share of the shuffles that do as well as the true observations.
	P float64
	// Setting is what a search chose in the first fold.
	Setting string
	// TuningRho is the ρ of that setting in the search.
	TuningRho float64
	Agreement Agreement

	// explainsHalf is set if the predictions account for half the variance.
	explainsHalf bool
}

// unknown is an estimate that could not be made.
var unknown = learn.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}

// Skill returns the AUC for a trait of two classes, and otherwise ρ.
func (s Score) Skill() learn.Estimate {
	if math.IsNaN(s.AUC.Value) {
		return s.Rho
	}
	return s.AUC
}

// BeatsChance reports whether the interval of ρ lies above zero, and shuffles seldom do as well. Ranks hardly
// notice a rare gene of large effect, so it is also enough to account for half the variance.
func (s Score) BeatsChance() bool {
	// This is the level of the intervals too.
	const significance = 0.05
	beatsShuffles := math.IsNaN(s.P) || s.P < significance
	return s.Rho.Low > 0 && beatsShuffles || s.explainsHalf
}

// outcome is what a round gives for one trait.
type outcome struct {
	round
	learnt
}

// heldOut is one trait's predictions, gathered from the rounds in which each strain was held out.
type heldOut struct {
	// trait is on the scale that is learnt. A number's values are less the offsets that they had when held out.
	trait Trait
	// ranking is nil, or stands in for the predictions of classes in ρ and AUC. It goes as strains does.
	ranking []float64
	// partial is nil, or stands in for the ranks of MICs.
	partial *partialRanks
	// offsets is nil without covariates, and otherwise goes by strain.
	offsets []float64
	// predicted and foldOf go by strain, and are NaN and 0 where there is no prediction.
	predicted []float64
	foldOf    []int
	// strains lists those with both a value and a prediction, round by round. The folds have places in it.
	strains []int
	folds   []validate.Fold
	// trainingErrors has the absolute error of each training strain in each round.
	trainingErrors []float64
	// tuning is that of the first round which has one, or nil.
	tuning *polygenic.Tuning
}

func gatherHeldOut(t Trait, outcomes []outcome) *heldOut {
	t = t.scaled()
	h := &heldOut{trait: t, predicted: stats.Unknowns(len(t.Values)), foldOf: make([]int, len(t.Values))}
	h.trait.Values = slices.Clone(t.Values)
	for _, o := range outcomes {
		// Classes and MICs are scored as they were read, since a part of one is none.
		observed := t.Values
		if t.isNumber() {
			observed = polygenic.Target{Values: t.Values, Offsets: o.Offsets}.Net()
		}
		if o.Offsets != nil && h.offsets == nil {
			h.offsets = stats.Unknowns(len(t.Values))
		}
		scorable := func(strain int) bool { return !math.IsNaN(t.Values[strain]) && !math.IsNaN(o.Predicted[strain]) }
		var fold validate.Fold
		for _, strain := range slice.Keep(o.Test, scorable) {
			h.trait.Values[strain] = observed[strain]
			h.predicted[strain] = o.Predicted[strain]
			h.foldOf[strain] = o.number
			if o.Offsets != nil {
				h.offsets[strain] = o.Offsets[strain]
			}
			fold.Test = append(fold.Test, len(h.strains))
			h.strains = append(h.strains, strain)
		}
		h.folds = append(h.folds, fold)
		trained := slice.Keep(o.Train, scorable)
		h.trainingErrors = append(h.trainingErrors, absoluteErrors(observed, o.Predicted, trained)...)
		h.tuning = cmp.Or(h.tuning, o.Tuning)
	}
	return h
}

func absoluteErrors(observed, predicted []float64, strains []int) []float64 {
	return slice.Map(strains, func(strain int) float64 { return math.Abs(observed[strain] - predicted[strain]) })
}

// score takes the groups of strains that were held out together, which are the units of its intervals.
func (h *heldOut) score(groups validate.Partition, seed uint64) Score {
	const (
		half = 0.5
		// Among fewer strains than this, a single lucky prediction can account for half the variance.
		fewestForVariance = 4 * FewestStrains
	)
	s := Score{
		Strains:     len(h.strains),
		Trained:     len(h.trainingErrors) / max(1, len(h.folds)),
		Rho:         unknown,
		AUC:         unknown,
		MAE:         unknown,
		TrainingMAE: stats.Mean(h.trainingErrors),
		Null:        math.NaN(),
		P:           math.NaN(),
		TuningRho:   math.NaN(),
		Agreement:   unknownAgreement,
	}
	if h.tuning != nil {
		s.Setting = h.tuning.Setting
		s.TuningRho = h.tuning.Rho
		if !h.tuning.Passed {
			s.Setting += " (none passed the filter)"
		}
	}
	groups = groups.Among(h.strains)
	if groups.Count < 2 {
		return s
	}
	observed := slice.Pick(h.trait.Values, h.strains)
	predicted := slice.Pick(h.predicted, h.strains)
	s.MAE = groups.Mean(absoluteErrors(h.trait.Values, h.predicted, h.strains))
	s.MAE.Low = max(0, s.MAE.Low)
	explained := stat.RSquaredFrom(predicted, observed, nil)
	if h.partial != nil {
		explained = stat.RSquaredFrom(h.partial.predicted, h.partial.observed, nil)
	}
	s.explainsHalf = len(h.strains) >= fewestForVariance && explained > half

	predictionsVary := func(f validate.Fold) bool { return !validate.Constant(slice.Pick(predicted, f.Test)) }
	if validate.Constant(observed) || !slices.ContainsFunc(h.folds, predictionsVary) {
		return s
	}
	if h.ranking != nil {
		predicted = h.ranking
	}
	agreement := validate.NewAgreement(observed, predicted, h.folds)
	if h.partial != nil {
		agreement = agreement.WithRanks(h.partial.observed, h.partial.predicted)
	}
	rankable := validate.Rankable(observed, h.folds)
	s.Rho = agreement.Rho(groups)
	s.Pooled = len(rankable) < len(h.folds)
	// Shuffles would part relatives, and so make too little of chance, unless each strain was held out alone.
	if groups.Count == len(h.strains) {
		s.Null, s.P = agreement.Permuted(seed)
	}
	if h.trait.Classes != nil {
		s.AUC = widened(areaUnderROC(observed, predicted, groups, rankable), agreement.Inflation)
	}
	return s
}

// areaUnderROC takes observed classes of 0 and 1.
func areaUnderROC(observed, predicted []float64, groups validate.Partition, folds []validate.Fold) learn.Estimate {
	const classes = 2
	classOf := slice.Map(observed, func(class float64) int { return int(class) })
	d := validate.Design{Groups: groups, Classes: validate.Partition{Of: classOf, Count: classes}}
	// Ranks keep apart the predictions that float32 would make equal.
	scores := matrix.New(len(predicted), classes)
	for i, rank := range stats.Ranks(predicted) {
		scores.Row(i)[0] = float32(-rank)
		scores.Row(i)[1] = float32(rank)
	}
	return d.AUC(scores, folds)
}

// widened stretches an interval about its value by a factor, within 0 and 1.
func widened(e learn.Estimate, factor float64) learn.Estimate {
	return learn.Estimate{
		Value: e.Value,
		Low:   max(0, e.Value-factor*(e.Value-e.Low)),
		High:  min(1, e.Value+factor*(e.High-e.Value)),
	}
}
