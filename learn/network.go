package learn

import (
	"fmt"
	"slices"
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

func (e Encoder) String() string { return [...]string{"causal", "vae"}[e] }

// Network describes autoencoders and their training. Every zero has a default.
type Network struct {
	Encoder Encoder
	// Dims lists the lengths of embedding to try.
	Dims []int
	// Channels is the width of the convolutions, 16 by default. Depth counts the causal blocks before
	// the last, or the VAE's convolutions on each side, 5 by default.
	Channels, Depth int
	// Epochs is run in full. By default it comes from a budget, and training stops once it does not help.
	Epochs int
	// Batch is the curves in each step: 32 by default, and fewer for a small set.
	Batch int
}

// The limits of a Network.
const (
	MaxDim      = 256
	MaxDims     = 32
	MaxChannels = 256
	MaxDepth    = 12
	MaxEpochs   = 1_000_000
	MaxBatch    = 1_000_000
)

// Check reports a field that is out of range.
func (n Network) Check() error {
	if min(int(n.Encoder), n.Channels, n.Depth, n.Epochs, n.Batch) < 0 || n.Encoder > VAE || n.Channels > MaxChannels || n.Depth > MaxDepth ||
		n.Epochs > MaxEpochs || n.Batch > MaxBatch || len(n.Dims) > MaxDims || slices.ContainsFunc(n.Dims, func(dim int) bool { return dim < 1 || dim > MaxDim }) {
		return fmt.Errorf("a network has a known encoder, up to %d dimensions of 1 to %d, and up to %d channels, a depth of %d, %d epochs and a batch of %d",
			MaxDims, MaxDim, MaxChannels, MaxDepth, MaxEpochs, MaxBatch)
	}
	return nil
}
