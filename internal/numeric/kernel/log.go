package kernel

import "math"

const (
	logStepBits  = 8
	logSteps     = 1 << logStepBits
	fractionBits = 52
	exponentBias = 1023
)

// logTable has, for each stretch from 1 to 2, one over its middle and that middle's logarithm.
var logTable = func() (table [logSteps]struct{ inverse, logarithm float64 }) {
	for i := range table {
		table[i].inverse = 1 / (1 + (float64(i)+0.5)/logSteps)
		table[i].logarithm = -math.Log(table[i].inverse)
	}
	return table
}()

// Log is math.Log, and quicker. Its error is about 1e-16 plus its own rounding, and so is large beside a result near 0.
func Log(x float64) float64 {
	const leastNormal = 0x1p-1022
	if isOrdinary := x >= leastNormal && x <= math.MaxFloat64; !isOrdinary {
		return math.Log(x)
	}
	bits := math.Float64bits(x)
	exponent := int(bits>>fractionBits) - exponentBias
	fraction := math.Float64frombits(bits&(1<<fractionBits-1) | exponentBias<<fractionBits)
	near := &logTable[bits>>(fractionBits-logStepBits)%logSteps]
	r := fraction*near.inverse - 1
	square := r * r
	return float64(exponent)*math.Ln2 + near.logarithm + (r + square*(r*(1./3)-1./2+square*(r*(1./5)-1./4)))
}
