package learn

import (
	"cmp"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/allowed"
)

// Encoder is an autoencoder's architecture.
type Encoder int

// The architectures.
const (
	// Causal has residual blocks of dilated causal convolutions, and a dense decoder.
	Causal Encoder = iota
	// VAE is a convolutional variational autoencoder. A curve's embedding is its mean.
	VAE
)

// String returns the name by which a user gives the architecture.
func (e Encoder) String() string { return [...]string{"causal", "vae"}[e] }

// Network describes autoencoders and their training. Every zero has a default.
type Network struct {
	Encoder Encoder
	// Dims lists the lengths of embedding to try.
	Dims []int
	// Channels is the width of the convolutions, 16 by default.
	Channels int
	// Depth counts the causal blocks before the last, or the VAE's convolutions on each side, 5 by default.
	Depth int
	// Epochs is run in full. By default it comes from a budget, and training stops once it does not help.
	Epochs int
	// Batch is the curves in each step: 32 by default, and fewer for a small set.
	Batch int
}

// The limits of a Network.
const (
	// MaxDim bounds each of the Dims, and MaxDims how many there are.
	MaxDim      = 256
	MaxDims     = 32
	MaxChannels = 256
	MaxDepth    = 12
	MaxEpochs   = 1_000_000
	MaxBatch    = 1_000_000
)

// Check returns an error if a field is out of its range.
func (n Network) Check() error {
	if len(n.Dims) > MaxDims {
		return curve.Errorf(code.BadOption, "%v lists %d values; give at most %d", option.Dim, len(n.Dims), MaxDims)
	}
	return cmp.Or(
		allowed.OneOf(option.Encoder, n.Encoder, Causal, VAE),
		allowed.Counts(option.Dim, n.Dims, 1, MaxDim),
		allowed.Count(option.Channels, n.Channels, 1, MaxChannels),
		allowed.Count(option.Depth, n.Depth, 1, MaxDepth),
		allowed.Count(option.Epochs, n.Epochs, 1, MaxEpochs),
		allowed.Count(option.Batch, n.Batch, 1, MaxBatch),
	)
}

// IsDescribed reports whether anything but the Dims differs from its default.
func (n Network) IsDescribed() bool {
	return n.Encoder != Causal || max(n.Channels, n.Depth, n.Epochs, n.Batch) > 0
}
