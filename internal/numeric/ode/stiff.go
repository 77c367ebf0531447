package ode

import "math"

// The coefficients of RODAS, a linearly implicit method of orders 4 and 3, as Hairer and Wanner give them.
const (
	stiffStages = 6
	stiffGamma  = 0.25
	// stiffErrorExponent is errorExponent for this method.
	stiffErrorExponent = 0.25
)

var (
	stiffNodes = [stiffStages]float64{0, 0.386, 0.21, 0.63, 1, 1}
	// stiffTimeWeights multiply the rates' own slopes by time.
	stiffTimeWeights = [stiffStages]float64{0.25, -0.1043, 0.1035, -0.0362, 0, 0}
	// stiffTableau has the weights of the earlier increments in each stage's state.
	stiffTableau = [stiffStages][stiffStages - 1]float64{
		{},
		{1.544},
		{0.9466785280815826, 0.2557011698983284},
		{3.314825187068521, 2.896124015972201, 0.9986419139977817},
		{1.221224509226641, 6.019134481288629, 12.53708332932087, -0.6878860361058950},
		{1.221224509226641, 6.019134481288629, 12.53708332932087, -0.6878860361058950, 1},
	}
	// stiffCoupling has their weights in each stage's right-hand side.
	stiffCoupling = [stiffStages][stiffStages - 1]float64{
		{},
		{-5.6688},
		{-2.430093356833875, -0.2063599157091915},
		{-0.1073529058151375, -9.594562251023355, -20.47028614809616},
		{7.496443313967647, -10.24680431464352, -33.99990352819905, 11.70890893206160},
		{8.083246795921522, -7.981132988064893, -31.52159432874371, 16.31930543123136, -6.058818238834054},
	}
	// These give the interpolant's second and third coefficients. They begin at the first increment's place.
	stiffBendWeights = [stages]float64{
		0, 10.12623508344586, -7.487995877610167, -34.80091861555747, -7.992771707568823, 1.025137723295662,
	}
	stiffSkewWeights = [stages]float64{
		0, -0.6762803392801253, 6.087714651680015, 16.43084320892478, 24.76722511418386, -6.594389125716872,
	}
)

// differenceStep is near the square root of float64's precision, which is best for a one-sided difference.
const differenceStep = 1e-8

// stiffStep is step for stiff equations, which takes the rates at the start from the first stage. It leaves its
// increments in the other stages.
func (s *Solver) stiffStep(sys *Hybrid, t, h float64) float64 {
	increments := s.rates[1:]
	byTime := s.linearise(sys, t, h)
	for stage, increment := range increments {
		copy(s.next, s.y)
		for j, weight := range stiffTableau[stage][:stage] {
			addScaled(s.next, weight, increments[j])
		}
		if stage == 0 {
			copy(increment, s.rates[0])
		} else {
			sys.Derive(increment, s.next, t+stiffNodes[stage]*h, false)
		}
		addScaled(increment, h*stiffTimeWeights[stage], byTime)
		for j, weight := range stiffCoupling[stage][:stage] {
			addScaled(increment, weight/h, increments[j])
		}
		s.implicit.solve(increment)
	}

	last := increments[stiffStages-1] // this is also the estimate of the error
	addScaled(s.next, 1, last)
	worst := 0.0
	for i, y := range s.next {
		nanIfInfinite := 0 * y
		worst = max(worst, math.Abs(last[i])/s.size(sys.System, i), nanIfInfinite)
	}
	return worst / s.Tolerance
}

// linearise factors the matrix of a stiff step, and returns the slopes of the rates by time.
func (s *Solver) linearise(sys *Hybrid, t, h float64) []float64 {
	shifted := s.between
	s.implicit.resize(len(s.y))
	copy(s.next, s.y)
	for j, y := range s.y {
		shift := differenceStep * s.size(sys.System, j)
		if y == 0 { // a shift that suits the value may then be lost in the rounding of the rates
			shift = max(shift, differenceStep*math.Abs(h*s.rates[0][j]))
		}
		s.next[j] = y + shift
		sys.Derive(shifted, s.next, t, false)
		s.next[j] = y
		for i, row := range s.implicit.rows {
			row[j] = (s.rates[0][i] - shifted[i]) / shift
		}
		s.implicit.rows[j][j] += 1 / (stiffGamma * h)
	}
	s.implicit.factor()

	delay := differenceStep * max(t, h)
	sys.Derive(shifted, s.y, t+delay, false)
	for i, rate := range s.rates[0] {
		shifted[i] = (shifted[i] - rate) / delay
	}
	return shifted
}

// fitStiffInterpolant is fitInterpolant for a stiff step.
func (s *Solver) fitStiffInterpolant() {
	for i, y := range s.y {
		bend := s.weightedRate(&stiffBendWeights, i)
		skew := s.weightedRate(&stiffSkewWeights, i)
		s.interpolant[i] = [5]float64{y, s.next[i] - y, bend, skew, 0}
	}
}

// stiffness returns the length of the last explicit step, in units of the equations' quickest change. The last two
// stages are at one time, so the gap between their rates over that between their states is the speed of that change.
func (s *Solver) stiffness(sys System) float64 {
	var rateGaps, stateGaps float64
	for i := range s.y {
		stateGap := 0.0
		for j, weight := range tableau[stages-1] {
			stateGap += (weight - tableau[stages-2][j]) * s.rates[j][i]
		}
		size := s.size(sys, i)
		rateGaps = max(rateGaps, math.Abs(s.rates[stages-1][i]-s.rates[stages-2][i])/size)
		stateGaps = max(stateGaps, math.Abs(stateGap)/size)
	}
	return rateGaps / stateGaps
}

func addScaled(sum []float64, weight float64, values []float64) {
	for i, v := range values {
		sum[i] += weight * v
	}
}
