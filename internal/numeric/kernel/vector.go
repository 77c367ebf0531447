package kernel

import "math"

// Each routine here gives its whole vectors to the assembly, and does the rest itself. That loop is
// also the twin. Every slice must be at least as long as the first, and dst may be one of the others.

// Add sets dst to x + y.
func (s ISA) Add(dst, x, y []float32) {
	x, y = x[:len(dst)], y[:len(dst)]
	for i := s.add(dst, x, y); i < len(dst); i++ {
		dst[i] = x[i] + y[i]
	}
}

// Max sets dst to the larger of x and y.
func (s ISA) Max(dst, x, y []float32) {
	x, y = x[:len(dst)], y[:len(dst)]
	for i := s.max(dst, x, y); i < len(dst); i++ {
		dst[i] = max(x[i], y[i])
	}
}

// Leaky sets dst to x, times slope where it is negative. The slope is from 0 to 1.
func (s ISA) Leaky(dst, x []float32, slope float32) {
	x = x[:len(dst)]
	for i := s.leaky(dst, x, slope); i < len(dst); i++ {
		dst[i] = max(x[i], slope*x[i])
	}
}

// LeakyGradient sets dst to g, times slope where y is negative.
func (s ISA) LeakyGradient(dst, g, y []float32, slope float32) {
	g, y = g[:len(dst)], y[:len(dst)]
	factors := [2]float32{1, slope}
	for i := s.leakyGradient(dst, g, y, 1-slope); i < len(dst); i++ {
		dst[i] = g[i] * factors[math.Float32bits(y[i])>>31]
	}
}

// AdamStep holds the constants of one step of Adam.
type AdamStep struct {
	// Gain1 and Gain2 are 1-β₁ and 1-β₂.
	Gain1, Gain2 float32
	// Rate and Epsilon include the corrections for bias.
	Rate, Epsilon float32
	// Keep is the share of a weight that decay leaves.
	Keep float32
}

// Adam moves the moments m and v toward the gradient g and its square, and updates the weights w.
func (s ISA) Adam(w, g, m, v []float32, k AdamStep) {
	g, m, v = g[:len(w)], m[:len(w)], v[:len(w)]
	for i := s.adam(w, g, m, v, k); i < len(w); i++ {
		m[i] += k.Gain1 * (g[i] - m[i])
		v[i] += k.Gain2 * (g[i]*g[i] - v[i])
		w[i] = k.Keep*w[i] - k.Rate*m[i]/(float32(math.Sqrt(float64(v[i])))+k.Epsilon)
	}
}

// AddGap adds |x - from| to dst.
func (s ISA) AddGap(dst, x []float32, from float32) {
	x = x[:len(dst)]
	for i := s.addGap(dst, x, from); i < len(dst); i++ {
		dst[i] += float32(math.Abs(float64(x[i] - from)))
	}
}

// AddSquaredGap adds (x - from)² to dst.
func (s ISA) AddSquaredGap(dst, x []float32, from float32) {
	x = x[:len(dst)]
	for i := s.addSquaredGap(dst, x, from); i < len(dst); i++ {
		dst[i] += (x[i] - from) * (x[i] - from)
	}
}

// AddDifference adds scale (x - y) to dst.
func (s ISA) AddDifference(dst, x, y []float32, scale float32) {
	x, y = x[:len(dst)], y[:len(dst)]
	for i := s.addDifference(dst, x, y, scale); i < len(dst); i++ {
		dst[i] += scale * (x[i] - y[i])
	}
}

// Shortfall sets dst to the square of what x + offset lacks of top, divided by the curvature, which
// is first raised to least. It is zero where nothing lacks.
func (s ISA) Shortfall(dst, x, offset, curvature []float32, top, least float32) {
	x, offset, curvature = x[:len(dst)], offset[:len(dst)], curvature[:len(dst)]
	for i := s.shortfall(dst, x, offset, curvature, top, least); i < len(dst); i++ {
		gap := max(0, top-(x[i]+offset[i]))
		dst[i] = gap * gap / max(curvature[i], least)
	}
}

// ArgMax returns the first index of the largest element. x must not be empty.
func (s ISA) ArgMax(x []float32) int {
	best, done := s.argMax(x)
	for i := done; i < len(x); i++ {
		if x[i] > x[best] {
			best = i
		}
	}
	return best
}
