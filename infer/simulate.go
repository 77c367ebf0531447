package infer

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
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
	maxDraws = 20
)

// valueAt returns the value that lies a given share of the way through a parameter's range.
// The network and the refinement handle every parameter as such a share.
func valueAt(p sim.Parameter, share float64) float64 { return p.Low + share*(p.High-p.Low) }

// simulator runs the mechanistic model at one sample's times. It is not safe for concurrent use.
type simulator struct {
	model  *Model
	solver *sim.Solver
	// times and readings have a slice for each of the model's channels. Each run overwrites the readings.
	times    [][]float64
	readings [][]float64
	// values has every parameter, whether or not it is inferred.
	values []float64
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

// run solves the model for the shares of its free parameters, and reports whether the solution stayed finite.
func (s *simulator) run(shares []float64) bool {
	for k, place := range s.model.places {
		s.values[place] = valueAt(s.model.free[k], shares[k])
	}
	return s.solver.Solve(s.readings, s.times, s.values) == nil
}

// runAtRandom draws parameters until their solution stays finite, and returns their shares.
// It reports false if it gave up.
func (s *simulator) runAtRandom(rng *rand.Rand) ([]float64, bool) {
	shares := make([]float64, len(s.model.free))
	for range maxDraws {
		for k, p := range s.model.free {
			shares[k] = (p.Draw(rng) - p.Low) / (p.High - p.Low)
		}
		if s.run(shares) {
			return shares, true
		}
	}
	return nil, false
}

// curves returns a copy of the model's readings for some shares. They are NaN if it diverges.
func (s *simulator) curves(shares []float64) [][]float64 {
	if !s.run(shares) {
		return slice.Map(s.readings, func(readings []float64) []float64 { return stats.Unknowns(len(readings)) })
	}
	return slice.Map(s.readings, slices.Clone)
}

// putRow writes the last run's readings as a row of the model's frame.
func (s *simulator) putRow(row []float32) {
	channels := len(s.model.parts.Domain.Channels)
	for c, readings := range s.readings {
		channel := s.model.parts.Order[c]
		for point, v := range readings {
			row[point*channels+channel] = float32(v)
		}
	}
}

// simulations has a row for each of some runs.
type simulations struct {
	// shares has the run's free parameters, as shares of their ranges.
	shares matrix.Matrix
	// curves has its readings, in the model's frame.
	curves matrix.Matrix
}

// slice returns the runs from first up to end, which share their memory with the whole.
func (s simulations) slice(first, end int) simulations {
	return simulations{shares: s.shares.Slice(first, end), curves: s.curves.Slice(first, end)}
}

// simulate returns the first n of the random runs that the model's seed gives.
func (m *Model) simulate(ctx context.Context, n, workers int, progress learn.Progress) (simulations, error) {
	domain := m.parts.Domain
	if float64(n)*float64(domain.Width()) > maxSimulatedPoints {
		return simulations{}, curve.Errorf(code.PastLimit,
			"the simulations would have over %.0f million points; give fewer %v, or a longer %v",
			maxSimulatedPoints/1e6, option.Simulations, option.Interval)
	}
	all := simulations{shares: matrix.New(n, len(m.free)), curves: matrix.New(n, domain.Width())}
	diverged := make([]bool, n)
	advance := progress.Stage("simulating", n)
	err := parallel.DoWith(ctx, workers, n, func() func(int) {
		s := m.newSimulator(slice.Map(m.parts.Order, domain.Times))
		return func(row int) {
			shares, finite := s.runAtRandom(rand.New(rand.NewPCG(m.parts.Seed, uint64(row))))
			diverged[row] = !finite
			copy(all.shares.Row(row), matrix.Convert[float32](shares))
			s.putRow(all.curves.Row(row))
			advance(1)
		}
	})
	if err != nil {
		return simulations{}, err
	}
	if slices.Contains(diverged, true) {
		return simulations{}, curve.Errorf(code.SimulationDiverges,
			"the %s model diverges over %.4g h for most of its parameters; end the curves sooner with %v",
			m.system.Name, m.system.Hours, option.Until)
	}
	return all, nil
}
