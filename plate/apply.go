package plate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Apply returns a copy of the set in which each sample has its layout values, and those that the
// layout calls blank are marked. Those that it excludes are left out. A layout without a plate column applies to every plate.
func (l *Layout) Apply(set *curve.Set) (*curve.Set, curve.Notes, error) {
	if plates := set.Plates(); len(plates) > 1 {
		for _, members := range plates {
			plate := set.Samples[members[0]].Plate
			if i := slices.IndexFunc(l.Columns, func(name string) bool { return plateCore(name) == plateCore(plate) }); i >= 0 && plate != "" {
				return nil, nil, fmt.Errorf("%s: %q is named after a plate, but each grid or column describes all the plates; use a table with the columns plate and well", l.sheet.Source(), l.Columns[i])
			}
		}
	}
	m, err := l.bestMatch(set)
	if err != nil {
		return nil, nil, err
	}
	var notes curve.Notes
	described := set.Filter(func(int) bool { return true })
	for i, sample := range described.Samples {
		described.Samples[i].Meta = map[string]string{}
		maps.Copy(described.Samples[i].Meta, sample.Meta)
	}
	numbers := table.NewNumbers(l.sheet, 0, 0)
	for column, name := range l.Columns {
		if name == "" || slices.Contains(m.keys, column) || slices.Contains(l.position, column) || column == l.exclusions() {
			continue
		}
		described.Columns = union(described.Columns, []string{name})
		for i, value := range l.unify(m.entries, column, numbers, &notes) {
			if sample := &described.Samples[i]; value != "" {
				sample.Meta[name] = value
				sample.Blank = sample.Blank || marksBlank(name, value)
			}
		}
	}
	var unlisted, unused []string
	used := map[*entry]bool{}
	for i, e := range m.entries {
		sample := &described.Samples[i]
		if used[e] = true; e == nil {
			unlisted = append(unlisted, sample.ID)
			continue
		}
		sample.Well = cmp.Or(sample.Well, e.well)
		sample.Plate = cmp.Or(sample.Plate, e.value(l.plate))
	}
	for i := range l.entries {
		if e := &l.entries[i]; !used[e] {
			unused = append(unused, l.label(*e))
		}
	}
	if len(unlisted) > 0 {
		notes.Warnf(code.Todo, "%s says nothing of %s, which stay in the analysis: %s.", l.sheet.Source(), text.Count(len(unlisted), "sample"), text.List(unlisted))
	}
	if len(unused) > 0 {
		notes.Warnf(code.Todo, "%s: %s matched no curve: %s.", l.sheet.Source(), text.Count(len(unused), "row"), text.List(unused))
	}
	excluded := func(i int) bool { return m.entries[i] != nil && excludes(m.entries[i].value(l.exclusions())) }
	if out := slice.Keep(slice.Indices(len(m.entries)), excluded); len(out) == len(m.entries) {
		return nil, nil, fmt.Errorf("%s: every sample is excluded; leave the column %q empty for those to keep", l.sheet.Source(), l.Columns[l.exclusions()])
	} else if len(out) > 0 {
		notes.Assumef(code.Todo, "%s excludes %s: %s.", l.sheet.Source(), text.Count(len(out), "sample"), text.List(slice.Map(out, func(i int) string { return described.Samples[i].ID })))
	}
	return described.Filter(func(i int) bool { return !excluded(i) }), notes, nil
}

// exclusions returns the column that leaves samples out, or -1.
func (l *Layout) exclusions() int { return findColumn(l.Columns, "exclude", "excluded", "omit") }

// excludes reports whether a cell of that column says yes, or gives a reason.
func excludes(cell string) bool {
	return !table.Missing(cell) && !slices.Contains([]string{"no", "n", "false", "f", "0", "0.0", "keep", "ok", "include", "included", "none", "nein", "non", "falsch", "faux"}, strings.ToLower(cell))
}

// label names an entry in a message.
func (l *Layout) label(e entry) string {
	name := text.Short(cmp.Or(e.well.String(), e.value(l.well), e.value(l.id), l.sheet.Filled(e.row)[0]))
	return strings.TrimPrefix(e.value(l.plate)+":"+name, ":")
}

// unify returns a column's values with one spelling for each. A rare way of capitalising a value is
// a slip; two common ones, such as the genotypes AA and Aa, may differ on purpose.
func (l *Layout) unify(entries []*entry, column int, numbers table.Numbers, notes *curve.Notes) []string {
	values := make([]string, len(entries))
	counts := map[string]int{}
	for i, e := range entries {
		if e != nil && !undescribed(e.value(column)) {
			values[i] = e.value(column)
			counts[values[i]]++
		}
	}
	levels := curve.Levels(values)
	usual, spelled := map[string]string{}, plainNumbers(levels, numbers)
	for _, level := range levels {
		if lower := strings.ToLower(level); counts[level] > counts[usual[lower]] {
			usual[lower] = level
		}
	}
	var merged, apart []string
	for _, level := range levels {
		switch common := usual[strings.ToLower(level)]; {
		case common == level:
		case 2*counts[level] <= counts[common] && counts[level] <= 2 || namesBlank(level):
			spelled[level] = common
			merged = append(merged, fmt.Sprintf("%q as %q", level, common))
		default:
			apart = append(apart, fmt.Sprintf("%q and %q", level, common))
		}
	}
	if len(merged) > 0 {
		notes.Warnf(code.Todo, "%s, column %q: read %s.", l.sheet.Source(), l.Columns[column], text.List(merged))
	}
	if len(apart) > 0 {
		notes.Warnf(code.Todo, "%s, column %q: values that differ only in letter case were kept apart: %s.", l.sheet.Source(), l.Columns[column], text.List(apart))
	}
	return slice.Map(values, func(v string) string { return cmp.Or(spelled[v], v) })
}

// plainNumbers respells values such as 0,5 and 1,250.5 in a column of numbers. Where that would make
// two values one, as with 1,1 and 1,10, they are names.
func plainNumbers(levels []string, numbers table.Numbers) map[string]string {
	spelled := map[string]string{}
	for _, level := range levels {
		if number, err := numbers.Parse(level); err == nil && strings.ContainsAny(level, ", ") {
			spelled[level] = table.Format(number, 15)
		}
	}
	if repeated(slices.Collect(maps.Values(spelled))) != "" {
		clear(spelled)
	}
	return spelled
}
