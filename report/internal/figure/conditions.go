package figure

import (
	"image/color"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/slice"
)

// noColumn is the index of a column that was not found.
const noColumn = -1

// Conditions is an experiment's conditions in one channel, as its figures show them.
type Conditions struct {
	*assay.Design
	// Axis names the densities, and Unit is theirs.
	Axis string
	Unit string
	// LogBottom is where a logarithmic axis of densities starts.
	LogBottom float64
	// Colouring is that of one of the design's columns, or nil if none suits.
	Colouring *Colouring
}

// ConditionColouring returns the colours of the column that best tells a design's conditions apart: the first that
// varies and has few enough values for the palette, or else the first that a legend can list. It may be nil.
func (t *Theme) ConditionColouring(d *assay.Design) *Colouring {
	const mostColours = 40 // More could not be told apart, nor listed.
	var varying []*Colouring
	for _, column := range d.Columns {
		if c := t.ColouringOf(column, d.Set.Samples); len(c.Levels) > 1 && len(c.Levels) <= mostColours {
			varying = append(varying, c)
		}
	}
	if len(varying) == 0 {
		return nil
	}
	return varying[max(0, slices.IndexFunc(varying, (*Colouring).fitsPalette))]
}

func (c *Colouring) fitsPalette() bool { return c != nil && len(c.Levels) <= len(palette) }

// colourOf returns a condition's colour.
func (d Conditions) colourOf(c assay.Condition, opacity float64) color.NRGBA {
	return d.Colouring.ofSample(d.Set.Samples[c.Wells[0]], opacity)
}

// groupByOtherColumns groups conditions that differ in one of their columns at most. It returns the index of each
// condition's group, and a title for each group. With noColumn, each condition is a group.
func groupByOtherColumns(conditions []assay.Condition, columns []string, column int) (groupOf []int, titles []string) {
	return slice.Codes(slice.Map(conditions, func(c assay.Condition) string {
		values := slices.Clone(c.Values)
		if column != noColumn {
			values[column] = ""
		}
		return assay.Describe(columns, values)
	}))
}
