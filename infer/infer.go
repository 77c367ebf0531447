// Package infer estimates the parameters of a mechanistic model from each sample's curves.
//
// A network learns the parameters from simulations at the curves' own times, and bounded least squares then refines
// its estimates. A parameter is reported only where the sample's curves determine it.
package infer

import (
	"context"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

// Options are the options of Fit and Evaluate. Only a Model or a File is needed.
type Options struct {
	// Model is one of sim.Names. A community has a member for each channel, in order.
	Model string
	// File is a model of the user's own, in place of a name.
	File *sim.File
	// Conditions maps a model's condition, or what a file observes, to the channel that holds it, or to a part of
	// that channel's name. By default they have the same name.
	Conditions map[string]string
	// Scale is what a unit of the model reads as. With 0 it is fitted.
	Scale float64
	// Sharing replaces that of a file's parameters by name. EveryConstant stands for all but the starting values.
	Sharing map[string]sim.Sharing
	// A background is fitted on top of what the Selection subtracts, unless that is a fixed one.
	learn.Selection
	// Interval and Join are as in learn.Input. The refinement uses every reading, whatever the Interval.
	Interval float64
	Join     string
	// Simulations is how many to learn from and check on, 10,000 by default.
	Simulations int
	// Epochs is the number of passes over the simulations. By default it comes from a budget.
	Epochs int
	Seed   uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
}

// EveryConstant is a key of Options.Sharing.
const EveryConstant = "all"

// The limits of Options.Simulations.
const (
	MinSimulations = 500
	MaxSimulations = 200_000
)

const defaultSimulations = 10_000

// Fit trains a model on simulations that have the times and the noise of a set's curves. It estimates nothing from
// the curves themselves.
func Fit(ctx context.Context, set *curve.Set, o Options) (*Model, error) {
	s, err := newStudy(ctx, set, o)
	if err != nil {
		return nil, err
	}
	if err := s.train(ctx, o); err != nil {
		return nil, err
	}
	return s.model, nil
}

// Evaluate trains a model as Fit does, and estimates the parameters of each of the set's samples with it.
// The result also says how well each parameter comes back from held-out simulations.
func Evaluate(ctx context.Context, set *curve.Set, o Options) (*Result, error) {
	s, err := newStudy(ctx, set, o)
	if err != nil {
		return nil, err
	}
	if err := s.train(ctx, o); err != nil {
		return nil, err
	}
	fitted, err := s.model.fitSamples(ctx, s.bank, s.table, o.Workers, o.Progress)
	if err != nil {
		return nil, err
	}
	result := fitted.result()
	result.Recovery = s.recovery
	return result, nil
}
