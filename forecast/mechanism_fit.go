package forecast

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// maxMechanismConditions is the most that a mechanism's few parameters are fitted to.
	maxMechanismConditions = 200
	// Of mechanismDraws random sets of parameters, the best mechanismStarts take screeningSteps. The best of those
	// goes on.
	mechanismDraws  = 100
	mechanismStarts = 4
	screeningSteps  = 8
	// widestReadout bounds the logarithm of a scale, and a background as a multiple of the highest reading.
	widestReadout = 80
)

// mechanismFit is the problem of fitting a mechanism to some conditions. Its unknowns are how far through its range
// each value of each fitted parameter lies, then the logarithm of each signal's scale, and then each signal's
// background as a share of its highest reading.
type mechanismFit struct {
	lsq.Joint
	*study
	// fitted lists the parameters that are, and firstOf has the first unknown of each.
	fitted  []int
	firstOf []int
	// firstScale is the index of the first scale.
	firstScale int
	// highest goes by signal.
	highest []float64
	// conditions and curves have those of each block.
	conditions [][]float64
	curves     []draft
}

func (s *study) newMechanismFit(rows []int) *mechanismFit {
	m := s.mechanism
	alike := slice.Spaced(s.alike(rows), maxMechanismConditions)
	means := s.Table.X.Means(alike)
	f := &mechanismFit{study: s, conditions: s.conditionOfEach(alike), highest: make([]float64, len(m.Scales))}
	f.curves = slice.Map(slice.Indices(means.Rows), func(i int) draft { return valuesByChannel(s.Frame, means.Row(i)) })
	for _, curves := range f.curves {
		for own, c := range m.Order {
			signal := m.system.SignalOf(own)
			f.highest[signal] = max(f.highest[signal], slices.Max(curves[c]), math.SmallestNonzeroFloat32)
		}
	}

	for k, from := range m.Sources {
		if len(from.Values) > 0 && m.system.Varies(m.system.Parameters[k]) {
			f.fitted = append(f.fitted, k)
			f.firstOf = append(f.firstOf, f.firstScale)
			f.firstScale += len(from.Values)
		}
	}
	readouts := 2 * len(m.Scales)
	f.Lower = append(make([]float64, f.firstScale), slices.Repeat([]float64{-widestReadout}, readouts)...)
	f.Upper = append(slices.Repeat([]float64{1}, f.firstScale), slices.Repeat([]float64{widestReadout}, readouts)...)
	for _, from := range m.Sources {
		if len(from.Values) == 0 && s.Predictors[from.Predictor].Initial { // a start of zero must mean no cells
			background := f.firstScale + len(m.Scales) + from.Signal
			f.Lower[background], f.Upper[background] = 0, 0
		}
	}
	f.Workers = 1
	f.Blocks = slice.Map(slice.Indices(len(alike)), f.newBlock)
	return f
}

// clone returns a mechanism whose values can be changed.
func (m *mechanism) clone() *mechanism {
	own := *m
	own.Scales = slices.Clone(m.Scales)
	own.Backgrounds = slices.Clone(m.Backgrounds)
	own.Sources = slice.Map(m.Sources, func(from source) source {
		from.Values = slices.Clone(from.Values)
		return from
	})
	return &own
}

// set gives a mechanism the values of some unknowns, given their indices.
func (f *mechanismFit) set(m *mechanism, indices []int, unknowns []float64) {
	for i, index := range indices {
		switch signal := index - f.firstScale; {
		case signal >= len(m.Scales):
			signal -= len(m.Scales)
			m.Backgrounds[signal] = unknowns[i] * f.highest[signal]
		case signal >= 0:
			m.Scales[signal] = math.Exp(unknowns[i])
		default:
			next, _ := slices.BinarySearch(f.firstOf, index+1)
			k := f.fitted[next-1]
			m.Sources[k].Values[index-f.firstOf[next-1]] = m.system.Parameters[k].At(unknowns[i])
		}
	}
}

func (f *mechanismFit) newBlock(i int) lsq.Block {
	m := f.mechanism.clone()
	block := lsq.Block{N: len(m.Order) * f.Frame.Points}
	for own, k := range f.fitted {
		block.Unknowns = append(block.Unknowns, f.firstOf[own]+m.Sources[k].choice(f.conditions[i]))
	}
	block.Unknowns = append(block.Unknowns, slice.Indices(len(f.Lower))[f.firstScale:]...)
	forecast := m.newForecaster(f.setting)
	block.Residuals = func(dst, unknowns []float64) {
		f.set(m, block.Unknowns, unknowns)
		predicted := forecast(f.conditions[i])
		if predicted == nil {
			dst[0] = math.NaN()
			return
		}
		for own, c := range m.Order {
			misses := floats.SubTo(dst[own*f.Frame.Points:][:f.Frame.Points], predicted[c], f.curves[i][c])
			floats.Scale(1/f.highest[m.system.SignalOf(own)], misses)
		}
	}
	return block
}

// draw returns random unknowns, in which all the values of a parameter are equal. Its scales match the mean readings.
func (f *mechanismFit) draw(ctx context.Context, rng *rand.Rand) lsq.JointSolution {
	unknowns := make([]float64, len(f.Lower))
	for _, first := range f.firstOf {
		share := rng.Float64()
		for index := first; index < f.firstScale; index++ {
			unknowns[index] = share
		}
	}
	unscaled := f.Evaluate(ctx, unknowns)
	if math.IsInf(unscaled.RSS, 0) {
		return unscaled
	}
	read, excess := make([]float64, len(f.highest)), make([]float64, len(f.highest))
	for i, residuals := range unscaled.Residuals {
		for own, c := range f.mechanism.Order {
			signal := f.mechanism.system.SignalOf(own)
			read[signal] += floats.Sum(f.curves[i][c])
			excess[signal] += f.highest[signal] * floats.Sum(residuals[own*f.Frame.Points:][:f.Frame.Points])
		}
	}
	for signal := range read {
		if scale := read[signal] / (read[signal] + excess[signal]); scale > 0 {
			unknowns[f.firstScale+signal] = math.Log(scale)
		}
	}
	return slices.MinFunc([]lsq.JointSolution{unscaled, f.Evaluate(ctx, unknowns)}, bestFirst)
}

func bestFirst(a, b lsq.JointSolution) int { return cmp.Compare(a.RSS, b.RSS) }

// mechanismOf returns the mechanism of a solution.
func (f *mechanismFit) mechanismOf(solution lsq.JointSolution) *mechanism {
	m := f.mechanism.clone()
	f.set(m, slice.Indices(len(solution.Params)), solution.Params)
	m.unknowns = solution.Params
	return m
}

// fitMechanism fits the study's mechanism to some rows.
func (s *study) fitMechanism(ctx context.Context, rows []int) (*mechanism, error) {
	f := s.newMechanismFit(rows)
	rng := rand.New(rand.NewPCG(s.Seed, 0))
	var fits []lsq.JointSolution
	for range mechanismDraws {
		fits = append(fits, f.draw(ctx, rng))
		slices.SortStableFunc(fits, bestFirst)
		fits = slice.First(fits, mechanismStarts)
	}
	f.Steps = screeningSteps
	fits = slice.Map(fits, func(start lsq.JointSolution) lsq.JointSolution { return f.Solve(ctx, start.Params) })
	f.Steps = 0
	best := f.Solve(ctx, slices.MinFunc(fits, bestFirst).Params)
	if math.IsInf(best.RSS, 0) {
		return nil, cmp.Or(ctx.Err(), curve.Errorf(code.SimulationDiverges,
			"the %s model cannot be solved for these conditions; try it with auxo simulate, which says why",
			s.mechanism.Model))
	}
	return f.mechanismOf(best), nil
}

// refitMechanism returns a mechanism for a part of the rows that it was fitted to.
func (s *study) refitMechanism(ctx context.Context, m *mechanism, rows []int) *mechanism {
	f := s.newMechanismFit(rows)
	f.Steps = screeningSteps
	return f.mechanismOf(f.Solve(ctx, m.unknowns))
}
