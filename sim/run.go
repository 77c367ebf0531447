package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/auxo-bio/auxo/curve"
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

const (
	maxReadings = 100_000_000
	maxRuns     = 1_000_000
	tolerance   = 1e-9
)

// Run simulates the model. The set's layout holds every parameter of each run, exactly as it was used.
func (m *Model) Run(ctx context.Context, o Options) (*curve.Set, error) {
	values, err := m.values(o)
	if err != nil {
		return nil, err
	}
	points := cmp.Or(o.Points, m.Points)
	if points < 2 || float64(len(values))*(float64(points)*float64(len(m.Channels))+10*float64(len(m.Parameters))) > maxReadings || !(o.Noise >= 0 && o.Noise <= curve.MaxValue/10) {
		return nil, fmt.Errorf("a simulation has 2 or more points, at most %d million readings (a parameter counts as ten), and noise that is not negative; give a lower --n or --points", maxReadings/1_000_000)
	}
	clock := slice.Map(slice.Indices(points), func(i int) float64 { return m.Hours * float64(i) / float64(points-1) })
	times := slices.Repeat([][]float64{clock}, len(m.Channels))
	set := &curve.Set{Channels: m.Channels, Columns: slice.Map(m.Parameters, func(p Parameter) string { return p.Name }), Samples: make([]curve.Sample, len(values))}
	failures := make([]error, len(values))
	var firstFailure atomic.Int64
	firstFailure.Store(math.MaxInt64)
	err = parallel.DoWith(ctx, o.Workers, len(values), func() func(int) {
		solver := m.NewSolver(tolerance)
		return func(run int) {
			id := fmt.Sprintf("run%0*d", len(strconv.Itoa(len(values))), run+1)
			if len(o.IDs) == len(values) {
				id = o.IDs[run]
			}
			if int64(run) > firstFailure.Load() { // each would take as long to fail
				return
			}
			set.Samples[run], failures[run] = m.sample(solver, id, values[run], times, o.Noise, rand.New(rand.NewPCG(o.Seed, uint64(run+1))))
			if failures[run] != nil {
				firstFailure.CompareAndSwap(math.MaxInt64, int64(run))
			}
		}
	})
	return set, cmp.Or(err, cmp.Or(failures...))
}

func (m *Model) sample(solver *Solver, id string, values []float64, times [][]float64, noise float64, rng *rand.Rand) (curve.Sample, error) {
	s := curve.Sample{ID: id, Name: id, Meta: make(map[string]string, len(values)), Series: map[string]curve.Series{}}
	readings := slice.Map(times, func(clock []float64) []float64 { return make([]float64, len(clock)) })
	err := solver.Solve(readings, times, values)
	for c, channel := range m.Channels {
		for i, v := range readings[c] {
			if math.Abs(v) > curve.MaxValue/2 && err == nil {
				err = fmt.Errorf("the solution diverges: %s is %.3g at time %.4g", channel, v, times[c][i])
			}
			readings[c][i] = v + noise*rng.NormFloat64()
		}
		s.Series[channel] = curve.Series{Time: times[c], Value: readings[c]}
	}
	for i, p := range m.Parameters {
		s.Meta[p.Name] = strconv.FormatFloat(values[i], 'g', -1, 64)
	}
	if err != nil {
		return s, fmt.Errorf("%s of the %s model: %w; change its parameters (%s), or end it sooner with --until", id, m.Name, err,
			text.List(slice.Map(m.Parameters, func(p Parameter) string { return p.Name + " " + s.Meta[p.Name] })))
	}
	return s, nil
}

// rounded keeps a layout short, and exact.
func rounded(v float64) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 7, 64), 64)
	return v
}

// Common returns the value that each parameter has in all the runs of a seed, unless it is varied or given.
func (m *Model) Common(seed uint64) []float64 {
	rng := rand.New(rand.NewPCG(seed, 0))
	return slice.Map(m.Parameters, func(p Parameter) float64 {
		if drawn := p.Draw(rng); math.IsNaN(p.usual) {
			return rounded(drawn)
		}
		return p.usual
	})
}

// values returns the parameters of each run.
func (m *Model) values(o Options) ([][]float64, error) {
	varied := slices.DeleteFunc(slice.Indices(len(m.Parameters)), func(i int) bool { return !m.Varies(m.Parameters[i]) || o.Given[m.Parameters[i].Name] != nil })
	runs, err := m.count(o, len(varied))
	if err != nil {
		return nil, err
	}
	common, rng := m.Common(o.Seed), rand.New(rand.NewPCG(o.Seed, math.MaxUint64))
	// Starting values lie on a grid, as in the paper, if the runs can fill one.
	side := int(math.Round(math.Pow(float64(runs), 1/float64(len(varied)))))
	onGrid := m.Vary == Initial && side > 2 && math.Pow(float64(side), float64(len(varied))) == float64(runs)
	return slice.Map(slice.Indices(runs), func(run int) []float64 {
		values, cell := slices.Clone(common), run
		for _, i := range varied {
			p := m.Parameters[i]
			if values[i] = rounded(p.Draw(rng)); onGrid {
				values[i], cell = rounded(p.Low+(p.High-p.Low)*float64(cell%side)/float64(side-1)), cell/side
			}
		}
		for i, p := range m.Parameters {
			if given := o.Given[p.Name]; given != nil {
				values[i] = given[run%len(given)]
			}
		}
		return values
	}), nil
}

// count checks the given values, and returns the number of runs.
func (m *Model) count(o Options, varied int) (int, error) {
	rows := 1
	for _, given := range o.Given {
		rows = max(rows, len(given))
	}
	known := 0
	for _, p := range m.Parameters {
		given, has := o.Given[p.Name]
		if !has {
			continue
		}
		if known++; len(given) != 1 && len(given) != rows {
			return 0, fmt.Errorf("%s has %d values; give 1 or %d", p.Name, len(given), rows)
		}
		if err := cmp.Or(slice.Map(given, p.Check)...); err != nil {
			return 0, err
		}
	}
	switch runs := cmp.Or(o.Runs, rows); {
	case known < len(o.Given):
		return 0, errors.New("a given value is of no parameter of the model")
	case runs < 1 || float64(runs)*float64(len(m.Parameters)) > maxReadings/10 || runs > maxRuns:
		return 0, fmt.Errorf("there can be 1 to %d runs of this model; give a lower --n", min(maxRuns, maxReadings/10/len(m.Parameters)))
	case rows > 1 && runs != rows:
		return 0, fmt.Errorf("the parameters have %d rows, one for each run, so --n cannot be %d; leave it out", rows, runs)
	case o.Runs == 0 && rows == 1 && varied > 0:
		return min(m.Runs, maxReadings/20/len(m.Parameters)), nil
	default:
		return runs, nil
	}
}
