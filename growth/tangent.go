package growth

import "math"

// Tangent is a straight line through the logarithms of a run of readings.
type Tangent struct {
	// From is the time of the first reading, in hours.
	From float64
	// To is the time of the last reading.
	To float64
	// Rate is the slope per hour.
	Rate float64
	// SE is the standard error of Rate.
	SE float64
	// Level is the line's density at From.
	Level float64
	// Zero is the reading that was taken for no cells. It is 0 unless a given background does not suit the well.
	Zero float64
}

// At returns the reading that the line gives at time t.
func (l Tangent) At(t float64) float64 { return l.Zero + l.Level*math.Exp(l.Rate*(t-l.From)) }

// regression accumulates a weighted least-squares line of y on x. The sums are weighted, and the count is not.
type regression struct {
	count      float64
	sumWeights float64
	sumX       float64
	sumY       float64
	sumXX      float64
	sumXY      float64
	sumYY      float64
}

func (r *regression) add(x, y, weight float64) {
	r.count++
	r.sumWeights += weight
	r.sumX += weight * x
	r.sumY += weight * y
	r.sumXX += weight * x * x
	r.sumXY += weight * x * y
	r.sumYY += weight * y * y
}

// lineThrough returns the unweighted line through some points.
func lineThrough(x, y []float64) regression {
	var line regression
	for i := range x {
		line.add(x[i], y[i], 1)
	}
	return line
}

// at returns the line's y for an x.
func (r *regression) at(x float64) float64 {
	return r.sumY/r.sumWeights + r.slope()*(x-r.sumX/r.sumWeights)
}

// misfit returns the root mean square of the points' distances from an unweighted line.
func (r *regression) misfit() float64 {
	_, residual := r.sumsOfSquares()
	return math.Sqrt(residual / r.count)
}

// spreadX returns the sum of squares of x about its mean.
func (r *regression) spreadX() float64 { return r.sumXX - r.sumX*r.sumX/r.sumWeights }

func (r *regression) slope() float64 { return (r.sumXY - r.sumX*r.sumY/r.sumWeights) / r.spreadX() }

// sumsOfSquares returns the parts of y's sum of squares that the line does and does not explain.
func (r *regression) sumsOfSquares() (explained, residual float64) {
	explained = r.slope() * r.slope() * r.spreadX()
	total := r.sumYY - r.sumY*r.sumY/r.sumWeights
	return explained, max(0, total-explained)
}

// tangent returns the line, where y is the logarithm of a density and x is the hours since the time from.
// It takes the variance of the errors to be at least leastVariance.
func (r *regression) tangent(from, to, leastVariance float64) Tangent {
	_, residual := r.sumsOfSquares()
	variance := max(leastVariance, residual/max(1, r.count-2))
	return Tangent{
		From:  from,
		To:    to,
		Rate:  r.slope(),
		SE:    math.Sqrt(variance / r.spreadX()),
		Level: math.Exp(r.at(0)),
	}
}
