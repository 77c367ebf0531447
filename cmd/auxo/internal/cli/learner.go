package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

const (
	learnerInterval = "time between the points that the model takes, such as 30m (default the curves' coarsest, for at most 300 points)"
	modelFormat     = "Auxo model"
	modelName       = "model.auxo"
)

// scaleFlags say on which scale curves are compared.
type scaleFlags struct {
	// transform is nil for each stage's own default.
	transform *curve.Transform
	floor     float64
}

func (s *scaleFlags) add(flags *pflag.FlagSet, byDefault string) {
	flags.Var(value{"NAME", func(name string) error {
		t, err := parseChoice(name, []curve.Transform{curve.Log, curve.Raw, curve.Derivative})
		s.transform = &t
		return err
	}}, "transform", "scale of the curves: log, raw or derivative (default "+byDefault+")")
	flags.Var(positive(&s.floor), "floor", "raise lower readings to this before the log (default 2% of the peak)")
}

// learnerFlags describe the autoencoders, and how samples are held out.
type learnerFlags struct {
	learn.Network
	learn.Validation
	join string
}

func addJoin(flags *pflag.FlagSet, column *string) {
	flags.StringVar(column, "join", "", "make one sample of the wells that differ only in the layout column `COL`, such as a culture condition")
}

// add takes the help of --dim, whose effect differs by command.
func (l *learnerFlags) add(command *cobra.Command, dim string) {
	flags := command.Flags()
	addJoin(flags, &l.join)
	flags.StringVar(&l.Group, "group", "", "hold out whole values of the layout column `COL` (default isolates, or else sets of replicates)")
	flags.Var(choice(&l.Scheme, learn.Grouped, learn.Random, learn.None), "validate", "grouped, random (which parts replicates, and inflates scores) or none (default grouped)")
	flags.Var(list("N,...", &l.Dims, func(dim *int) pflag.Value { return integer(dim, 1, learn.MaxDim) }), "dim", dim)
	flags.Var(integer(&l.Epochs, 1, learn.MaxEpochs), "epochs", "train for this many passes over the curves (default by a budget, stopping once it does not help)")
	flags.Var(integer(&l.Batch, 1, learn.MaxBatch), "batch", "curves in each step of training (default 32, or fewer for a small set)")
	flags.Var(integer(&l.Channels, 1, learn.MaxChannels), "channels", "width of the convolutions; not to be confused with --channel (default 16)")
	flags.Var(integer(&l.Depth, 1, learn.MaxDepth), "depth", "residual blocks before the last, or the VAE's convolutions (default 5)")
	command.PreRunE = func(*cobra.Command, []string) error {
		if l.Scheme == learn.Random && l.Group != "" {
			return errors.New("--validate random ignores groups, so give it or --group")
		}
		return l.Check()
	}
}

func (l *learnerFlags) addEncoder(flags *pflag.FlagSet) {
	flags.Var(choice(&l.Encoder, learn.Causal, learn.VAE), "encoder", "the autoencoder: causal or vae (default causal)")
}

// learnable returns the experiment for a learner, which applies --where itself, after the background.
func (r *run) learnable() *curve.Set {
	return &curve.Set{Samples: r.all.Samples, Channels: r.selected.Channels, Columns: r.all.Columns}
}

func (f *analysisFlags) selection() learn.Selection {
	return learn.Selection{Where: f.input.where, Background: f.background.Correction}
}

func (f *analysisFlags) learnerInput() learn.Input {
	return learn.Input{Selection: f.selection(), Transform: f.scale.transform, Floor: f.scale.floor, Interval: f.input.interval, Join: f.learner.join}
}

func (r *run) summariseSplit(s learn.Split) {
	r.describeSplit(s)
	question := "hold for " + s.Question
	if s.Inflated {
		question = "are inflated, since replicates of the held-out curves were in training"
	}
	r.summarise("The scores %s. Held out: %s (%s), in %s.", question, s.Groups, text.Count(s.Count, "group"), text.Count(s.Folds, "fold"))
}

func flagCell(c learn.Case) string { return strings.Join(slice.Map(c.Flags, learn.Flag.String), ";") }

func estimateCells(estimates ...learn.Estimate) []string {
	var row []string
	for _, e := range estimates {
		row = append(row, cells(e.Value, e.Low, e.High)...)
	}
	return row
}

// estimateHeader names the columns of estimateCells.
func estimateHeader(names ...string) []string {
	var header []string
	for _, name := range names {
		header = append(header, name, name+"_low", name+"_high")
	}
	return header
}
