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
	net                 *Net
	isa                 kernel.ISA
	weights, transposed []float32
	values              [][]float32
	// own holds each node's buffer for its gradient. gradients holds what has reached the node in this
	// pass: nothing, that buffer, or a later node's, which is borrowed until it must be added to.
	own, gradients [][]float32
	scratch, zeros []float32

	rows int
	// rng is nil outside training.
	rng  *rand.Rand
	loss float64
	// total gets the gradient of the weights, to which each sample counts by weight.
	total  []float32
	weight float32
}

func (n *Net) newPass(isa kernel.ISA, weights []float32, rows int) *pass {
	p := &pass{net: n, isa: isa, weights: weights, gradients: make([][]float32, len(n.nodes))}
	largest := 0
	for _, node := range n.nodes {
		p.values, p.own = append(p.values, kernel.Aligned(rows*node.size)), append(p.own, kernel.Aligned(rows*node.size))
		largest = max(largest, node.size)
	}
	p.scratch, p.zeros = kernel.Aligned(rows*largest), kernel.Aligned(largest)
	return p
}

func (p *pass) value(v Value) []float32 { return p.values[v.node][:p.rows*v.Size()] }

func (p *pass) gradient(v Value) []float32 { return p.gradients[v.node] }

// gradientOf returns where to write a value's gradient, and what it has got so far, which the caller
// must add. The first is nil if it needs none, and the second if it has none yet.
func (p *pass) gradientOf(v Value) (dst, sofar []float32) {
	if !p.net.nodes[v.node].learns {
		return nil, nil
	}
	dst, sofar = p.own[v.node][:p.rows*v.Size()], p.gradients[v.node]
	p.gradients[v.node] = dst
	return dst, sofar
}

// accumulator returns a value's gradient so far, to be added to in place.
func (p *pass) accumulator(v Value) []float32 {
	dst, sofar := p.gradientOf(v)
	if dst == nil {
		return p.scratch[:p.rows*v.Size()]
	}
	clear(dst[copy(dst, sofar):])
	return dst
}

// share adds another value's gradient to that of v.
func (p *pass) share(v, other Value) {
	switch dst, sofar := p.gradientOf(v); {
	case sofar != nil:
		p.isa.Add(dst, sofar, p.gradient(other))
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
	p.rows, p.loss = len(samples), 0
	for _, feed := range feeds {
		size := feed.Value.Size()
		for i, sample := range samples {
			feed.Fill(p.value(feed.Value)[i*size:][:size], sample, p.rng)
		}
	}
	for _, i := range nodes {
		p.net.nodes[i].op.forward(p, p.net.whole(i))
	}
}

// backward adds the gradient of the loss to p.total.
func (p *pass) backward(nodes []int) {
	clear(p.gradients)
	for _, i := range slices.Backward(nodes) {
		if node := p.net.nodes[i]; node.learns {
			node.op.backward(p, p.net.whole(i))
		}
	}
}

func (n *Net) whole(node int) Value { return Value{1, n.nodes[node].size, node} }

// plan lists, in order, the nodes to compute for the wanted ones, given the feeds.
func (n *Net) plan(feeds []Feed, wanted func(node int) bool) []int {
	var nodes []int
	needed := make([]bool, len(n.nodes))
	for i, node := range slices.Backward(n.nodes) {
		if (needed[i] || wanted(i)) && !slices.ContainsFunc(feeds, func(f Feed) bool { return f.Value.node == i }) {
			nodes = append(nodes, i)
			for _, input := range node.inputs {
				needed[input.node] = true
			}
		}
	}
	slices.Reverse(nodes)
	return nodes
}

// passRows returns how many samples to take at once: few enough to stay in the cache, and enough
// that their work outweighs reading the weights and adding up their gradient.
func (n *Net) passRows() int {
	const productsPerWeight, most = 150, 16
	rows := 4
	for rows < most && rows*n.Work() < productsPerWeight*n.size {
		rows *= 2
	}
	return rows
}

// Run returns a value for each of the samples. The feeds must cover all that it depends on.
func (n *Net) Run(ctx context.Context, weights []float32, feeds []Feed, samples []int, out Value, workers int) (matrix.Matrix, error) {
	nodes, rows := n.plan(feeds, func(node int) bool { return node == out.node }), n.passRows()
	result := matrix.New(len(samples), out.Size())
	return result, parallel.DoWith(ctx, workers, (len(samples)+rows-1)/rows, func() func(int) {
		p := n.newPass(kernel.Best(), weights, rows)
		return func(i int) {
			p.forward(feeds, nodes, samples[i*rows:min((i+1)*rows, len(samples))])
			copy(result.Data[i*rows*out.Size():], p.value(out))
		}
	})
}
