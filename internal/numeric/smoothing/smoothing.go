// Package smoothing estimates the noise, the level and the derivatives of a curve from its readings.
package smoothing

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// terms is the number of coefficients of a cubic.
const terms = 4

// LeastValues is how many it takes to fit a cubic, and to have one to spare.
const LeastValues = terms + 1

// Mix is a weighted sum of a curve's level, its slope and its second derivative.
type Mix struct {
	Level     float64
	Slope     float64
	Curvature float64
}

// Estimate is a value and its standard error.
type Estimate struct {
	Value float64
	SE    float64
}

// Curve is some readings. There must be LeastValues of them, and their times must rise.
type Curve struct {
	Times  []float64
	Values []float64
	// Noise has the standard deviation of each value's error.
	Noise []float64
}

// At estimates a Mix at one of the readings, from a cubic through those around it. It takes in ever more of them, until
// the estimate no longer agrees with the earlier ones. So it averages widely where the curve is smooth, and little at a
// kink. This is the rule of intersecting confidence intervals.
func (c Curve) At(reading int, mix Mix) Estimate {
	const (
		// Two estimates agree if they lie within this many of each one's standard errors of some common value.
		agreement = 1.7
		// Each window reaches this many times as far as the last.
		widening = 1.4
		// Of the windows that agree, the last is the one most likely to hold the start of a bend. So the estimate is
		// that of this many windows before it.
		stepsBack = 1
	)
	var agreeing []Estimate
	low, high := math.Inf(-1), math.Inf(1)
	for reach := LeastValues / 2; reach <= len(c.Times)/2; reach = max(reach+1, int(widening*float64(reach))) {
		e := c.cubicAt(reading, reach, mix)
		low = max(low, e.Value-agreement*e.SE)
		high = min(high, e.Value+agreement*e.SE)
		if low > high && len(agreeing) > 0 {
			break
		}
		agreeing = append(agreeing, e)
	}
	return agreeing[max(0, len(agreeing)-1-stepsBack)]
}

// cubicAt fits so many readings on each side of one. Near an end it takes as many, and so more on the other side.
func (c Curve) cubicAt(reading, reach int, mix Mix) Estimate {
	count := min(2*reach+1, len(c.Times))
	first := max(0, min(reading-reach, len(c.Times)-count))
	centre := c.Times[reading]
	// The farthest reading keeps a little weight.
	width := max(centre-c.Times[first], c.Times[first+count-1]-centre) * (1 + 1/float64(reach))

	var moments [2*terms - 1]float64
	for i := first; i < first+count; i++ {
		x := (c.Times[i] - centre) / width
		term := 1 - x*x
		for k := range moments {
			moments[k] += term
			term *= x
		}
	}
	normal := mat.NewSymDense(terms, nil)
	for row := range terms {
		for column := row; column < terms; column++ {
			normal.SetSym(row, column, moments[row+column])
		}
	}
	wanted := mat.NewVecDense(terms, []float64{mix.Level, mix.Slope / width, 2 * mix.Curvature / (width * width), 0})
	var factor mat.Cholesky
	var filter mat.VecDense
	if !factor.Factorize(normal) || factor.SolveVecTo(&filter, wanted) != nil {
		return Estimate{Value: math.NaN(), SE: math.NaN()}
	}

	var value, variance float64
	for i := first; i < first+count; i++ {
		x := (c.Times[i] - centre) / width
		polynomial := filter.AtVec(0) + x*(filter.AtVec(1)+x*(filter.AtVec(2)+x*filter.AtVec(3)))
		weight := (1 - x*x) * polynomial
		value += weight * c.Values[i]
		variance += weight * weight * c.Noise[i] * c.Noise[i]
	}
	return Estimate{Value: value, SE: math.Sqrt(variance)}
}
