package genome

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Score is how well one trait was predicted for held-out strains. What cannot be measured is NaN.
type Score struct {
	// Strains is how many were predicted, and Trained the mean size of a training set.
	Strains, Trained int
	// Rho is the mean of the folds' Spearman's ρ. AUC is for a trait of two classes.
	Rho, AUC learn.Estimate
	// Pooled is set if they are over all the folds at once, since some fold's values were too few or all alike.
	Pooled bool
	// MAE is the mean absolute error in the trait's units, and TrainingMAE that for the training strains.
	MAE         learn.Estimate
	TrainingMAE float64
	// Null is the ρ that 5% of shuffled observations exceed, and P the share that do as well as the true ones.
	// They are for the random folds.
	Null, P float64
	// Setting is what a search chose in the first fold, and TuningRho its ρ there.
	Setting   string
	TuningRho float64

	// halved is set if the predictions account for half the variance.
	halved bool
}

// Skill returns the AUC for a trait of two classes, and otherwise ρ.
func (s Score) Skill() learn.Estimate {
	if math.IsNaN(s.AUC.Value) {
		return s.Rho
	}
	return s.AUC
}

// BeatsChance reports whether the interval of ρ lies above zero, and shuffles seldom do as well. Ranks hardly
// notice a rare gene of large effect, so it is also enough to account for half the variance.
func (s Score) BeatsChance() bool { return s.Rho.Low > 0 && !(s.P >= 0.05) || s.halved }

func errorsOf(observed, predicted []float64, strains []int) []float64 {
	return slice.Map(strains, func(i int) float64 { return math.Abs(observed[i] - predicted[i]) })
}

var unknown = learn.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}

// scoreOf also returns each strain's held-out prediction, and its fold.
func scoreOf(trait Trait, outcomes []outcome, groups validate.Partition, seed uint64) (s Score, heldOut []float64, foldOf []int) {
	s = Score{Rho: unknown, AUC: unknown, MAE: unknown, Null: math.NaN(), P: math.NaN(), TuningRho: math.NaN()}
	heldOut, foldOf = trait.target().Only(nil).Values, make([]int, len(trait.Values))
	var held []int
	var folds []validate.Fold // of places in held
	var trainingErrors []float64
	for _, o := range outcomes {
		scorable := func(i int) bool { return !math.IsNaN(trait.Values[i] + o.predicted[i]) }
		var fold validate.Fold
		for _, i := range slice.Keep(o.Test, scorable) {
			heldOut[i], foldOf[i], fold.Test, held = o.predicted[i], o.number, append(fold.Test, len(held)), append(held, i)
		}
		folds, trainingErrors = append(folds, fold), append(trainingErrors, errorsOf(trait.Values, o.predicted, slice.Keep(o.Train, scorable))...)
		if o.tuning != nil && s.Setting == "" {
			if s.Setting, s.TuningRho = o.tuning.Setting, o.tuning.Rho; !o.tuning.Passed {
				s.Setting += " (none passed the filter)"
			}
		}
	}
	s.Strains, s.Trained, s.TrainingMAE = len(held), len(trainingErrors)/max(1, len(outcomes)), stats.Mean(trainingErrors)
	if groups = groups.Among(held); groups.Count > 1 {
		observed, predicted := slice.Pick(trait.Values, held), slice.Pick(heldOut, held)
		s.MAE = groups.Mean(errorsOf(trait.Values, heldOut, held))
		s.MAE.Low, s.halved = max(0, s.MAE.Low), len(held) >= 4*FewestStrains && stat.RSquaredFrom(predicted, observed, nil) > 0.5
		if !validate.Constant(observed) && slices.ContainsFunc(folds, func(f validate.Fold) bool { return !validate.Constant(slice.Pick(predicted, f.Test)) }) {
			agreement, ranked := validate.NewAgreement(observed, predicted, folds), validate.Rankable(observed, folds)
			s.Rho, s.Pooled = agreement.Rho(groups), len(ranked) < len(folds)
			if groups.Count == len(held) { // or shuffles would part relatives, and make too little of chance
				s.Null, s.P = agreement.Permuted(seed)
			}
			if trait.Classes != nil {
				s.AUC = auc(observed, predicted, groups, ranked, agreement.Inflation)
			}
		}
	}
	return s, heldOut, foldOf
}

func auc(observed, predicted []float64, groups validate.Partition, folds []validate.Fold, inflation float64) learn.Estimate {
	d := validate.Design{Groups: groups, Classes: validate.Partition{Of: slice.Map(observed, func(v float64) int { return int(v) }), Count: 2}}
	scores := matrix.New(len(predicted), 2)
	for i, rank := range stats.Ranks(predicted) {
		copy(scores.Row(i), []float32{float32(-rank), float32(rank)})
	}
	e := d.AUC(scores, folds)
	return learn.Estimate{Value: e.Value, Low: max(0, e.Value-inflation*(e.Value-e.Low)), High: min(1, e.Value+inflation*(e.High-e.Value))}
}

// ceiling is the paper's: the mean ρ between the values and 100 draws from normal distributions about them.
func (t Trait) ceiling(seed uint64) float64 {
	const draws = 100
	strains := slice.Keep(stats.Known(t.SD), func(i int) bool { return !math.IsNaN(t.Values[i]) })
	if len(strains) < FewestStrains {
		return math.NaN()
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	return stats.Mean(slice.Map(slice.Indices(draws), func(int) float64 {
		return validate.Spearman(slice.Pick(t.Values, strains), slice.Map(strains, func(i int) float64 { return t.Values[i] + t.SD[i]*rng.NormFloat64() }))
	}))
}

const (
	notValidated = "With --validate none, nothing shows how well the model predicts."
	noLineages   = "No lineages were held out, so the scores hold only for close relatives of these strains."
)

// keep warns of what validation found against a new model, and has it remember that.
func (m *Model) keep(caveats []string, notes *curve.Notes) {
	m.parts.Caveats = caveats
	for _, caveat := range caveats {
		notes.Warnf(code.Todo, "%s", caveat)
	}
}

// judge says which traits the model cannot predict.
func (e *Evaluation) judge(s *Study) {
	random, lineage := e.Find(Chosen, Random), e.Find(Chosen, Lineage)
	if random == nil {
		e.Notes.Warnf(code.Todo, notValidated)
		return
	}
	var never, onlyKin, untested, pooled []string
	for t, trait := range s.Traits {
		switch {
		case !random.Scores[t].BeatsChance():
			never = append(never, trait.Name)
		case lineage != nil && !lineage.Scores[t].BeatsChance():
			onlyKin = append(onlyKin, trait.Name)
		}
		if random.Scores[t].Pooled || lineage != nil && lineage.Scores[t].Pooled {
			pooled = append(pooled, trait.Name)
		}
		if lineage != nil && lineage.Scores[t].Strains < random.Scores[t].Strains {
			untested = append(untested, trait.Name)
		}
	}
	var caveats []string
	if lineage == nil {
		caveats = append(caveats, noLineages)
	}
	if len(never) > 0 {
		caveats = append(caveats, "Nothing shows that the model predicts these traits better than chance: "+text.List(never)+".")
	}
	if len(onlyKin) > 0 {
		caveats = append(caveats, "Nothing shows that these traits can be predicted for new lineages: "+text.List(onlyKin)+".")
	}
	e.Model.keep(caveats, &e.Notes)
	if len(pooled) > 0 {
		e.Notes.Assumef(code.Todo, "Where a fold's values are too few or all alike, ρ and AUC are over all the folds at once, which errs low: %s.", text.List(pooled))
	}
	if len(untested) > 0 {
		e.Notes.Warnf(code.Todo, "Some lineages could not be held out, since the others have too few values of %s.", text.List(untested))
	}
}
