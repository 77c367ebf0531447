package sim

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Options are the options of Run. The zero value gives the paper's runs.
type Options struct {
	// Runs defaults to the number of Given values, or else to the model's.
	Runs int
	// Points are evenly spread from time 0 to the model's Hours.
	Points int
	// Given replaces parameters by name, with one value for all the runs or one for each.
	Given map[string][]float64
	// IDs names the runs, which are otherwise numbered.
	IDs []string
	// Noise is the standard deviation of a normal error that is added to each reading.
	Noise float64
	Seed  uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers int
}

// The limits of a simulation.
const (
	// maxReadings bounds its memory. A parameter, which the layout holds as text, counts as readingsPerParameter.
	maxReadings          = 100_000_000
	readingsPerParameter = 10
	maxRuns              = 1_000_000
	// maxReading and maxNoise together keep a reading within what a curve may hold.
	maxReading = curve.MaxValue / 2
	maxNoise   = curve.MaxValue / 10
)

// tolerance is the relative error of a step of the integration.
const tolerance = 1e-9

// Run simulates the model. The set's layout holds every parameter of each run, exactly as it was used.
func (m *Model) Run(ctx context.Context, o Options) (*curve.Set, error) {
	values, err := m.drawRuns(o)
	if err != nil {
		return nil, err
	}
	points := cmp.Or(o.Points, m.Points)
	if err := m.checkReadings(len(values), points, o.Noise); err != nil {
		return nil, err
	}
	clock := make([]float64, points)
	for i := range clock {
		clock[i] = m.Hours * float64(i) / float64(points-1)
	}
	s := simulation{model: m, options: o, values: values, times: slices.Repeat([][]float64{clock}, len(m.Channels))}
	samples, err := s.samples(ctx)
	if err != nil {
		return nil, err
	}
	return &curve.Set{Channels: m.Channels, Columns: m.parameterNames(), Samples: samples}, nil
}

func (m *Model) checkReadings(runs, points int, noise float64) error {
	if points < 2 {
		return curve.Errorf(code.BadOption, "%v must be 2 or more, and is %d", option.Points, points)
	}
	if err := allowed.Between(option.Noise, noise, 0, maxNoise); err != nil {
		return err
	}
	perRun := float64(points)*float64(len(m.Channels)) + readingsPerParameter*float64(len(m.Parameters))
	if float64(runs)*perRun > maxReadings {
		return curve.Errorf(code.PastLimit,
			"a simulation has at most %d million readings (a parameter counts as ten); give a lower %v or %v",
			maxReadings/1_000_000, option.N, option.Points)
	}
	return nil
}

// simulation is the runs of a model, ready to be integrated.
type simulation struct {
	model   *Model
	options Options
	// values has the parameters of each run, and times the clock of each channel.
	values [][]float64
	times  [][]float64
}

// samples integrates every run. If any fail, it returns the error of the first.
func (s simulation) samples(ctx context.Context) ([]curve.Sample, error) {
	samples := make([]curve.Sample, len(s.values))
	failures := make([]error, len(s.values))
	// The runs after one that failed are skipped, since each would take as long to fail.
	const noFailure = math.MaxInt64
	var failedRun atomic.Int64
	failedRun.Store(noFailure)

	err := parallel.DoWith(ctx, s.options.Workers, len(samples), func() func(int) {
		solver := s.model.NewSolver(tolerance)
		return func(run int) {
			if int64(run) > failedRun.Load() {
				return
			}
			samples[run], failures[run] = s.sample(solver, run)
			if failures[run] != nil {
				failedRun.CompareAndSwap(noFailure, int64(run))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return samples, cmp.Or(failures...)
}

// sample integrates one run, and adds its noise.
func (s simulation) sample(solver *Solver, run int) (curve.Sample, error) {
	readings := slice.Map(s.times, func(clock []float64) []float64 { return make([]float64, len(clock)) })
	err := solver.Solve(readings, s.times, s.values[run])
	if err == nil {
		err = s.checkBounded(readings)
	}
	if err != nil {
		return curve.Sample{}, s.failure(run, err)
	}

	id := s.id(run)
	sample := curve.Sample{
		ID:     id,
		Name:   id,
		Meta:   make(map[string]string, len(s.model.Parameters)),
		Series: map[string]curve.Series{},
	}
	for i, p := range s.model.Parameters {
		sample.Meta[p.Name] = formatExactly(s.values[run][i])
	}
	rng := rand.New(rand.NewPCG(s.options.Seed, uint64(run+1)))
	for c, channel := range s.model.Channels {
		for i := range readings[c] {
			readings[c][i] += s.options.Noise * rng.NormFloat64()
		}
		sample.Series[channel] = curve.Series{Time: s.times[c], Value: readings[c]}
	}
	return sample, nil
}

// id returns the given name of a run, or else its number, padded so that the names sort in order.
func (s simulation) id(run int) string {
	if len(s.options.IDs) == len(s.values) {
		return s.options.IDs[run]
	}
	digits := len(strconv.Itoa(len(s.values)))
	return fmt.Sprintf("run%0*d", digits, run+1)
}

// checkBounded returns an error for the first reading that is too large for a curve.
func (s simulation) checkBounded(readings [][]float64) error {
	for c, channel := range s.model.Channels {
		for i, v := range readings[c] {
			if math.Abs(v) > maxReading {
				return curve.Errorf(code.SimulationDiverges,
					"the solution diverges: %s is %.3g at time %.4g", channel, v, s.times[c][i])
			}
		}
	}
	return nil
}

// failure names the run that an error arose in, and its parameters.
func (s simulation) failure(run int, err error) error {
	cause := code.SimulationDiverges
	if curve.AsError(err).Code == code.BadParameter {
		cause = code.BadParameter
	}
	var parameters []string
	for i, p := range s.model.Parameters {
		parameters = append(parameters, p.Name+" "+formatExactly(s.values[run][i]))
	}
	return curve.Errorf(cause, "%s of the %s model: %w; change its parameters (%s), or end it sooner with %v",
		curve.IDs{s.id(run)}, s.model.Name, err, text.List(parameters), option.Until)
}

// formatExactly returns the shortest text that reads back as the same number.
func formatExactly(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }
