package kernel

import "math"

const expSteps = 256

var twoToThe = func() (powers [expSteps]float64) {
	for i := range powers {
		powers[i] = math.Exp2(float64(i) / expSteps)
	}
	return powers
}()

// Exp is math.Exp to a few last bits, and quicker.
func Exp(x float64) float64 {
	if !(math.Abs(x) < 700) {
		return math.Exp(x)
	}
	const (
		round = 3 << 51 // adding it leaves the nearest whole number in the low bits
		// ln 2 in two parts, of which the first times a step count is exact.
		high, low = 6.93147180369123816490e-01, 1.90821492927058770002e-10
	)
	shifted := x*(expSteps/math.Ln2) + round
	steps, bits := shifted-round, math.Float64bits(shifted)
	r := x - steps*(high/expSteps) - steps*(low/expSteps)
	scale := math.Float64frombits(math.Float64bits(twoToThe[bits%expSteps]) + bits/expSteps<<52)
	square := r * r
	return scale + scale*(r+square*(1./2+r*(1./6)+square*(1./24)))
}
