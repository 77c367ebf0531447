package nn

import "github.com/auxo-bio/auxo/internal/numeric/kernel"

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

// linear gives y[t] = bias + Σ x[t - shift] · weight[tap], with zeros beyond x's ends. The shifts fall
// by equal steps.
type linear struct {
	Layer
	in           Value
	shifts       []int
	weight, bias Tensor
	// The gradient of x is a convolution too, of that of y, by the taps transposed and in reverse.
	forth, back []span
}

func (n *Net) linear(x Value, layer Layer, shifts ...int) Value {
	l := &linear{Layer: layer, in: x, shifts: shifts, weight: n.tensor(layer.Name+".weight", len(shifts), x.Channels, layer.Width), bias: n.tensor(layer.Name+".bias", layer.Width)}
	step := (shifts[0] - shifts[len(shifts)-1]) / max(1, len(shifts)-1)
	l.forth, l.back = spans(x.Points, len(shifts), shifts[0], step), spans(x.Points, len(shifts), -shifts[len(shifts)-1], step)
	n.layers = append(n.layers, l)
	out := n.add(l, x.Points, layer.Width, x)
	n.nodes[out.node].learns = n.nodes[out.node].learns || !layer.Frozen
	return out
}

// span is a run of outputs that the same taps reach, so that no product is spent on padding.
type span struct {
	to, points int
	// tap is the first that reaches it, from the input at from. The others read step further on each.
	tap, taps, from, step int
}

func spans(points, taps, firstShift, step int) []span {
	var all []span
	for t := range points {
		s := span{to: t, points: 1, step: step}
		for tap := taps - 1; tap >= 0; tap-- {
			if from := t - firstShift + tap*step; from >= 0 && from < points {
				s.tap, s.taps, s.from = tap, s.taps+1, from
			}
		}
		if last := len(all) - 1; last >= 0 && all[last].tap == s.tap && all[last].taps == s.taps {
			all[last].points++
		} else {
			all = append(all, s)
		}
	}
	return all
}

// convolve sets y to start + the convolution of x, for some samples. A start that is one row is for
// all the points. Only a dense layer takes several samples at once, as one longer span.
func convolve(isa kernel.ISA, spans []span, samples int, y, start, x, weights []float32, inputs, outputs int) {
	for _, s := range spans {
		first := start
		if len(start) > outputs {
			first = start[s.to*outputs:][:samples*s.points*outputs]
		}
		isa.Convolve(y[s.to*outputs:], first, kernel.Rows(x[s.from*inputs:], inputs), weights[s.tap*inputs*outputs:], samples*s.points, outputs, inputs, s.taps, s.step*inputs)
	}
}

// together returns how many of a pass's samples the layer takes at once.
func (l *linear) together(p *pass) int {
	if len(l.shifts) == 1 {
		return p.rows
	}
	return 1
}

// tap returns one tap's part of the weights, of their transposes or of their gradient.
func (l *linear) tap(all []float32, tap int) []float32 {
	size := l.in.Channels * l.Width
	return l.weight.Of(all)[tap*size:][:size]
}

func (l *linear) forward(p *pass, out Value) {
	samples, size := l.together(p), l.in.Points*l.Width
	for row := 0; row < p.rows; row += samples {
		y := p.value(out)[row*size:][:samples*size]
		convolve(p.isa, l.forth, samples, y, l.bias.Of(p.weights), p.value(l.in)[row*l.in.Size():], l.weight.Of(p.weights), l.in.Channels, l.Width)
		if l.Leaky {
			p.isa.Leaky(y, y, leak)
		}
	}
}

func (l *linear) backward(p *pass, out Value) {
	samples, size := l.together(p), l.in.Points*l.Width
	dx, sofar := p.gradientOf(l.in)
	for row := 0; row < p.rows; row += samples {
		dy, at := p.gradient(out)[row*size:][:samples*size], row*l.in.Size()
		if l.Leaky {
			p.isa.LeakyGradient(p.scratch[:len(dy)], dy, p.value(out)[row*size:], leak)
			dy = p.scratch[:len(dy)]
		}
		if dx != nil {
			start := p.zeros[:l.in.Channels]
			if sofar != nil {
				start = sofar[at:]
			}
			convolve(p.isa, l.back, samples, dx[at:], start, dy, l.weight.Of(p.transposed), l.Width, l.in.Channels)
		}
		if !l.Frozen {
			l.weightGradient(p, p.value(l.in)[at:], dy)
		}
	}
}

func (l *linear) weightGradient(p *pass, x, dy []float32) {
	inputs, points := l.in.Channels, len(dy)/l.Width
	for tap, shift := range l.shifts {
		from, to := max(0, -shift), max(0, shift)
		if sum, k := l.tap(p.total, tap), points-from-to; k > 0 {
			p.isa.Gemm(sum, sum, kernel.Columns(x[from*inputs:], inputs), dy[to*l.Width:], inputs, l.Width, k)
		}
	}
	bias := l.bias.Of(p.total)
	p.isa.Add(bias, bias, p.fold(dy, l.Width, kernel.ISA.Add))
}

func (l *linear) transpose(transposed, weights []float32) {
	for tap := range l.shifts {
		kernel.Transpose(l.tap(transposed, len(l.shifts)-1-tap), l.tap(weights, tap), l.Width)
	}
}
