package modeltext

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

// runawayFoldings is how often a state would grow by a factor of e, at its last rate and in the time so far, for it
// to count as growing without limit.
const runawayFoldings = 1e6

func notANumber(subject string, line int, hours float64) error {
	return curve.Errorf(code.SimulationDiverges, "%s (line %d) is not a number at %.4g h, "+
		"as after a division by zero or the root or logarithm of a negative number", subject, line, hours)
}

func growsWithoutLimit(s state, hours float64) error {
	return curve.Errorf(code.SimulationDiverges,
		"%s (line %d) grows without limit by %.4g h, so its rate lacks a term that holds it back", s.name, s.line, hours)
}

// overflowed returns the index of the first state in the registers that is infinite, or -1.
func (r *Run) overflowed() int {
	return slices.IndexFunc(r.model.states, func(s state) bool { return math.IsInf(r.registers[s.value], 0) })
}

// explainReading says why a reading is not finite, given its state in the registers.
func (r *Run) explainReading(observed Observed, hours float64) error {
	if i := r.overflowed(); i >= 0 {
		return growsWithoutLimit(r.model.states[i], hours)
	}
	return notANumber("what "+observed.Name+" measures", observed.line, hours)
}

// explainStuck names the state that keeps an integration from going on.
func (r *Run) explainStuck(stuck *ode.Stuck) error {
	const nearOverflow = 1e100
	r.load(stuck.State, stuck.Time)
	for i, s := range r.model.states {
		growth := stuck.Rates[i]
		if !s.isLogarithm {
			growth /= math.Copysign(max(math.Abs(stuck.State[i]), r.system.Scales[i]), stuck.State[i])
		}
		value := math.Abs(r.registers[s.value])
		if value > nearOverflow || value > math.Abs(r.registers[s.start]) && growth*stuck.Time > runawayFoldings {
			return growsWithoutLimit(s, stuck.Time)
		}
	}
	for i, s := range r.model.states {
		if !isFinite(stuck.Rates[i]) || !isFinite(stuck.State[i]) {
			return notANumber("the rate of "+s.name, s.line, stuck.Time)
		}
	}
	return curve.Errorf(code.SimulationDiverges, "the solution cannot be followed past %.4g h, where a rate or an "+
		"event switches back and forth without end, or a rate takes the root or logarithm of a negative number",
		stuck.Time)
}
