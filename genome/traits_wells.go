package genome

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// The columns of a traits.csv that show its structure. The main traits come before the flags, further traits and
// the fits after them, and the layout's columns after the well.
const (
	idColumn      = "id"
	channelColumn = "channel"
	flagsColumn   = "flags"
	wellColumn    = "well"
)

// isOfWells reports whether the table is a traits.csv, which has a row for each well and channel.
func (r traitReader) isOfWells() bool {
	firstTrait := growth.TraitTable(growth.DefaultYieldAt)[0].Name
	return slices.Contains(r.Header, firstTrait) &&
		slices.Contains(r.Header, channelColumn) &&
		slices.Contains(r.Header, flagsColumn)
}

// wellTrait is a measure of a traits.csv, in one condition.
type wellTrait struct {
	column int
	// condition is such as " medium=LB dose=2", and follows the measure in the trait's name.
	condition string
	name      string
}

// readWells reads a traits.csv. It takes the median of a strain's wells, apart for each channel and condition.
func (r traitReader) readWells(places []int, wanted []string) ([]Trait, error) {
	wells := r.rowsAt(places)
	conditionColumns := r.conditionColumns(wells)
	offered := r.offeredTraits(wells, conditionColumns)
	names := slice.Map(offered, func(t wellTrait) string { return t.name })
	isMain := func(name string) bool {
		return offered[slices.Index(names, name)].column < slices.Index(r.Header, flagsColumn)
	}
	chosen, err := r.choose(names, r.expandMeasures(wanted, offered), isMain)
	if err != nil {
		return nil, err
	}
	var traits []Trait
	for _, offer := range slice.Pick(offered, chosen) {
		t := Trait{Name: offer.name}
		inCondition := func(row int) bool { return r.conditionIn(row, conditionColumns) == offer.condition }
		for strain, rows := range wells {
			rows = slice.Keep(rows, inCondition)
			values, err := r.values(rows, offer.column)
			if err != nil {
				return nil, err
			}
			for i, value := range values {
				t.tests.add(rows[i], strain, value)
			}
			t.Values = append(t.Values, stats.Median(stats.WithoutNaN(values)))
		}
		traits = append(traits, t)
	}
	r.noteMedians(conditionColumns)
	return traits, nil
}

func (r traitReader) noteMedians(conditionColumns []int) {
	apart := ""
	if len(conditionColumns) > 0 {
		apart = ", apart for each " + strings.Join(slice.Pick(r.Header, conditionColumns), " and ")
	}
	r.notes.Assumef(code.StrainWellsPooled, "%s: a trait is the median of the wells of each %s that have a value%s.",
		r.Source(), r.Header[r.StrainColumn], apart)
}

// measureColumns returns the columns that could be traits.
func (r traitReader) measureColumns() []int {
	flags := slices.Index(r.Header, flagsColumn)
	return slice.Keep(r.freeColumns(), func(column int) bool {
		name := r.Header[column]
		if column < flags {
			return name != idColumn && name != channelColumn
		}
		_, isTrait := growth.TraitNamed(name)
		return isTrait
	})
}

// offeredTraits returns each measure in each condition, given the rows of each strain.
func (r traitReader) offeredTraits(wells [][]int, conditionColumns []int) []wellTrait {
	_, conditions := slice.Codes(slice.Map(slices.Concat(wells...), func(row int) string {
		return r.conditionIn(row, conditionColumns)
	}))
	var offered []wellTrait
	for _, column := range r.measureColumns() {
		for _, condition := range conditions {
			name := r.Header[column] + condition
			offered = append(offered, wellTrait{column: column, condition: condition, name: name})
		}
	}
	return offered
}

// expandMeasures replaces the name of a measure by the names of its traits in all the conditions.
func (r traitReader) expandMeasures(wanted []string, offered []wellTrait) []string {
	measures := r.measureColumns()
	var names []string
	for _, name := range wanted {
		measure := text.Find(slice.Pick(r.Header, measures), name)
		if measure < 0 {
			names = append(names, name)
			continue
		}
		for _, offer := range offered {
			if offer.column == measures[measure] {
				names = append(names, offer.name)
			}
		}
	}
	return names
}

// conditionIn words a row's values in the given columns.
func (r traitReader) conditionIn(row int, columns []int) string {
	var words strings.Builder
	for _, column := range columns {
		words.WriteString(" " + r.Header[column] + "=" + r.Cell(row, column))
	}
	return words.String()
}

// conditionColumns returns the columns that tell a strain's wells apart, and are neither replicates nor measurements.
func (r traitReader) conditionColumns(wells [][]int) []int {
	allRows := slices.Concat(wells...)
	var columns []int
	for _, column := range r.freeColumns() {
		varies := func(rows []int) bool { return len(slices.Compact(r.Cells(rows, column))) > 1 }
		if !r.mayBeCondition(column) || !slices.ContainsFunc(wells, varies) {
			continue
		}
		if 2*len(curve.Levels(r.Cells(allRows, column))) > len(allRows) {
			r.notes.Warnf(code.StrainWellsPooled,
				"%s: column %s differs in most wells, so it is not taken for a condition. "+
					"A strain's wells are pooled whatever it says.", r.Source(), r.Header[column])
			continue
		}
		columns = append(columns, column)
	}
	return columns
}

// mayBeCondition reports whether a column is the channel, or a treatment from the layout.
func (r traitReader) mayBeCondition(column int) bool {
	name := r.Header[column]
	if name == channelColumn {
		return true
	}
	well := slices.Index(r.Header, wellColumn)
	_, isTrait := growth.TraitNamed(name)
	fromLayout := well >= 0 && column > well && !isTrait && !slices.Contains(growth.RangeColumns(), name)
	return fromLayout && !namesBatch(name) && role.Of(strings.TrimPrefix(name, "layout_")) == role.Treatment
}
