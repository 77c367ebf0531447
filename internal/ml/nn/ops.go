package nn

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

// Add adds two values of one size.
func (n *Net) Add(a, b Value) Value { return n.add(&sum{a, b}, a.Points, a.Channels, a, b) }

type sum struct{ a, b Value }

func (s *sum) forward(p *pass, out Value) { p.isa.Add(p.value(out), p.value(s.a), p.value(s.b)) }

func (s *sum) backward(p *pass, out Value) {
	p.share(s.a, out)
	p.share(s.b, out)
}

// MaxPool gives each channel's largest value over the points.
func (n *Net) MaxPool(x Value) Value { return n.add(&maxPool{x}, 1, x.Channels, x) }

type maxPool struct{ in Value }

func (m *maxPool) forward(p *pass, out Value) {
	for row := range p.rows {
		copy(p.value(out)[row*out.Channels:], p.fold(p.value(m.in)[row*m.in.Size():][:m.in.Size()], out.Channels, kernel.ISA.Max))
	}
}

func (m *maxPool) backward(p *pass, out Value) {
	x, dx, dy := p.value(m.in), p.accumulator(m.in), p.gradient(out)
	width := out.Channels
	for i, top := range p.value(out) {
		at := i/width*m.in.Size() + i%width
		for last := at + m.in.Size() - width; at < last && x[at] != top; {
			at += width
		}
		dx[at] += dy[i]
	}
}

// Dropout zeroes a share of x at random in training, and scales the rest up to make good.
func (n *Net) Dropout(x Value, share float32) Value {
	return n.add(&dropout{x, share}, x.Points, x.Channels, x)
}

type dropout struct {
	in    Value
	share float32
}

func (d *dropout) forward(p *pass, out Value) {
	y := p.value(out)
	if copy(y, p.value(d.in)); p.rng == nil {
		return
	}
	for i := range y {
		if y[i] /= 1 - d.share; p.rng.Float32() < d.share {
			y[i] = 0
		}
	}
}

func (d *dropout) backward(p *pass, out Value) {
	y, dx := p.value(out), p.accumulator(d.in)
	for i, dy := range p.gradient(out) {
		if y[i] != 0 {
			dx[i] += dy / (1 - d.share)
		}
	}
}

// Sample draws from the normal distribution that the two values describe, and adds weight times its
// Kullback-Leibler divergence from the standard normal to the loss. Outside training it gives the mean.
func (n *Net) Sample(mean, logVariance Value, weight float64) Value {
	return n.add(&sample{mean, logVariance, weight}, mean.Points, mean.Channels, mean, logVariance)
}

type sample struct {
	mean, logVariance Value
	weight            float64
}

// variance keeps a diverging step from reaching infinity.
func variance(log float32) float64 { return math.Exp(min(float64(log), 20)) }

func (s *sample) forward(p *pass, out Value) {
	z := p.value(out)
	if copy(z, p.value(s.mean)); p.rng == nil {
		return
	}
	for i, log := range p.value(s.logVariance) {
		mean, v := float64(z[i]), variance(log)
		p.loss += s.weight * (mean*mean + v - float64(log) - 1) / 2
		z[i] += float32(math.Sqrt(v) * p.rng.NormFloat64())
	}
}

func (s *sample) backward(p *pass, out Value) {
	z, mean, log := p.value(out), p.value(s.mean), p.value(s.logVariance)
	dMean, dLog, weight := p.accumulator(s.mean), p.accumulator(s.logVariance), float32(s.weight)*p.weight
	for i, dz := range p.gradient(out) {
		dMean[i] += dz + weight*mean[i]
		dLog[i] += (dz*(z[i]-mean[i]) + weight*float32(variance(log[i])-1)) / 2
	}
}

// SquaredError adds to the loss the squared differences between y and a target, each times the
// weight of its place. The target gets no gradient.
func (n *Net) SquaredError(y, target Value, weights []float32) {
	n.add(&squaredError{y, target, weights}, 0, 0, y, target)
}

type squaredError struct {
	y, target Value
	weights   []float32
}

func (e *squaredError) forward(p *pass, _ Value) {
	for row := range p.rows {
		y, target := p.value(e.y)[row*len(e.weights):], p.value(e.target)[row*len(e.weights):]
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
		y, target, dy := p.value(e.y)[row*len(e.weights):], p.value(e.target)[row*len(e.weights):], all[row*len(e.weights):]
		for i, weight := range e.weights {
			dy[i] += 2 * p.weight * weight * (y[i] - target[i])
		}
	}
}
