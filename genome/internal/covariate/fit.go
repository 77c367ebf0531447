package covariate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// fit is an additive model, in which each term is fitted in turn to what the others leave.
type fit struct {
	table *Table
	// rows are those that are learnt from.
	rows []int
	// weights give each strain the same say, however many rows it has. They go by row, as do the residuals.
	weights   []float64
	total     float64
	residuals [][]float64
	terms     []*term
}

// term is a column, and its effects on each of a row's values.
type term struct {
	Column
	// centre is a quantity's mean.
	centre float64
	// effects has one slope for a quantity, and an offset for each level of a category.
	effects [][]float64
	// sizes has the weight of each level's rows. chance has the variance of their weighted sum, if each strain's
	// residual had a variance of 1.
	sizes  []float64
	chance []float64
}

func (f *fit) newTerm(c Column) *term {
	levels := c.Levels.Count
	t := &term{Column: c, effects: zeros(max(1, levels), len(f.residuals[0]))}
	if c.Numbers != nil {
		return t
	}
	t.sizes, t.chance = make([]float64, levels), make([]float64, levels)
	levelAndStrain := func(row int) [2]int { return [2]int{c.Levels.Of[row], f.table.StrainOf[row]} }
	for _, together := range slice.Group(f.rows, levelAndStrain) {
		level, weight := c.Levels.Of[together[0]], floats.Sum(slice.Pick(f.weights, together))
		t.sizes[level] += weight
		t.chance[level] += weight * weight
	}
	return t
}

// addTo adds a multiple of the term's effect on a row to some values.
func (t *term) addTo(values []float64, row int, times float64) {
	if t.Numbers != nil {
		floats.AddScaled(values, times*(t.Numbers[row]-t.centre), t.effects[0])
	} else {
		floats.AddScaled(values, times, t.effects[t.Levels.Of[row]])
	}
}

func (t *Table) newFit(values [][]float64, train []int, genes []Column) *fit {
	const (
		mostSweeps = 200
		// The fit has settled when a sweep changes the sum of squares by less than this share.
		settled = 1e-6
	)
	f := &fit{table: t, weights: make([]float64, len(values)), residuals: slice.Map(values, slices.Clone)}
	for _, rows := range slice.Pick(t.RowsOf(), train) {
		f.rows = append(f.rows, rows...)
		for _, row := range rows {
			f.weights[row] = 1 / float64(len(rows))
		}
	}
	f.total = floats.Sum(f.weights)
	f.terms = slice.Map(slices.Concat(t.Columns, genes), f.newTerm)
	if len(f.rows) == 0 {
		return f
	}

	f.removeMean()
	before := f.sumOfSquares()
	for range mostSweeps {
		for _, term := range f.terms {
			f.refit(term)
		}
		after := f.sumOfSquares()
		if math.Abs(after-before) <= settled*before {
			break
		}
		before = after
	}
	return f
}

func (f *fit) removeMean() {
	mean := make([]float64, len(f.residuals[0]))
	for _, row := range f.rows {
		floats.AddScaled(mean, f.weights[row]/f.total, f.residuals[row])
	}
	for _, row := range f.rows {
		floats.Sub(f.residuals[row], mean)
	}
}

func (f *fit) sumOfSquares() float64 {
	sum := 0.0
	for _, row := range f.rows {
		sum += f.weights[row] * floats.Dot(f.residuals[row], f.residuals[row])
	}
	return sum
}

func (f *fit) refit(t *term) {
	for _, row := range f.rows {
		t.addTo(f.residuals[row], row, 1)
	}
	for _, effect := range t.effects {
		clear(effect)
	}
	f.removeMean()
	if t.Numbers != nil {
		f.fitSlope(t)
	} else {
		f.fitLevels(t)
	}
	for _, row := range f.rows {
		t.addTo(f.residuals[row], row, -1)
	}
}

func (f *fit) fitSlope(t *term) {
	if learnt := slice.Pick(t.Numbers, f.rows); slices.Min(learnt) == slices.Max(learnt) {
		return
	}
	t.centre = floats.Dot(f.weights, t.Numbers) / f.total
	spread := 0.0
	for _, row := range f.rows {
		deviation := t.Numbers[row] - t.centre
		spread += f.weights[row] * deviation * deviation
		floats.AddScaled(t.effects[0], f.weights[row]*deviation, f.residuals[row])
	}
	floats.Scale(1/spread, t.effects[0])
}

// fitLevels gives each level its mean, drawn toward 0 by as much of it as chance would give. That is a random effect,
// whose variance comes from the analysis of variance between the levels.
func (f *fit) fitLevels(t *term) {
	sizes, chance := t.sizes, t.chance
	for _, row := range f.rows {
		floats.AddScaled(t.effects[t.Levels.Of[row]], f.weights[row], f.residuals[row])
	}
	present := slice.Keep(slice.Indices(len(sizes)), func(level int) bool { return sizes[level] > 0 })
	var between, freedom float64
	for _, level := range present {
		floats.Scale(1/sizes[level], t.effects[level])
		between += sizes[level] * floats.Dot(t.effects[level], t.effects[level])
		freedom += chance[level] / sizes[level]
	}
	noise := max(0, f.sumOfSquares()-between) / (f.total - freedom)
	variance := (between - noise*freedom*(1-1/float64(len(present)))) / (f.total - floats.Dot(sizes, sizes)/f.total)
	for _, level := range present {
		kept := variance / (variance + noise*chance[level]/(sizes[level]*sizes[level]))
		if isShown := len(present) > 1 && f.total-freedom >= 1 && variance > 0; !isShown {
			kept = 0
		}
		floats.Scale(kept, t.effects[level])
	}
}

// residualsByStrain returns the mean of the first residual of each strain that was learnt from, and NaN for the others.
func (f *fit) residualsByStrain() []float64 {
	means := stats.Unknowns(f.table.Strains)
	for _, row := range f.rows {
		means[f.table.StrainOf[row]] = 0
	}
	for _, row := range f.rows {
		means[f.table.StrainOf[row]] += f.weights[row] * f.residuals[row][0]
	}
	return means
}
