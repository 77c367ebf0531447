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
	weight       Tensor
	bias         Tensor
	forwardSpans []span
	// backwardSpans give the gradient of x. That is a convolution too, of the gradient of y, by the taps
	// transposed and in reverse.
	backwardSpans []span
}

// linear adds a layer with one tap for each shift.
func (n *Net) linear(x Value, layer Layer, shifts ...int) Value {
	taps := len(shifts)
	first, last := shifts[0], shifts[taps-1]
	step := (first - last) / max(1, taps-1)
	l := &linear{
		Layer:         layer,
		in:            x,
		shifts:        shifts,
		weight:        n.addTensor(layer.Name+".weight", taps, x.Channels, layer.Width),
		bias:          n.addTensor(layer.Name+".bias", layer.Width),
		forwardSpans:  spans(x.Points, taps, first, step),
		backwardSpans: spans(x.Points, taps, -last, step),
	}
	n.layers = append(n.layers, l)
	out := n.add(l, x.Points, layer.Width, x)
	if !layer.Frozen {
		n.nodes[out.node].learns = true
	}
	return out
}

// span is a run of outputs that the same taps reach, so that no product is spent on padding.
type span struct {
	// to is the first output of the run, and points is how many it has.
	to     int
	points int
	// tap is the first tap that reaches the run, and taps is how many do.
	tap  int
	taps int
	// from is the input that the first tap reads. Each later tap reads step points further on.
	from int
	step int
}

// spans divides a convolution's outputs into runs.
func spans(points, taps, firstShift, step int) []span {
	var all []span
	for t := range points {
		s := span{to: t, points: 1, step: step}
		for tap := taps - 1; tap >= 0; tap-- {
			from := t - firstShift + tap*step
			if from >= 0 && from < points {
				s.tap = tap
				s.taps++
				s.from = from
			}
		}
		last := len(all) - 1
		if last >= 0 && all[last].tap == s.tap && all[last].taps == s.taps {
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
		dst := y[s.to*outputs:]
		rows := kernel.Rows(x[s.from*inputs:], inputs)
		taps := weights[s.tap*inputs*outputs:]
		isa.Convolve(dst, first, rows, taps, samples*s.points, outputs, inputs, s.taps, s.step*inputs)
	}
}

// samplesAtOnce returns how many of a pass's samples the layer takes at once.
func (l *linear) samplesAtOnce(p *pass) int {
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
	samples := l.samplesAtOnce(p)
	size := l.in.Points * l.Width
	for row := 0; row < p.rows; row += samples {
		y := p.value(out)[row*size:][:samples*size]
		bias := l.bias.Of(p.weights)
		x := p.value(l.in)[row*l.in.Size():]
		convolve(p.isa, l.forwardSpans, samples, y, bias, x, l.weight.Of(p.weights), l.in.Channels, l.Width)
		if l.Leaky {
			p.isa.Leaky(y, y, leak)
		}
	}
}

func (l *linear) backward(p *pass, out Value) {
	samples := l.samplesAtOnce(p)
	size := l.in.Points * l.Width
	dx, soFar := p.gradientOf(l.in)
	for row := 0; row < p.rows; row += samples {
		dy := p.gradient(out)[row*size:][:samples*size]
		at := row * l.in.Size()
		if l.Leaky {
			p.isa.LeakyGradient(p.scratch[:len(dy)], dy, p.value(out)[row*size:], leak)
			dy = p.scratch[:len(dy)]
		}
		if dx != nil {
			start := p.zeros[:l.in.Channels]
			if soFar != nil {
				start = soFar[at:]
			}
			weights := l.weight.Of(p.transposed)
			convolve(p.isa, l.backwardSpans, samples, dx[at:], start, dy, weights, l.Width, l.in.Channels)
		}
		if !l.Frozen {
			l.addWeightGradient(p, p.value(l.in)[at:], dy)
		}
	}
}

// addWeightGradient adds the gradient of the weights and of the bias to the pass's total.
func (l *linear) addWeightGradient(p *pass, x, dy []float32) {
	inputs := l.in.Channels
	points := len(dy) / l.Width
	for tap, shift := range l.shifts {
		from, to := max(0, -shift), max(0, shift)
		sum := l.tap(p.total, tap)
		overlap := points - from - to
		if overlap > 0 {
			p.isa.Gemm(sum, sum, kernel.Columns(x[from*inputs:], inputs), dy[to*l.Width:], inputs, l.Width, overlap)
		}
	}
	bias := l.bias.Of(p.total)
	p.isa.Add(bias, bias, p.fold(dy, l.Width, kernel.ISA.Add))
}

// transpose writes the layer's taps as the backward pass reads them: transposed, and in reverse order.
func (l *linear) transpose(transposed, weights []float32) {
	for tap := range l.shifts {
		kernel.Transpose(l.tap(transposed, len(l.shifts)-1-tap), l.tap(weights, tap), l.Width)
	}
}
