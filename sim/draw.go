package sim

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

const (
	// drawnDigits is the significant digits that a drawn value keeps, so that a layout is both short and exact.
	drawnDigits = 7
	// minGridSide is the fewest values a side of a grid of starts. One of two would have only the corners.
	minGridSide = 3
)

// rounded returns a value cut to drawnDigits.
func rounded(v float64) float64 { return stats.Round(v, drawnDigits) }

// Common returns the value that each parameter has in all the runs of a seed, unless it is varied or given.
func (m *Model) Common(seed uint64) []float64 {
	rng := rand.New(rand.NewPCG(seed, 0))
	values := make([]float64, len(m.Parameters))
	for i, p := range m.Parameters {
		drawn := p.Draw(rng) // every parameter takes its draw, whether or not that is used
		if p.hasUsual {
			values[i] = p.usual
		} else {
			values[i] = rounded(drawn)
		}
	}
	return values
}

// drawRuns returns the parameters of each run.
func (m *Model) drawRuns(o Options) ([][]float64, error) {
	var varied []int
	for i, p := range m.Parameters {
		if m.Varies(p) && !p.Sharing.IsShared() && o.Given[p.Name] == nil {
			varied = append(varied, i)
		}
	}
	planned, err := m.plannedFromLayout(o.Given)
	if err != nil {
		return nil, err
	}
	count, err := m.countRuns(o, len(varied)+len(planned) > 0)
	if err != nil {
		return nil, err
	}

	common := m.Common(o.Seed)
	rng := rand.New(rand.NewPCG(o.Seed, math.MaxUint64))
	side, fillsGrid := gridSide(count, len(varied))
	runs := make([][]float64, count)
	for run := range runs {
		runs[run] = slices.Clone(common)
		if m.Vary == Initial && fillsGrid { // as in the paper
			m.placeOnGrid(runs[run], varied, run, side)
		} else {
			m.drawAtRandom(runs[run], varied, rng)
		}
		m.putLevels(runs[run], planned, run)
		m.putGiven(runs[run], o.Given, run)
	}
	return runs, nil
}

// gridSide returns the side of the grid in so many dimensions that the runs fill exactly, if there is one.
func gridSide(runs, dimensions int) (side int, fills bool) {
	if dimensions == 0 {
		return 0, false
	}
	side = int(math.Round(math.Pow(float64(runs), 1/float64(dimensions))))
	return side, side >= minGridSide && math.Pow(float64(side), float64(dimensions)) == float64(runs)
}

// placeOnGrid sets the varied values to those of one cell of a grid, in which the first changes fastest.
func (m *Model) placeOnGrid(values []float64, varied []int, cell, side int) {
	for _, i := range varied {
		p := m.Parameters[i]
		values[i] = rounded(p.At(float64(cell%side) / float64(side-1)))
		cell /= side
	}
}

// drawAtRandom sets each of the varied values to a draw from its distribution.
func (m *Model) drawAtRandom(values []float64, varied []int, rng *rand.Rand) {
	for _, i := range varied {
		values[i] = rounded(m.Parameters[i].Draw(rng))
	}
}

// plannedFromLayout lists the values from the layout that the user did not give, and so the model must.
func (m *Model) plannedFromLayout(given map[string][]float64) ([]int, error) {
	var planned []int
	for i, p := range m.Parameters {
		if !p.FromLayout || given[p.Name] != nil {
			continue
		}
		if len(p.levels) == 0 {
			return nil, curve.Errorf(code.BadParameter, "the %s model takes %s from the layout, and a simulation has "+
				"none; give it values under [layout], such as values = [0, 1, 2], or a column in %v",
				m.Name, p.Name, option.Parameters)
		}
		planned = append(planned, i)
	}
	return planned, nil
}

// putLevels sets the values from the layout. The runs take their combinations in turn.
func (m *Model) putLevels(values []float64, planned []int, run int) {
	for _, i := range planned {
		levels := m.Parameters[i].levels
		values[i] = levels[run%len(levels)]
		run /= len(levels)
	}
}

// putGiven sets the values that the user gave for a run, or for all of them.
func (m *Model) putGiven(values []float64, given map[string][]float64, run int) {
	for i, p := range m.Parameters {
		if own := given[p.Name]; own != nil {
			values[i] = own[run%len(own)]
		}
	}
}

// countRuns checks the given values, and returns the number of runs.
func (m *Model) countRuns(o Options, anyVaried bool) (int, error) {
	rows, err := m.checkGiven(o.Given)
	if err != nil {
		return 0, err
	}
	runs := cmp.Or(o.Runs, rows)
	// affordable is the number of runs whose parameters alone would reach the limit of readings.
	affordable := maxReadings / readingsPerParameter / max(1, len(m.Parameters))
	most := min(maxRuns, affordable)
	switch {
	case runs < 1 || runs > most:
		return 0, curve.Errorf(code.BadOption,
			"there can be 1 to %d runs of this model; give a lower %v", most, option.N)
	case rows > 1 && runs != rows:
		return 0, curve.Errorf(code.ConflictingOptions,
			"the parameters have %d rows, one for each run, so %v cannot be %d; leave it out", rows, option.N, runs)
	case o.Runs == 0 && rows == 1 && anyVaried:
		return min(m.Runs, affordable/2), nil // the other half is for the readings
	default:
		return runs, nil
	}
}

// checkGiven returns how many runs the given values are for, which is 1 if they hold for all.
func (m *Model) checkGiven(given map[string][]float64) (int, error) {
	rows := 1
	for _, values := range given {
		rows = max(rows, len(values))
	}
	known := 0
	for _, p := range m.Parameters {
		values, isGiven := given[p.Name]
		if !isGiven {
			continue
		}
		known++
		if len(values) != 1 && len(values) != rows {
			return 0, curve.Errorf(code.BadParameter, "%s has %d values; give 1 or %d", p.Name, len(values), rows)
		}
		for _, v := range values {
			if err := p.Check(v); err != nil {
				return 0, err
			}
		}
	}
	if known < len(given) {
		return 0, curve.Errorf(code.BadParameter, "a given value is of no parameter of the model")
	}
	return rows, nil
}
