package plate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// keepWords are the ways, in lower case, in which a column of exclusions says to keep a sample.
var keepWords = []string{
	"no", "n", "false", "f", "0", "0.0", "keep", "ok", "include", "included", "none",
	"nein", "non", "falsch", "faux",
}

// Apply returns a copy of the set in which each sample has its layout values, and those that the layout calls blank
// are marked. Those that it excludes are left out. A layout without a plate column applies to every plate.
func (l *Layout) Apply(set *curve.Set) (*curve.Set, curve.Notes, error) {
	var notes curve.Notes
	described, m, err := l.describe(set, &notes)
	if err != nil {
		return nil, nil, err
	}
	kept, err := l.dropExcluded(described, m, &notes)
	if err != nil {
		return nil, nil, err
	}
	return kept, notes, nil
}

// describe returns a copy of the set with the layout's values, and the entry that each sample matched.
func (l *Layout) describe(set *curve.Set, notes *curve.Notes) (*curve.Set, match, error) {
	if err := l.checkNotPerPlate(set); err != nil {
		return nil, match{}, err
	}
	m, err := l.bestMatch(set)
	if err != nil {
		return nil, match{}, err
	}
	described := copyWithOwnMeta(set)
	l.addValues(described, m, notes)
	l.addPositions(described, m)
	l.noteUnmatched(described, m, notes)
	return described, m, nil
}

// checkNotPerPlate refuses a layout in which a grid or a column is named after one of several plates.
func (l *Layout) checkNotPerPlate(set *curve.Set) error {
	plates := set.Plates()
	if len(plates) <= 1 || l.plateColumn >= 0 {
		return nil
	}
	for _, members := range plates {
		plate := set.Samples[members[0]].Plate
		for _, column := range l.Columns {
			if plate != "" && foldPlate(column) == foldPlate(plate) {
				return curve.Errorf(code.GridPerPlate,
					"%s: %q is named after a plate, but each grid or column describes all the plates; "+
						"use a table with the columns plate and well", l.sheet.Source(), column)
			}
		}
	}
	return nil
}

// copyWithOwnMeta returns a copy of a set whose layout values can be changed. It shares the readings.
func copyWithOwnMeta(set *curve.Set) *curve.Set {
	copied := set.Filter(func(int) bool { return true })
	for i, sample := range copied.Samples {
		copied.Samples[i].Meta = map[string]string{}
		maps.Copy(copied.Samples[i].Meta, sample.Meta)
	}
	return copied
}

// addValues gives the samples their values in each column that describes them, and marks the blanks.
func (l *Layout) addValues(set *curve.Set, m match, notes *curve.Notes) {
	numbers := table.NewNumbers(l.sheet, 0, 0)
	notDescribing := slices.Concat(m.keyColumns, l.positionColumns, []int{exclusionColumn(l.Columns)})
	for column, name := range l.Columns {
		if name == "" || slices.Contains(notDescribing, column) {
			continue
		}
		set.Columns = scan.Union(set.Columns, []string{name})
		for i, value := range l.respell(m.valuesIn(column), name, numbers, notes) {
			if value == "" {
				continue
			}
			sample := &set.Samples[i]
			sample.Meta[name] = value
			sample.Blank = sample.Blank || scan.MarksBlank(name, value)
		}
	}
}

// addPositions gives the samples the wells and plates that their own file left out.
func (l *Layout) addPositions(set *curve.Set, m match) {
	for i, e := range m.entries {
		if e != nil {
			sample := &set.Samples[i]
			sample.Well = cmp.Or(sample.Well, e.well)
			sample.Plate = cmp.Or(sample.Plate, e.value(l.plateColumn))
		}
	}
	// If the layout knows one plate, the samples that it omits are on that plate too, and share its blanks.
	if plates := curve.Levels(slice.Map(set.Samples, func(s curve.Sample) string { return s.Plate })); len(plates) == 1 {
		for i := range set.Samples {
			set.Samples[i].Plate = plates[0]
		}
	}
}

// noteUnmatched warns of samples without an entry, and of entries without a sample.
func (l *Layout) noteUnmatched(set *curve.Set, m match, notes *curve.Notes) {
	var unlisted, unused curve.IDs
	isUsed := map[*entry]bool{}
	for i, e := range m.entries {
		if e == nil {
			unlisted = append(unlisted, set.Samples[i].ID)
		} else {
			isUsed[e] = true
		}
	}
	for i, e := range l.entries {
		if !isUsed[&l.entries[i]] {
			unused = append(unused, l.label(e))
		}
	}
	if len(unlisted) > 0 {
		notes.Warnf(code.NotInLayout, "%s says nothing of %s, which stay in the analysis: %s.",
			l.sheet.Source(), text.Count(len(unlisted), "sample"), unlisted)
	}
	if len(unused) > 0 {
		notes.Warnf(code.LayoutRowsUnused, "%s: %s matched no curve: %s.",
			l.sheet.Source(), text.Count(len(unused), "row"), unused)
	}
}

// dropExcluded returns the set without the samples that the layout excludes.
func (l *Layout) dropExcluded(set *curve.Set, m match, notes *curve.Notes) (*curve.Set, error) {
	column := exclusionColumn(l.Columns)
	if column < 0 {
		return set, nil
	}
	return withoutExcluded(set, l.sheet.Source(), l.Columns[column], m.valuesIn(column), notes)
}

// withoutExcluded returns the set without the samples whose values, in a source's column of exclusions, say so. It
// refuses to exclude them all.
func withoutExcluded(set *curve.Set, source, column string, values []string, notes *curve.Notes) (*curve.Set, error) {
	isKept := func(i int) bool { return !excludes(values[i]) }
	var excluded curve.IDs
	for i, sample := range set.Samples {
		if !isKept(i) {
			excluded = append(excluded, sample.ID)
		}
	}
	if len(excluded) == len(set.Samples) {
		return nil, curve.Errorf(code.NothingSelected,
			"%s: every sample is excluded; leave the column %q empty for those to keep", source, column)
	}
	if len(excluded) > 0 {
		notes.Assumef(code.ExcludedByLayout, "%s excludes %s: %s.", source, text.Count(len(excluded), "sample"), excluded)
	}
	return set.Filter(isKept), nil
}

// exclusionColumn returns the column that leaves samples out, or -1.
func exclusionColumn(columns []string) int {
	return scan.FindColumn(columns, ExclusionColumn, "excluded", "omit")
}

// excludes reports whether a cell of that column says yes, or gives a reason.
func excludes(cell string) bool {
	return !table.Missing(cell) && !slices.Contains(keepWords, strings.ToLower(cell))
}
