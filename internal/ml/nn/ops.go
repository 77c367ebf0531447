package nn

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

// Add adds two values of one size.
func (n *Net) Add(a, b Value) Value {
	return n.add(&sum{a: a, b: b}, a.Points, a.Channels, a, b)
}

type sum struct {
	a Value
	b Value
}

func (s *sum) forward(p *pass, out Value) { p.isa.Add(p.value(out), p.value(s.a), p.value(s.b)) }

func (s *sum) backward(p *pass, out Value) {
	p.passGradient(s.a, out)
	p.passGradient(s.b, out)
}

// MaxPool gives each channel's largest value over the points.
func (n *Net) MaxPool(x Value) Value { return n.add(&maxPool{in: x}, 1, x.Channels, x) }

type maxPool struct{ in Value }

func (m *maxPool) forward(p *pass, out Value) {
	for row := range p.rows {
		dst := p.value(out)[row*out.Channels:]
		x := p.value(m.in)[row*m.in.Size():][:m.in.Size()]
		copy(dst, p.fold(x, out.Channels, kernel.ISA.Max))
	}
}

// backward gives each channel's gradient to the first point that held its largest value.
func (m *maxPool) backward(p *pass, out Value) {
	x := p.value(m.in)
	dx := p.accumulator(m.in)
	dy := p.gradient(out)
	width := out.Channels
	for i, top := range p.value(out) {
		at := i/width*m.in.Size() + i%width
		last := at + m.in.Size() - width
		for at < last && x[at] != top {
			at += width
		}
		dx[at] += dy[i]
	}
}

// Dropout zeroes a share of x at random in training, and scales the rest up to make good.
func (n *Net) Dropout(x Value, share float32) Value {
	return n.add(&dropout{in: x, share: share}, x.Points, x.Channels, x)
}

type dropout struct {
	in    Value
	share float32
}

func (d *dropout) forward(p *pass, out Value) {
	y := p.value(out)
	copy(y, p.value(d.in))
	if p.rng == nil {
		return
	}
	for i := range y {
		y[i] /= 1 - d.share
		if p.rng.Float32() < d.share {
			y[i] = 0
		}
	}
}

func (d *dropout) backward(p *pass, out Value) {
	y := p.value(out)
	dx := p.accumulator(d.in)
	for i, dy := range p.gradient(out) {
		if y[i] != 0 {
			dx[i] += dy / (1 - d.share)
		}
	}
}

// Sample draws from the normal distribution that the two values describe, and adds weight times its
// Kullback-Leibler divergence from the standard normal to the loss. Outside training it gives the mean.
func (n *Net) Sample(mean, logVariance Value, weight float64) Value {
	op := &sample{mean: mean, logVariance: logVariance, weight: weight}
	return n.add(op, mean.Points, mean.Channels, mean, logVariance)
}

type sample struct {
	mean        Value
	logVariance Value
	weight      float64
}

// maxLogVariance keeps a diverging step from reaching infinity.
const maxLogVariance = 20

func variance(logVariance float32) float64 {
	return math.Exp(min(float64(logVariance), maxLogVariance))
}

func (s *sample) forward(p *pass, out Value) {
	z := p.value(out)
	copy(z, p.value(s.mean))
	if p.rng == nil {
		return
	}
	for i, logVariance := range p.value(s.logVariance) {
		mean := float64(z[i])
		v := variance(logVariance)
		p.loss += s.weight * (mean*mean + v - float64(logVariance) - 1) / 2
		z[i] += float32(math.Sqrt(v) * p.rng.NormFloat64())
	}
}

func (s *sample) backward(p *pass, out Value) {
	z := p.value(out)
	mean := p.value(s.mean)
	logVariance := p.value(s.logVariance)
	dMean := p.accumulator(s.mean)
	dLogVariance := p.accumulator(s.logVariance)
	weight := float32(s.weight) * p.weight
	for i, dz := range p.gradient(out) {
		dMean[i] += dz + weight*mean[i]
		dLogVariance[i] += (dz*(z[i]-mean[i]) + weight*float32(variance(logVariance[i])-1)) / 2
	}
}

// SquaredError adds to the loss the squared differences between y and a target, each times the
// weight of its place. The target gets no gradient.
func (n *Net) SquaredError(y, target Value, weights []float32) {
	n.add(&squaredError{y: y, target: target, weights: weights}, 0, 0, y, target)
}

type squaredError struct {
	y       Value
	target  Value
	weights []float32
}

func (e *squaredError) forward(p *pass, _ Value) {
	for row := range p.rows {
		y := p.value(e.y)[row*len(e.weights):]
		target := p.value(e.target)[row*len(e.weights):]
		var loss float32
		for i, weight := range e.weights {
			loss += weight * (y[i] - target[i]) * (y[i] - target[i])
		}
		p.loss += float64(loss)
	}
}

func (e *squaredError) backward(p *pass, _ Value) {
	all := p.accumulator(e.y)
	for row := range p.rows {
		y := p.value(e.y)[row*len(e.weights):]
		target := p.value(e.target)[row*len(e.weights):]
		dy := all[row*len(e.weights):]
		for i, weight := range e.weights {
			dy[i] += 2 * p.weight * weight * (y[i] - target[i])
		}
	}
}
