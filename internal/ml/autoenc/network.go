// Package autoenc trains autoencoders on rows of curves.
//
// Each has a fixed linear path, which is the principal components, beside the paper's network. The
// network starts by adding nothing, and its weights are kept only as far as they help on curves
// that it does not learn from, so a small set does about as well as with PCA at worst.
package autoenc

import (
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/learn"
)

// Shape fixes a network. learn.Network explains its fields.
type Shape struct {
	Encoder learn.Encoder `json:"encoder"`
	// A row holds Points groups of Inputs numbers.
	Points   int `json:"points"`
	Inputs   int `json:"inputs"`
	Dim      int `json:"dim"`
	Channels int `json:"channels"`
	Depth    int `json:"depth"`
}

func (s Shape) width() int { return s.Points * s.Inputs }

// The variational loss is the mean squared error, plus these multiples of the divergence and of the
// first point's share of that error.
const (
	divergenceWeight = 0.001
	boundaryWeight   = 1
)

// The layers whose weights are set by hand. Saved models hold these names, and the others in this file.
const (
	projectLayer  = "project"
	expandLayer   = "expand"
	axesLayer     = "axes"
	latentLayer   = "latent"
	varianceLayer = "variance"
	outputLayer   = "output"
)

// Network is an autoencoder's graph, with its loss.
type Network struct {
	nn.Net
	// Curves is the input.
	Curves nn.Value
	// code is what the decoder takes.
	code nn.Value
	// embedding is the code, turned onto its principal axes.
	embedding nn.Value
	output    nn.Value
}

// Build returns the network of the shape.
func (s Shape) Build() *Network {
	n := &Network{}
	n.Curves = n.Input(s.Points, s.Inputs)
	linear := n.Dense(n.Curves.Flat(), nn.Layer{Name: projectLayer, Width: s.Dim, Frozen: true})
	weights := evenly(s.width())
	var drawn, decoded nn.Value
	if s.Encoder == learn.Causal {
		n.code = n.Add(linear, s.causalEncoder(n))
		drawn = n.code
		decoded = s.denseDecoder(n, drawn)
	} else {
		mean, logVariance := s.variationalEncoder(n)
		n.code = n.Add(linear, mean)
		drawn = n.Sample(n.code, logVariance, divergenceWeight)
		decoded = s.convolutionalDecoder(&n.Net, drawn, false)
		for c := range s.Inputs {
			weights[c] *= 1 + boundaryWeight
		}
	}
	expanded := n.Dense(drawn, nn.Layer{Name: expandLayer, Width: s.width(), Frozen: true})
	n.output = n.Add(expanded, decoded)
	n.embedding = n.Dense(n.code, nn.Layer{Name: axesLayer, Width: s.Dim, Frozen: true})
	n.SquaredError(n.output, n.Curves, weights)
	return n
}

func hidden(name string, i, width int) nn.Layer {
	return nn.Layer{Name: fmt.Sprintf("%s.%d", name, i), Width: width, Leaky: true}
}

func (s Shape) causalEncoder(n *Network) nn.Value {
	h := n.Curves
	for i := range s.Depth + 1 {
		h = n.Residual(h, fmt.Sprintf("block.%d", i), s.Channels, 1<<i)
	}
	return n.Dense(n.MaxPool(h), nn.Layer{Name: latentLayer, Width: s.Dim})
}

func (s Shape) denseDecoder(n *Network, h nn.Value) nn.Value {
	for i, width := range []int{30, 50, 75} {
		h = n.Dense(h, hidden("decoder", i, max(width, s.Dim)))
	}
	return n.Dense(h, nn.Layer{Name: outputLayer, Width: s.width()})
}

// headWidth is that of the hidden layer on each side of the variational code.
func (s Shape) headWidth() int { return max(32, s.Dim) }

func (s Shape) variationalEncoder(n *Network) (mean, logVariance nn.Value) {
	convolved := s.convolutionalEncoder(&n.Net, n.Curves)
	head := n.Dense(convolved.Flat(), hidden("head", 0, s.headWidth()))
	mean = n.Dense(head, nn.Layer{Name: latentLayer, Width: s.Dim})
	logVariance = n.Dense(head, nn.Layer{Name: varianceLayer, Width: s.Dim})
	return mean, logVariance
}

func (s Shape) convolutionalEncoder(n *nn.Net, h nn.Value) nn.Value {
	for i := range s.Depth {
		h = n.Centred(h, hidden("encoder", i, s.Channels))
	}
	return h
}

func (s Shape) convolutionalDecoder(n *nn.Net, h nn.Value, frozen bool) nn.Value {
	layer := func(l nn.Layer) nn.Layer {
		l.Frozen = frozen
		return l
	}
	h = n.Dense(h, layer(hidden("tail", 0, s.headWidth())))
	h = n.Dense(h, layer(hidden("tail", 1, s.Points*s.Channels))).Reshape(s.Channels)
	for i := range s.Depth - 1 {
		h = n.Centred(h, layer(hidden("decoder", i, s.Channels)))
	}
	return n.Centred(h, layer(nn.Layer{Name: outputLayer, Width: s.Inputs}))
}

// perceptron adds three hidden layers and a linear one.
func perceptron(n *nn.Net, h nn.Value, outputs int) nn.Value {
	const width = 96
	for i := range 3 {
		h = n.Dense(h, hidden("perceptron", i, width))
	}
	return n.Dense(h, nn.Layer{Name: "perceptron.last", Width: outputs})
}

// evenly returns the weights that make a squared error a mean.
func evenly(n int) []float32 { return slices.Repeat([]float32{1 / float32(n)}, n) }

// sound reports whether a shape that was read from a file is for rows of the given shape.
func (s Shape) sound(points, inputs int) bool {
	if s.Points != points || s.Inputs != inputs || min(s.Dim, s.Channels, s.Depth) < 1 {
		return false
	}
	network := learn.Network{Encoder: s.Encoder, Dims: []int{s.Dim}, Channels: s.Channels, Depth: s.Depth}
	return network.Check() == nil
}
