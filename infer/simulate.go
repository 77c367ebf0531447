package infer

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

const (
	// solverTolerance is the relative error of a step of the integration, which is far below minError.
	solverTolerance = 1e-6
	// maxSimulatedPoints bounds the memory of the simulations, which take four bytes a point.
	maxSimulatedPoints = 500e6
	// maxDraws is how often a simulation's parameters are drawn before the model is taken to diverge for most.
	maxDraws = 50
)

// simulator runs the mechanistic model at one sample's times. It is not safe for concurrent use.
type simulator struct {
	model  *Model
	solver *sim.Solver
	// times and readings have a slice for each of the model's channels. Each run overwrites the readings.
	times    [][]float64
	readings [][]float64
	// values has every parameter, whether or not it is inferred.
	values []float64
	// solvedFor has the shares of the last run, and failure its error.
	solvedFor []float64
	failure   error
}

func (m *Model) newSimulator(times [][]float64) *simulator {
	return &simulator{
		model:    m,
		solver:   m.system.NewSolver(solverTolerance),
		times:    times,
		readings: slice.Map(times, slices.Clone),
		values:   m.system.Common(m.parts.Seed),
	}
}

// setInputs sets the values that come from the layout.
func (s *simulator) setInputs(inputs []float64) {
	for k, place := range s.model.inputPlaces {
		s.values[place] = inputs[k]
	}
	s.solvedFor = s.solvedFor[:0]
}

// run solves the model, given unknowns that begin with how far through its range each free parameter lies.
// It reports whether the solution stayed finite.
func (s *simulator) run(unknowns []float64) bool {
	shares := unknowns[:len(s.model.free)]
	if !slices.Equal(shares, s.solvedFor) {
		for k, place := range s.model.places {
			s.values[place] = s.model.free[k].At(shares[k])
		}
		s.solvedFor = append(s.solvedFor[:0], shares...)
		s.failure = s.solver.Solve(s.readings, s.times, s.values)
	}
	return s.failure == nil
}

// runAtRandom draws parameters until their solution stays finite, and returns their shares.
// It reports false if it gave up.
func (s *simulator) runAtRandom(rng *rand.Rand) ([]float64, bool) {
	shares := make([]float64, len(s.model.free))
	for range maxDraws {
		for k, p := range s.model.free {
			shares[k] = p.Share(p.Draw(rng))
		}
		if s.run(shares) {
			return shares, true
		}
	}
	return nil, false
}

// putRow writes the last run's readings as a row of the model's frame.
func (s *simulator) putRow(row []float32) {
	m := s.model
	scale := cmp.Or(m.readout().Scale, 1)
	for c, readings := range s.readings {
		m.parts.Domain.PutValues(row, m.parts.Order[c], slice.Map(readings, func(v float64) float64 { return scale * v }))
	}
}

// simulations has a row for each of some runs.
type simulations struct {
	// shares has the run's free parameters, as shares of their ranges.
	shares matrix.Matrix
	// curves has its readings, in the model's frame.
	curves matrix.Matrix
	// inputs has its values from the layout.
	inputs [][]float64
}

// slice returns the runs from first up to end, which share their memory with the whole.
func (s simulations) slice(first, end int) simulations {
	return simulations{
		shares: s.shares.Slice(first, end),
		curves: s.curves.Slice(first, end),
		inputs: s.inputs[first:end],
	}
}

// simulate returns the first n of the random runs that the model's seed gives.
func (m *Model) simulate(ctx context.Context, n, workers int, progress learn.Progress) (simulations, error) {
	domain := m.parts.Domain
	if float64(n)*float64(domain.Width()) > maxSimulatedPoints {
		return simulations{}, curve.Errorf(code.PastLimit,
			"the simulations would have over %.0f million points; give fewer %v, or a longer %v",
			maxSimulatedPoints/1e6, option.Simulations, option.Interval)
	}
	all := simulations{
		shares: matrix.New(n, len(m.free)),
		curves: matrix.New(n, domain.Width()),
		inputs: make([][]float64, n),
	}
	// The runs after one that failed are skipped, since each would take as long to fail.
	var failure atomic.Pointer[error]
	advance := progress.Stage("simulating", n)
	err := parallel.DoWith(ctx, workers, n, func() func(int) {
		s := m.newSimulator(slice.Map(m.parts.Order, domain.Times))
		return func(row int) {
			if failure.Load() != nil {
				return
			}
			if len(m.parts.Inputs) > 0 {
				all.inputs[row] = m.parts.Inputs[row%len(m.parts.Inputs)]
				s.setInputs(all.inputs[row])
			}
			shares, finite := s.runAtRandom(rand.New(rand.NewPCG(m.parts.Seed, uint64(row))))
			if !finite {
				failure.CompareAndSwap(nil, new(s.failure))
			}
			copy(all.shares.Row(row), matrix.Convert[float32](shares))
			s.putRow(all.curves.Row(row))
			advance(1)
		}
	})
	if err != nil {
		return simulations{}, err
	}
	if cause := failure.Load(); cause != nil {
		return simulations{}, curve.Errorf(code.SimulationDiverges,
			"the %s model fails within %.4g h for most of its parameters: %w; "+
				"correct its equations or its ranges, or end the curves sooner with %v",
			m.system.Name, m.system.Hours, *cause, option.Until)
	}
	return all, nil
}
