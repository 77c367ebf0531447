// Package nn trains small neural networks on the CPU. A Net is a fixed graph of layers, built once,
// and its weights are one slice that is kept apart from it.
//
// Activations are stored with the channels last, so that a convolution is a matrix product of shifted rows.
package nn

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

// Value is what a layer gives for one sample: Points rows of Channels numbers.
type Value struct {
	Points   int
	Channels int
	// node is the index of the node that computes the value.
	node int
}

// Size returns the count of its numbers.
func (v Value) Size() int { return v.Points * v.Channels }

// Reshape returns the same numbers as rows of the given length.
func (v Value) Reshape(channels int) Value {
	return Value{Points: v.Size() / channels, Channels: channels, node: v.node}
}

// Flat returns the same numbers as one row.
func (v Value) Flat() Value { return v.Reshape(v.Size()) }

// Net is a graph of layers. The zero Net is empty, and its methods add to it.
type Net struct {
	nodes   []node
	layers  []*linear
	tensors []Tensor
	// size is the length of the weights.
	size int
}

// node is one step of the graph. A term of the loss is a node of size zero.
type node struct {
	op     operation // nil for an input
	size   int
	inputs []Value
	// learns is set when a weight that is trained affects the node, which then needs a gradient.
	learns bool
}

// operation is a kind of layer. Its inputs are computed before forward is called, and the gradient of
// its output before backward is.
type operation interface {
	forward(p *pass, out Value)
	backward(p *pass, out Value)
}

// add appends a node to the graph, and returns its value.
func (n *Net) add(op operation, points, channels int, inputs ...Value) Value {
	learns := slices.ContainsFunc(inputs, func(v Value) bool { return n.nodes[v.node].learns })
	n.nodes = append(n.nodes, node{op: op, size: points * channels, inputs: inputs, learns: learns})
	return Value{Points: points, Channels: channels, node: len(n.nodes) - 1}
}

// Input adds a value that comes from the data.
func (n *Net) Input(points, channels int) Value { return n.add(nil, points, channels) }

// Tensor names a part of the weights.
type Tensor struct {
	Name   string
	Shape  []int
	offset int
	size   int
}

// Of returns the tensor's part of a net's weights.
func (t Tensor) Of(weights []float32) []float32 { return weights[t.offset:][:t.size] }

// cacheLine is the number of weights in a cache line of 64 bytes. Every tensor starts on one.
const cacheLine = 16

// addTensor reserves room for a tensor at the end of the weights.
func (n *Net) addTensor(name string, shape ...int) Tensor {
	t := Tensor{Name: name, Shape: shape, offset: n.size, size: 1}
	for _, extent := range shape {
		t.size *= extent
	}
	n.tensors = append(n.tensors, t)
	n.size += chunks(t.size, cacheLine) * cacheLine
	return t
}

// chunks returns how many chunks of a size it takes to hold a count of items.
func chunks(count, size int) int { return (count + size - 1) / size }

// Tensors lists the weights, NAME.weight as taps by inputs by outputs and NAME.bias for each layer.
func (n *Net) Tensors() []Tensor { return n.tensors }

// Tensor returns the tensor of a name that the net has.
func (n *Net) Tensor(name string) Tensor {
	return n.tensors[slices.IndexFunc(n.tensors, func(t Tensor) bool { return t.Name == name })]
}

// Size returns the length of the net's weights.
func (n *Net) Size() int { return n.size }

// Randomise draws the starting weights, so that each layer passes on the variance that it gets.
func (n *Net) Randomise(weights []float32, rng *rand.Rand) {
	for _, l := range n.layers {
		bound := math.Sqrt(3 / float64(len(l.shifts)*l.in.Channels))
		for _, t := range []Tensor{l.weight, l.bias} {
			for i := range t.size {
				weights[t.offset+i] = float32(bound * (2*rng.Float64() - 1))
			}
		}
	}
}

// RandomWeights returns the starting weights that Randomise draws from a seed.
func (n *Net) RandomWeights(seed uint64) []float32 {
	weights := kernel.Aligned(n.size)
	n.Randomise(weights, rand.New(rand.NewPCG(seed, 0)))
	return weights
}

// Work returns the multiplications in training on one sample, forward and back.
func (n *Net) Work() int {
	const products = 3 // for the output, the input's gradient and the weights' gradient
	work := 0
	for _, l := range n.layers {
		for _, s := range l.forwardSpans {
			work += products * s.points * s.taps * l.in.Channels * l.Width
		}
	}
	return work
}
