package learn

import (
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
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
	if n.inRange() {
		return nil
	}
	return curve.Errorf(code.BadOption,
		"a network has a known encoder, up to %d dimensions of 1 to %d, "+
			"and up to %d channels, a depth of %d, %d epochs and a batch of %d",
		MaxDims, MaxDim, MaxChannels, MaxDepth, MaxEpochs, MaxBatch)
}

func (n Network) inRange() bool {
	for _, dim := range n.Dims {
		if dim < 1 || dim > MaxDim {
			return false
		}
	}
	upTo := func(v, most int) bool { return v >= 0 && v <= most }
	return (n.Encoder == Causal || n.Encoder == VAE) &&
		len(n.Dims) <= MaxDims &&
		upTo(n.Channels, MaxChannels) &&
		upTo(n.Depth, MaxDepth) &&
		upTo(n.Epochs, MaxEpochs) &&
		upTo(n.Batch, MaxBatch)
}
