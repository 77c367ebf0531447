package latent

import (
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// mapComponents is how many of the leading components a map shows.
	mapComponents = 2
	// manyGroupsPenalty divides the separation of a column that has too many groups, so that it wins only where
	// the others separate next to nothing.
	manyGroupsPenalty = 100
)

// BestSeparatedColumn returns the design column whose groups lie furthest apart on the first two components, or ""
// if there is no design column. It prefers one of at most maxGroups groups, such as a map has colours for.
func (e *Embedding) BestSeparatedColumn(maxGroups int) string {
	cases := e.Embedded()
	samples := slice.Map(cases, func(i int) curve.Sample { return e.Cases[i].Sample })
	columns := validate.Columns(&curve.Set{Columns: e.Columns, Samples: samples})

	best := ""
	widest := -1.0
	for _, column := range validate.Having(columns, role.Unit, role.Treatment) {
		separation := e.separation(cases, column.Members())
		if column.Count > maxGroups {
			separation /= manyGroupsPenalty
		}
		if separation > widest {
			best = column.Name
			widest = separation
		}
	}
	return best
}

// separation returns the sum of squares between some groups, on the components that a map shows.
// A group lists indices into the cases.
func (e *Embedding) separation(cases []int, groups [][]int) float64 {
	sum := 0.0
	for _, members := range groups {
		for k := range min(mapComponents, e.Dim) {
			mean := stats.Mean(slice.Map(members, func(i int) float64 { return e.Vector(cases[i])[k] }))
			sum += float64(len(members)) * mean * mean
		}
	}
	return sum
}
