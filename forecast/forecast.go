// Package forecast predicts whole curves from a sample's conditions or first readings.
//
// The paper's method trains a variational autoencoder (VAE) on the curves, and then a perceptron from each sample's
// conditions to the VAE's code. That is blended with a mechanistic model and with two regressions, which need far
// fewer conditions. Scores come from conditions that were held out whole.
package forecast

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/ml/sweep"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

// Options are the options of Fit and Evaluate. Only From is needed.
type Options struct {
	// From lists layout columns, FromInitial or FromAll.
	From []string
	// Model is one of sim.Names, or File a model of the user's own, to be the Joint method. Without either, or with
	// CommunityModel, several species that are forecast from their first readings get a Lotka-Volterra model.
	Model string
	File  *sim.File
	// Conditions names the channel of each of that model's, as for sim.Model.MatchChannels.
	Conditions map[string]string
	// Metabolites and Species name channels of each kind. By default that is told from their readings.
	Metabolites []string
	Species     []string
	// The Input's Transform defaults to Raw.
	learn.Input
	// The Network's Encoder is always the VAE. The model is the one network of the longest of its Dims. Without
	// any, it is a blend that has the mean of three networks of 10 dimensions.
	learn.Network
	learn.Validation
	// Budget is how many time points, counted once for each pass, the training of one network in all the folds
	// may take. It is DefaultBudget by default, and given Epochs override it.
	Budget float64
	Seed   uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
}

// CommunityModel names the Lotka-Volterra model of several species.
const CommunityModel = "glv"

// DefaultBudget takes about 15 seconds on two cores.
const DefaultBudget = 50e6

// enoughGroups is how many held-out groups give scores that further folds would hardly change.
const enoughGroups = 1000

// Evaluation is a model, and the evidence for it.
type Evaluation struct {
	Model     *Model
	Channels  []string
	Transform curve.Transform
	Notes     curve.Notes
	// Interactions is nil unless the evaluation is from EvaluateCommunities.
	Interactions *Interactions

	// The rest is empty when the Scheme is None.
	Split learn.Split
	// Held has the held-out samples, with their forecasts at the longest dimension.
	Held []Held
	// Scores has each dimension, rising; within it each channel and then, if there are several, AllChannels.
	Scores []Score
}

// Fit trains a model on all of a set. The Validation only decides which samples check the training.
func Fit(ctx context.Context, set *curve.Set, o Options) (*Model, error) {
	o.Scheme = learn.None
	e, err := Evaluate(ctx, set, o)
	if err != nil {
		return nil, err
	}
	return e.Model, nil
}

// Evaluate scores forecasts of held-out conditions, in as many folds of five as hold a thousand of them.
// If that is one fold, it returns the model that was scored, and otherwise one that is trained on everything.
func Evaluate(ctx context.Context, set *curve.Set, o Options) (*Evaluation, error) {
	s, err := newStudy(ctx, set, o, false)
	if err != nil {
		return nil, err
	}
	if o.File != nil || o.Model != "" && text.Key(o.Model) != CommunityModel {
		if s.mechanism, err = s.newMechanism(o); err != nil {
			return nil, err
		}
	} else if o.Model != "" && (!s.hasCommunities() || len(o.Dims) > 0) {
		return nil, curve.Errorf(code.NotCommunities, "the %s model takes the raw readings of several species; "+
			"give %v, without %v or %v", CommunityModel, option.From.Set(FromInitial), option.Transform, option.Dim)
	}
	return s.evaluate(ctx, o)
}

func (s *study) evaluate(ctx context.Context, o Options) (*Evaluation, error) {
	var folds []validate.Fold
	if s.isValidated {
		folds = s.Design.EnoughFolds(0, enoughGroups, o.Seed)
	}
	plan, err := sweep.New(s.Trainer, folds)
	if err != nil {
		return nil, err
	}
	trained, err := s.train(ctx, plan.Jobs, cmp.Or(o.Budget, DefaultBudget))
	if err != nil {
		return nil, err
	}

	e := &Evaluation{Channels: s.Table.Set.Channels, Transform: s.Table.Transform}
	if len(folds) == 0 {
		caveat.WarnNotValidated(&s.caveats)
	} else if err := s.crossValidate(ctx, e, plan, trained); err != nil {
		return nil, err
	}
	kept, rows := trained[plan.Kept()], plan.Jobs[plan.Kept()].Rows
	s.noteMissingJoint(kept)
	if s.jointOnly {
		e.Interactions = s.interactions(kept, rows, e.FailsToPredict())
	}
	e.Model, err = s.newModel(ctx, kept, rows, e.Held)
	if err != nil {
		return nil, err
	}
	e.Notes = slices.Concat(s.Table.Notes, s.caveats)
	return e, nil
}

// Validated reports whether any samples were held out, and so whether there are scores.
func (e *Evaluation) Validated() bool { return len(e.Held) > 0 }

// FailsToPredict reports whether the model was scored, and did not clearly beat the mean curve.
func (e *Evaluation) FailsToPredict() bool {
	return e.Validated() && !e.Scores[len(e.Scores)-1].BeatsMeanCurve()
}

// HasCommunities reports whether the held-out samples are communities whose members differ.
func (e *Evaluation) HasCommunities() bool {
	return e.Validated() && len(e.Model.parts.optionalSpecies()) > 0 && len(e.Model.Species()) > 1
}

// Overall returns each dimension's score of all the channels.
func (e *Evaluation) Overall() []Score {
	return slice.Keep(e.Scores, func(s Score) bool { return len(e.Channels) == 1 || s.Channel == AllChannels })
}
