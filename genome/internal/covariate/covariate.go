// Package covariate estimates what batches and other conditions of a measurement add to it, so that a genome is not
// credited with that.
package covariate

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Column is a batch, another category, or a quantity. It has a value for each row.
type Column struct {
	Name string
	// Levels is for categories, and Numbers, which has no NaN, for a quantity.
	Levels  validate.Partition
	Numbers []float64
}

// Table has a row for each well or test. A strain may have several, or none.
type Table struct {
	// StrainOf has each row's strain, out of so many Strains.
	StrainOf []int
	Strains  int
	Columns  []Column
}

// RowsOf lists each strain's rows.
func (t *Table) RowsOf() [][]int {
	return validate.Partition{Of: t.StrainOf, Count: t.Strains}.Members()
}

// ByStrain returns the columns as a linear model takes them: each strain's mean of a quantity, and its share of rows at
// each level of a category.
func (t *Table) ByStrain() [][]float64 {
	var vectors [][]float64
	rowsOf := t.RowsOf()
	for _, c := range t.Columns {
		own := make([][]float64, max(1, c.Levels.Count))
		for level := range own {
			own[level] = make([]float64, t.Strains)
		}
		for row, strain := range t.StrainOf {
			share := 1 / float64(len(rowsOf[strain]))
			if c.Numbers != nil {
				own[0][strain] += share * c.Numbers[row]
			} else {
				own[c.Levels.Of[row]][strain] += share
			}
		}
		vectors = append(vectors, own...)
	}
	return vectors
}

// GeneFinder returns the carriers of the feature that best explains the strains' residuals, or nil if none clearly
// does. The residuals are NaN for the strains that are not to be learnt from.
type GeneFinder func(residuals []float64) (bitmat.Row, error)

// Offsets returns what the columns add to each row's values. It learns that from the rows of some strains alone, and a
// level that those lack adds nothing. Each row has as many values, such as the readings of a curve.
//
// A batch that holds many strains with a strong gene would take that gene's effect for its own. So the few genes that
// show clearly within the batches are fitted beside them, unless the finder is nil.
func (t *Table) Offsets(values [][]float64, train []int, find GeneFinder) ([][]float64, error) {
	const mostGenes = 8
	levels := slice.Map(values, func(row []float64) []float64 { return []float64{stats.Mean(row)} })
	var genes []Column
	for find != nil && len(genes) < mostGenes {
		carriers, err := find(t.newFit(levels, train, genes).residualsByStrain())
		if err != nil {
			return nil, err
		}
		if carriers == nil {
			break
		}
		gene := Column{Numbers: make([]float64, len(t.StrainOf))}
		for row, strain := range t.StrainOf {
			if carriers.Has(strain) {
				gene.Numbers[row] = 1
			}
		}
		genes = append(genes, gene)
	}

	offsets := zeros(len(values), len(values[0]))
	for _, term := range t.newFit(values, train, genes).terms[:len(t.Columns)] {
		for row, offset := range offsets {
			term.addTo(offset, row, 1)
		}
	}
	return offsets, nil
}

func zeros(rows, width int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*width), width))
}
