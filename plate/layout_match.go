package plate

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// match pairs a set's samples with a layout's entries.
type match struct {
	// entries has the entry of each sample, or nil for one that has none.
	entries []*entry
	// count is the number of samples that have an entry.
	count int
	// keyColumns are the layout's columns that identified the samples, and so do not describe them.
	keyColumns []int
	// conflict is the error for the first sample that has two different entries.
	conflict error
}

// beats reports whether a match finds more samples than another, or as many without its conflict.
func (m match) beats(other match) bool {
	if m.count != other.count {
		return m.count > other.count
	}
	return m.conflict == nil && other.conflict != nil
}

// valuesIn returns each sample's value in a column of the layout, or "" if it has none.
func (m match) valuesIn(column int) []string {
	values := make([]string, len(m.entries))
	for i, e := range m.entries {
		if e != nil && !scan.Undescribed(e.value(column)) {
			values[i] = e.value(column)
		}
	}
	return values
}

// matcher is one way to identify the samples.
type matcher struct {
	// column is the layout's column that it goes by, or -1 if it goes by the entries' wells.
	column     int
	entryName  func(entry) string
	sampleName func(curve.Sample) string
}

// matchers returns the ways to identify samples, in order of preference.
func (l *Layout) matchers() []matcher {
	byWell := matcher{
		column:     -1,
		entryName:  func(e entry) string { return e.well.String() },
		sampleName: func(s curve.Sample) string { return s.Well.String() },
	}
	asWritten := func(name string) string { return name }
	return slices.Concat(
		[]matcher{byWell},
		matchersByName(l.idColumn, asWritten),
		matchersByName(l.idColumn, foldName),
		matchersByName(l.wellColumn, foldName),
	)
}

// matchersByName returns the ways to find a column's values among the samples' ids, and among their names.
func matchersByName(column int, fold func(string) string) []matcher {
	entryName := func(e entry) string { return fold(e.value(column)) }
	return []matcher{
		{column: column, entryName: entryName, sampleName: func(s curve.Sample) string { return fold(s.ID) }},
		{column: column, entryName: entryName, sampleName: func(s curve.Sample) string { return fold(s.Name) }},
	}
}

// foldName makes one name of the spellings WT and wt, B3 and b03, or 7, 7.0 and "Well 7".
func foldName(name string) string {
	name = strings.TrimSuffix(name, ".0")
	name = wellWord.ReplaceAllString(name, "$1")
	return strings.ToLower(scan.RespellWell(name))
}

// bestMatch tries each way of identifying samples, and takes the first that finds the most.
func (l *Layout) bestMatch(set *curve.Set) (match, error) {
	plates := l.ListedPlates(set)
	var best match
	for _, by := range l.matchers() {
		if m := l.matchBy(by, set, plates); m.beats(best) {
			best = m
		}
	}
	if best.count == 0 {
		return best, l.explainNoMatch(set)
	}
	return best, best.conflict
}

func (l *Layout) explainNoMatch(set *curve.Set) error {
	remedy := "use the same wells or ids in both"
	if l.plateColumn >= 0 && len(set.Plates()) > 1 {
		remedy += ", and the data's own plate names (each file's name without its extension) in the plate column"
	}
	ids := curve.IDsOf(set.Samples)
	return curve.Errorf(code.LayoutMatchesNothing,
		"%s: the layout matches no well or curve. It lists %s; the data has %s; %s",
		l.sheet.Source(), text.List(slice.Map(l.entries, l.label)), curve.IDs(ids), remedy)
}

// matchBy pairs samples with entries in one way. The plates are as ListedPlates returns them.
func (l *Layout) matchBy(by matcher, set *curve.Set, plates map[string]string) match {
	byPlate := plates != nil
	m := match{entries: make([]*entry, len(set.Samples)), keyColumns: []int{by.column}}
	if byPlate {
		m.keyColumns = append(m.keyColumns, l.plateColumn)
	}
	entries, conflicting := l.indexEntries(by, byPlate)
	for i, sample := range set.Samples {
		plate, plateIsListed := plates[sample.Plate]
		key := scan.SampleKey{Plate: plate, Name: by.sampleName(sample)}
		if key.Name == "" || entries[key] == nil || (byPlate && !plateIsListed) {
			continue
		}
		m.entries[i] = entries[key]
		m.count++
		if e := conflicting[key]; e != nil && m.conflict == nil {
			m.conflict = l.sheet.Errorf(code.NameUsedTwice, e.sheetRow, max(0, by.column, l.wellColumn),
				"%s is listed twice with different values; "+
					"keep one row for it, or add a plate column with the names of the data's plates",
				curve.IDs{sample.Name})
		}
	}
	return m
}

// indexEntries returns the first entry with each key, and the last of any that have that key and other values.
func (l *Layout) indexEntries(by matcher, byPlate bool) (first, conflicting map[scan.SampleKey]*entry) {
	first = map[scan.SampleKey]*entry{}
	conflicting = map[scan.SampleKey]*entry{}
	for i := range l.entries {
		e := &l.entries[i]
		key := scan.SampleKey{Name: by.entryName(*e)}
		if byPlate {
			key.Plate = l.plateOf(*e)
		}
		if first[key] == nil {
			first[key] = e
		} else if !slices.Equal(first[key].values, e.values) {
			conflicting[key] = e
		}
	}
	return first, conflicting
}

// plateOf returns an entry's plate, in lower case.
func (l *Layout) plateOf(e entry) string {
	return strings.ToLower(e.value(l.plateColumn))
}

// numberedPlate captures the number in the name of a plate, which is in lower case.
var numberedPlate = regexp.MustCompile(`^(?:plate|p)?[ _-]?0*(\d+)$`)

// foldPlate makes one name of 1, P01 and "Plate 1".
func foldPlate(name string) string {
	return numberedPlate.ReplaceAllString(strings.ToLower(name), "$1")
}

// ListedPlates returns the layout's name, in lower case, for each of the set's plates that it lists. It returns nil if
// the plate column plays no part in matching.
func (l *Layout) ListedPlates(set *curve.Set) map[string]string {
	if l.plateColumn < 0 {
		return nil
	}
	plates := l.exactPlates(set)
	isTaken := slice.SetOf(slices.Collect(maps.Values(plates)))
	listed := map[string]string{}
	for _, name := range l.plateNames() {
		if !isTaken[name] {
			listed[foldPlate(fileStem(name))] = name
			listed[foldPlate(name)] = name
		}
	}
	for _, members := range set.Plates() {
		first := set.Samples[members[0]]
		name := listed[foldPlate(first.Plate)]
		if len(members) == len(set.Samples) {
			// A lone file goes by its name, as it does among others.
			name = cmp.Or(listed[foldPlate(fileStem(first.File))], name)
		}
		if name != "" && plates[first.Plate] == "" {
			plates[first.Plate] = name
		}
	}
	sampleNames := slice.Map(set.Samples, func(s curve.Sample) string { return s.Name })
	if len(plates) == 0 && scan.FirstRepeated(sampleNames) == "" {
		return nil // No plate is listed, and none needs to be.
	}
	return plates
}

// plateNames returns the distinct plates of the entries, in lower case.
func (l *Layout) plateNames() []string { return curve.Levels(slice.Map(l.entries, l.plateOf)) }

// exactPlates is ListedPlates for the plates that the layout calls by their very names. Those come first, since names
// such as 1 and Plate 1 can belong to two plates.
func (l *Layout) exactPlates(set *curve.Set) map[string]string {
	isListed := slice.SetOf(l.plateNames())
	plates := map[string]string{}
	for i, name := range NamesInLayout(set) {
		if name = strings.ToLower(name); isListed[name] {
			plates[set.Samples[i].Plate] = name
		}
	}
	return plates
}
