package cli

import (
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// addScale takes the name of the default scale, which differs by command.
func addScale(flags *pflag.FlagSet, scale *analysis.Scale, byDefault string) {
	transform := func(t *curve.Transform) pflag.Value { return choice(t, curve.Transforms()...) }
	names := slice.Map(curve.Transforms(), curve.Transform.String)
	flags.Var(enumerated{optional("NAME", &scale.Transform, transform), names}, "transform",
		"scale of the curves: log, raw or derivative (default "+byDefault+")")
	flags.Var(positive(&scale.Floor), "floor", "raise lower readings to this before the log (default 2% of the peak)")
}

func addJoin(flags *pflag.FlagSet, column *string) {
	flags.StringVar(column, "join", "",
		"make one sample of the wells that differ only in the layout column `COL`, such as a culture condition")
}

func addEncoder(flags *pflag.FlagSet, learning *analysis.Learning) {
	flags.Var(choice(&learning.Network.Encoder, learn.Causal, learn.VAE), "encoder",
		"the autoencoder: causal or vae (default causal)")
}

func scheme(target *learn.Scheme) pflag.Value {
	return choice(target, learn.Grouped, learn.Random, learn.None)
}

// addLearning takes the help of --dim, whose effect differs by command.
func addLearning(flags *pflag.FlagSet, learning *analysis.Learning, dimHelp string) {
	addJoin(flags, &learning.Join)
	flags.StringVar(&learning.Validation.Group, "group", "",
		"hold out whole values of the layout column `COL` (default isolates, or else sets of replicates)")
	flags.Var(scheme(&learning.Validation.Scheme), "validate",
		"grouped, random (which parts replicates, and inflates scores) or none (default grouped)")

	network := &learning.Network
	flags.Var(integers(&network.Dims, 1, learn.MaxDim), "dim", dimHelp)
	flags.Var(integer(&network.Epochs, 1, learn.MaxEpochs), "epochs",
		"train for this many passes over the curves (default by a budget, stopping once it does not help)")
	flags.Var(integer(&network.Batch, 1, learn.MaxBatch), "batch",
		"curves in each step of training (default 32, or fewer for a small set)")
	flags.Var(integer(&network.Channels, 1, learn.MaxChannels), "channels",
		"width of the convolutions; not to be confused with --channel (default 16)")
	flags.Var(integer(&network.Depth, 1, learn.MaxDepth), "depth",
		"residual blocks before the last, or the VAE's convolutions (default 5)")
}
