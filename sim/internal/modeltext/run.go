package modeltext

import (
	"errors"
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

const (
	// leastLogarithm stands for any lower one. Even the cube of so small a state is a number that computes quickly.
	leastLogarithm = -200
	// A plain state may always err by peakError of its highest value so far, and is judged as at least leastScale.
	// One that decays to nothing is then not followed to its last digit.
	peakError  = 1e-9
	leastScale = 1e-20
	// A state that falls under faintShare of its peak and grows back by regrowthFactor has magnified that error.
	// The run is then done again without it.
	faintShare     = 1e-4
	regrowthFactor = 10
	// briefSteps is the fewest steps of a run in which something brief may happen.
	briefSteps = 300
	// stepsAtUnitTolerance, times the fifth root of one over the tolerance, is the most steps of one run. That allows
	// hundreds of cycles, and ends a runaway within a moment.
	stepsAtUnitTolerance = 1500
)

var leastValue = math.Exp(leastLogarithm)

// Run integrates one model. It is not safe for concurrent use.
type Run struct {
	model     *Model
	system    ode.Hybrid
	registers []float64
	// start is the state at time 0, as the solver holds it.
	start []float64
	// signs has -1, 0 or 1 for each state that is followed by its logarithm.
	signs    []float64
	readings []float64
	// peakShare is peakError as a multiple of the tolerance.
	peakShare float64
	// peaks has each plain state's highest size so far, and troughs its lowest since then.
	peaks   []float64
	troughs []float64
	// hasRegrown is set once any has grown back from near its error.
	hasRegrown bool
	schedule
}

// NewRun returns the memory for one goroutine's integrations.
func (m *Model) NewRun() *Run {
	states := len(m.states)
	r := &Run{
		model:     m,
		registers: m.graph.Registers(),
		start:     make([]float64, states),
		signs:     make([]float64, states),
		peaks:     make([]float64, states),
		troughs:   make([]float64, states),
		readings:  make([]float64, len(m.Observed)),
		schedule:  schedule{due: make([]float64, len(m.events)), happened: make([]float64, len(m.events))},
	}
	r.system = ode.Hybrid{System: ode.System{Derive: r.derive, Scales: make([]float64, states)}, Events: r}
	return r
}

// Solve shows visit what each of the Observed measures at each of the times, given a value for each of the
// Parameters. It may show a time twice, and the last then counts.
// The condition is an index into the Conditions, if there are any.
func (r *Run) Solve(
	solver *ode.Solver, values []float64, condition int, times []float64, visit func(i int, readings []float64),
) (err error) {
	if r.model.mayBeBrief {
		r.system.LongestStep = times[len(times)-1] / briefSteps
	}
	r.system.MaxSteps = int(stepsAtUnitTolerance * math.Pow(solver.Tolerance, -0.2))
	for _, r.peakShare = range []float64{min(1, peakError/solver.Tolerance), 0} {
		if err = r.begin(values, condition); err != nil {
			return err
		}
		if err = r.integrate(solver, times, visit); !r.hasRegrown {
			break
		}
	}
	return err
}

func (r *Run) integrate(solver *ode.Solver, times []float64, visit func(i int, readings []float64)) error {
	var unmeasurable error
	err := solver.SolveHybrid(&r.system, r.start, times, func(i int, y []float64) {
		r.load(y, times[i])
		r.model.programs.observed.Run(r.registers)
		for c, observed := range r.model.Observed {
			r.readings[c] = r.registers[observed.value]
			if !isFinite(r.readings[c]) && unmeasurable == nil {
				unmeasurable = r.explainReading(observed, times[i])
			}
		}
		visit(i, r.readings)
	})
	if stuck, isStuck := errors.AsType[*ode.Stuck](err); isStuck {
		return r.explainStuck(stuck)
	}
	return unmeasurable
}

// begin sets all that is known before a run.
func (r *Run) begin(values []float64, condition int) error {
	m := r.model
	for k, p := range m.Parameters {
		r.registers[p.value] = values[k]
	}
	for k, value := range m.switches {
		r.registers[value] = m.Conditions[condition].settings[k]
	}
	m.programs.setup.Run(r.registers)
	clear(r.peaks)
	clear(r.troughs)
	r.hasRegrown = false
	for i, s := range m.states {
		if !isFinite(r.registers[s.start]) {
			return notANumber("the start of "+s.name, s.line, 0)
		}
		r.start[i] = r.encode(i, r.registers[s.start])
		r.system.Scales[i] = leastScale
		if s.isLogarithm {
			r.system.Scales[i] = 1
		}
	}
	return r.plan()
}

// noteSize takes in the size that a plain state has reached.
func (r *Run) noteSize(i int, size float64) {
	wasFaint := r.troughs[i] < faintShare*r.peaks[i]
	if wasFaint && size > regrowthFactor*max(r.troughs[i], regrowthFactor*peakError*r.peaks[i]) {
		r.hasRegrown = true
	}
	if size > r.peaks[i] {
		r.peaks[i], r.troughs[i] = size, size
		r.system.Scales[i] = max(leastScale, r.peakShare*size)
	} else if size < r.troughs[i] {
		r.troughs[i] = size
	}
}

// noteCut takes in that an event has left only a share of a plain state, and so of the error that it may have.
func (r *Run) noteCut(i int, kept float64) {
	r.peaks[i] *= kept
	r.troughs[i] *= kept
	r.system.Scales[i] = max(leastScale, r.peakShare*r.peaks[i])
}

// encode returns the number by which the solver follows a value of state i.
func (r *Run) encode(i int, value float64) float64 {
	switch {
	case !r.model.states[i].isLogarithm:
		return value
	case value == 0:
		r.signs[i] = 0
		return 0
	default:
		r.signs[i] = math.Copysign(1, value)
		return math.Log(math.Abs(value))
	}
}

// load puts the solver's state and the time in the registers.
func (r *Run) load(y []float64, t float64) {
	r.registers[r.model.time] = t
	for i := range r.model.states {
		s, value := &r.model.states[i], y[i]
		switch {
		case !s.isLogarithm:
		case value > leastLogarithm && r.signs[i] != 0:
			value = r.signs[i] * kernel.Exp(value)
		default:
			value = r.signs[i] * leastValue
		}
		r.registers[s.value] = value
	}
}

func (r *Run) derive(rates, y []float64, t float64, _ bool) {
	r.load(y, r.betweenEvents(t))
	r.model.programs.rates.Run(r.registers)
	for i := range r.model.states {
		s := &r.model.states[i]
		rates[i] = r.registers[s.rate]
		if s.isLogarithm && r.signs[i] == 0 {
			rates[i] = 0
		}
	}
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
