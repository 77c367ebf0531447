package nn

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
)

// Feed gives a value from the data. Fill writes one sample's numbers, and may be called from several
// goroutines at once. While the net learns it gets random numbers to vary them with, and otherwise nil.
type Feed struct {
	Value Value
	Fill  func(dst []float32, sample int, rng *rand.Rand)
}

// RowsOf feeds a value with the rows of a matrix.
func RowsOf(v Value, x matrix.Matrix) Feed {
	return Feed{Value: v, Fill: func(dst []float32, row int, _ *rand.Rand) { copy(dst, x.Row(row)) }}
}

// pass is the memory in which one goroutine takes a few samples through a net, and back.
type pass struct {
	net        *Net
	isa        kernel.ISA
	weights    []float32
	transposed []float32
	// values holds each node's output.
	values [][]float32
	// buffers holds each node's own memory for its gradient.
	buffers [][]float32
	// gradients holds what has reached each node in this pass: nothing, its own buffer, or a later
	// node's, which is borrowed until it must be added to.
	gradients [][]float32
	scratch   []float32
	zeros     []float32

	// rows is the number of samples in this pass.
	rows int
	// rng is nil outside training.
	rng  *rand.Rand
	loss float64
	// total gets the gradient of the weights, to which each sample counts by weight.
	total  []float32
	weight float32
}

// newPass returns the memory for up to so many samples at once.
func (n *Net) newPass(isa kernel.ISA, weights []float32, rows int) *pass {
	p := &pass{net: n, isa: isa, weights: weights, gradients: make([][]float32, len(n.nodes))}
	largest := 0
	for _, node := range n.nodes {
		p.values = append(p.values, kernel.Aligned(rows*node.size))
		p.buffers = append(p.buffers, kernel.Aligned(rows*node.size))
		largest = max(largest, node.size)
	}
	p.scratch = kernel.Aligned(rows * largest)
	p.zeros = kernel.Aligned(largest)
	return p
}

func (p *pass) value(v Value) []float32 { return p.values[v.node][:p.rows*v.Size()] }

func (p *pass) gradient(v Value) []float32 { return p.gradients[v.node] }

// gradientOf returns where to write a value's gradient, and what it has got so far, which the caller
// must add. The first is nil if it needs none, and the second if it has none yet.
func (p *pass) gradientOf(v Value) (dst, soFar []float32) {
	if !p.net.nodes[v.node].learns {
		return nil, nil
	}
	dst = p.buffers[v.node][:p.rows*v.Size()]
	soFar = p.gradients[v.node]
	p.gradients[v.node] = dst
	return dst, soFar
}

// accumulator returns a value's gradient so far, to be added to in place.
func (p *pass) accumulator(v Value) []float32 {
	dst, soFar := p.gradientOf(v)
	if dst == nil {
		return p.scratch[:p.rows*v.Size()]
	}
	copied := copy(dst, soFar)
	clear(dst[copied:])
	return dst
}

// passGradient adds another value's gradient to that of v.
func (p *pass) passGradient(v, other Value) {
	dst, soFar := p.gradientOf(v)
	switch {
	case soFar != nil:
		p.isa.Add(dst, soFar, p.gradient(other))
	case dst != nil:
		p.gradients[v.node] = p.gradient(other)
	}
}

// fold combines the rows of x, which may be the scratch space, into one that lies there. Halving them
// each time makes a few long calls of many short ones.
func (p *pass) fold(x []float32, width int, combine func(isa kernel.ISA, dst, x, y []float32)) []float32 {
	for rows := len(x) / width; rows > 1; rows -= rows / 2 {
		half := rows / 2 * width
		combine(p.isa, p.scratch[:half], x, x[len(x)-half:])
		copy(p.scratch[half:], x[half:len(x)-half]) // an odd row in the middle
		x = p.scratch[:len(x)-half]
	}
	return x
}

// forward computes the listed nodes for some samples.
func (p *pass) forward(feeds []Feed, nodes, samples []int) {
	p.rows = len(samples)
	p.loss = 0
	for _, feed := range feeds {
		size := feed.Value.Size()
		for i, sample := range samples {
			feed.Fill(p.value(feed.Value)[i*size:][:size], sample, p.rng)
		}
	}
	for _, i := range nodes {
		p.net.nodes[i].op.forward(p, p.net.flatValue(i))
	}
}

// backward adds the gradient of the loss to p.total.
func (p *pass) backward(nodes []int) {
	clear(p.gradients)
	for _, i := range slices.Backward(nodes) {
		if node := p.net.nodes[i]; node.learns {
			node.op.backward(p, p.net.flatValue(i))
		}
	}
}

// flatValue returns a node's output as one row.
func (n *Net) flatValue(node int) Value {
	return Value{Points: 1, Channels: n.nodes[node].size, node: node}
}

// plan lists, in order, the nodes to compute for the wanted ones, given the feeds.
func (n *Net) plan(feeds []Feed, wanted func(node int) bool) []int {
	var nodes []int
	needed := make([]bool, len(n.nodes))
	for i, node := range slices.Backward(n.nodes) {
		if !needed[i] && !wanted(i) {
			continue
		}
		fed := slices.ContainsFunc(feeds, func(f Feed) bool { return f.Value.node == i })
		if fed {
			continue
		}
		nodes = append(nodes, i)
		for _, input := range node.inputs {
			needed[input.node] = true
		}
	}
	slices.Reverse(nodes)
	return nodes
}

const (
	// A pass takes from minPassRows to maxPassRows samples, which is few enough to stay in the cache.
	minPassRows = 4
	maxPassRows = 16
	// productsPerWeight is the work in a pass that outweighs reading the weights and adding up their gradient.
	productsPerWeight = 150
)

// passRows returns how many samples to take at once.
func (n *Net) passRows() int {
	rows := minPassRows
	for rows < maxPassRows && rows*n.Work() < productsPerWeight*n.size {
		rows *= 2
	}
	return rows
}

// Run returns a value for each of the samples. The feeds must cover all that it depends on.
func (n *Net) Run(
	ctx context.Context, weights []float32, feeds []Feed, samples []int, out Value, workers int,
) (matrix.Matrix, error) {
	nodes := n.plan(feeds, func(node int) bool { return node == out.node })
	rows := n.passRows()
	result := matrix.New(len(samples), out.Size())
	err := parallel.DoWith(ctx, workers, chunks(len(samples), rows), func() func(int) {
		p := n.newPass(kernel.Best(), weights, rows)
		return func(chunk int) {
			start := chunk * rows
			end := min(start+rows, len(samples))
			p.forward(feeds, nodes, samples[start:end])
			copy(result.Data[start*out.Size():], p.value(out))
		}
	})
	return result, err
}
