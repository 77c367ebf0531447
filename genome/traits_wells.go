package genome

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// ofWells reads a traits.csv. It takes the median of a strain's wells, apart for each channel and condition.
func (r traitReader) ofWells(places []int) ([]Trait, error) {
	flags, wells := slices.Index(r.header, "flags"), slice.Pick(r.rows, places)
	conditions := r.conditions(wells)
	levelOf := func(row int) string {
		return strings.Join(slice.Map(conditions, func(column int) string { return " " + r.header[column] + "=" + r.Cell(row, column) }), "")
	}
	_, levels := slice.Codes(slice.Map(slices.Concat(wells...), levelOf))
	measures := slice.Keep(r.others(), func(column int) bool {
		name := r.header[column]
		return column < flags && name != "id" && name != "channel" || strings.HasPrefix(name, "yield_at_") || name == "half_rise_h"
	})
	var names []string
	for _, column := range measures {
		names = append(names, slice.Map(levels, func(level string) string { return r.header[column] + level })...)
	}
	r.only = slices.Concat(slice.Map(r.only, func(name string) []string { // a measure stands for all its conditions
		if i := text.Find(slice.Pick(r.header, measures), name); i >= 0 {
			return names[i*len(levels):][:len(levels)]
		}
		return []string{name}
	})...)
	chosen, err := r.choose(names, func(name string) bool { return measures[slices.Index(names, name)/len(levels)] < flags })
	if err != nil {
		return nil, err
	}
	traits := make([]Trait, len(chosen))
	for t, k := range chosen {
		traits[t].Name = names[k]
		for _, rows := range wells {
			values, err := r.values(slice.Keep(rows, func(row int) bool { return levelOf(row) == levels[k%len(levels)] }), measures[k/len(levels)])
			if err != nil {
				return nil, err
			}
			traits[t].Values = append(traits[t].Values, stats.Median(slice.Pick(values, stats.Known(values))))
		}
	}
	apart := ""
	if len(conditions) > 0 {
		apart = ", apart for each " + strings.Join(slice.Pick(r.header, conditions), " and ")
	}
	r.notes.Assumef(code.Todo, "%s: a trait is the median of the wells of each %s that have a value%s.", r.Source(), r.header[r.column], apart)
	return traits, nil
}

// conditions returns the columns that tell a strain's wells apart, and are neither replicates nor measurements.
func (r traitReader) conditions(wells [][]int) []int {
	layout, all := slices.Index(r.header, "well")+1, slices.Concat(wells...)
	return slice.Keep(r.others(), func(column int) bool {
		name := r.header[column]
		if name != "channel" && (layout == 0 || column < layout || validate.RoleOf(strings.TrimPrefix(name, "layout_")) != validate.Treatment) ||
			!slices.ContainsFunc(wells, func(rows []int) bool { return len(slices.Compact(r.cells(rows, column))) > 1 }) {
			return false
		}
		if 2*len(curve.Levels(r.cells(all, column))) > len(all) {
			r.notes.Warnf(code.Todo, "%s: column %s differs in most wells, so it is not taken for a condition. A strain's wells are pooled whatever it says.", r.Source(), name)
			return false
		}
		return true
	})
}
