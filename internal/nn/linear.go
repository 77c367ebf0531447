package nn

import "github.com/auxo-bio/auxo/internal/kernel"

// leak is the slope of the activation below zero.
const leak = 0.01

// Layer describes a dense layer or a convolution.
type Layer struct {
	Name string
	// Width is the number of channels that it gives.
	Width int
	// Leaky applies a leaky ReLU to them.
	Leaky bool
	// Frozen keeps the weights as they are in training.
	Frozen bool
}

// Dense applies a layer to each of x's points alone. Flatten x for a fully connected layer.
func (n *Net) Dense(x Value, l Layer) Value { return n.linear(x, l, 0) }

// Causal adds a convolution of three taps, which sees each point and two before it, dilation apart.
func (n *Net) Causal(x Value, l Layer, dilation int) Value {
	return n.linear(x, l, 2*dilation, dilation, 0)
}

// Centred adds a convolution of three taps, which sees each point and its two neighbours.
func (n *Net) Centred(x Value, l Layer) Value { return n.linear(x, l, 1, 0, -1) }

// Residual adds two causal convolutions to x, which first passes a dense layer if its width differs.
func (n *Net) Residual(x Value, name string, width, dilation int) Value {
	h := n.Causal(x, Layer{Name: name + ".first", Width: width, Leaky: true}, dilation)
	h = n.Causal(h, Layer{Name: name + ".second", Width: width, Leaky: true}, dilation)
	if x.Channels != width {
		x = n.Dense(x, Layer{Name: name + ".skip", Width: width})
	}
	return n.Add(h, x)
}

// linear gives y[t] = bias + Σ x[t - shift] · weight[tap], with zeros beyond x's ends.
type linear struct {
	Layer
	in           Value
	shifts       []int
	weight, bias Tensor
}

func (n *Net) linear(x Value, layer Layer, shifts ...int) Value {
	l := &linear{layer, x, shifts, n.tensor(layer.Name+".weight", len(shifts), x.Channels, layer.Width), n.tensor(layer.Name+".bias", layer.Width)}
	n.layers = append(n.layers, l)
	out := n.add(l, x.Points, layer.Width, x)
	n.nodes[out.node].learns = n.nodes[out.node].learns || !layer.Frozen
	return out
}

// overlap returns the first points of x and of y that a tap joins, and how many it does. No product
// is spent on the padding.
func (l *linear) overlap(shift int) (x, y, points int) {
	x, y = max(0, -shift), max(0, shift)
	return x, y, l.in.Points - x - y
}

// runs returns the lengths into which a pass's points divide: one sample for a convolution, and all
// together for a dense layer.
func (l *linear) runs(p *pass) (count, points int) {
	if len(l.shifts) == 1 {
		return 1, p.rows * l.in.Points
	}
	return p.rows, l.in.Points
}

// tap returns one tap's part of the weights, of their transposes or of their gradient.
func (l *linear) tap(all []float32, tap int) []float32 {
	size := l.in.Channels * l.Width
	return all[l.weight.offset+tap*size:][:size]
}

// unshifted returns the tap that reaches every point, and so can start a sum.
func (l *linear) unshifted() int { return len(l.shifts) - 1 + min(0, l.shifts[len(l.shifts)-1]) }

func (l *linear) forward(p *pass, out Value) {
	inputs, first := l.in.Channels, l.unshifted()
	count, points := l.runs(p)
	for run := range count {
		x, y := p.value(l.in)[run*points*inputs:], p.value(out)[run*points*l.Width:][:points*l.Width]
		p.isa.Gemm(y, l.bias.Of(p.weights), kernel.Rows(x, inputs), l.tap(p.weights, first), points, l.Width, inputs)
		for tap, shift := range l.shifts {
			if from, to, m := l.overlap(shift); tap != first && m > 0 {
				p.isa.Gemm(y[to*l.Width:], y[to*l.Width:], kernel.Rows(x[from*inputs:], inputs), l.tap(p.weights, tap), m, l.Width, inputs)
			}
		}
		if l.Leaky {
			p.isa.Leaky(y, y, leak)
		}
	}
}

func (l *linear) backward(p *pass, out Value) {
	inputs := l.in.Channels
	count, points := l.runs(p)
	dx, sofar := p.gradientOf(l.in)
	for run := range count {
		dy := p.gradient(out)[run*points*l.Width:][:points*l.Width]
		if l.Leaky {
			p.isa.LeakyGradient(p.scratch[:len(dy)], dy, p.value(out)[run*len(dy):], leak)
			dy = p.scratch[:len(dy)]
		}
		at := run * points * inputs
		if !l.Frozen {
			l.weightGradient(p, p.value(l.in)[at:], dy, points)
		}
		switch {
		case sofar != nil:
			l.inputGradient(p, dx[at:], sofar[at:][:points*inputs], dy, points)
		case dx != nil:
			l.inputGradient(p, dx[at:], p.zeros[:inputs], dy, points)
		}
	}
}

func (l *linear) weightGradient(p *pass, x, dy []float32, points int) {
	inputs, bias := l.in.Channels, l.bias.Of(p.total)
	p.isa.Gemm(bias, bias, kernel.Strided{Data: p.one[:]}, dy, 1, l.Width, points)
	for tap, shift := range l.shifts {
		from, to, _ := l.overlap(shift)
		if sum, k := l.tap(p.total, tap), points-from-to; k > 0 {
			p.isa.Gemm(sum, sum, kernel.Columns(x[from*inputs:], inputs), dy[to*l.Width:], inputs, l.Width, k)
		}
	}
}

func (l *linear) inputGradient(p *pass, dx, start, dy []float32, points int) {
	inputs, first := l.in.Channels, l.unshifted()
	p.isa.Gemm(dx, start, kernel.Rows(dy, l.Width), l.tap(p.transposed, first), points, inputs, l.Width)
	for tap, shift := range l.shifts {
		if from, to, m := l.overlap(shift); tap != first && m > 0 {
			p.isa.Gemm(dx[from*inputs:], dx[from*inputs:], kernel.Rows(dy[to*l.Width:], l.Width), l.tap(p.transposed, tap), m, inputs, l.Width)
		}
	}
}

func (l *linear) transpose(transposed, weights []float32) {
	for tap := range l.shifts {
		kernel.Transpose(l.tap(transposed, tap), l.tap(weights, tap), l.Width)
	}
}
