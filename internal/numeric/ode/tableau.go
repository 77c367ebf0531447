package ode

// stages is the number of times that a step takes the rates. The last is at its end, and is the next step's first.
const stages = 7

// These are Dormand and Prince's coefficients, as Hairer, Nørsett and Wanner give them for DOPRI5.
var (
	// nodes has each stage's time, as a share of the step.
	nodes = [stages]float64{0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1}
	// tableau has the weights of the earlier rates in each stage's state. The last row gives the step's result.
	tableau = [stages][stages - 1]float64{
		{},
		{1.0 / 5},
		{3.0 / 40, 9.0 / 40},
		{44.0 / 45, -56.0 / 15, 32.0 / 9},
		{19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
		{9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
		{35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
	}
	// errorWeights give the difference between the results of orders 5 and 4.
	errorWeights = [stages]float64{
		71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40,
	}
	// interpolantWeights give the interpolant's highest coefficient.
	interpolantWeights = [stages]float64{
		-12715105075.0 / 11282082432, 0, 87487479700.0 / 32700410799, -10690763975.0 / 1880347072,
		701980252875.0 / 199316789632, -1453857185.0 / 822651844, 69997945.0 / 29380423,
	}
)
