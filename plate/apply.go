package plate

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// Apply returns a copy of the set in which each sample has its layout values, and those that the
// layout calls blank are marked. A layout without a plate column applies to every plate.
func (l *Layout) Apply(set *curve.Set) (*curve.Set, curve.Notes, error) {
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
	for column, name := range l.Columns {
		if name == "" || slices.Contains(m.keys, column) || slices.Contains(l.position, column) {
			continue
		}
		described.Columns = union(described.Columns, []string{name})
		for i, value := range l.unify(m.entries, column, &notes) {
			if sample := &described.Samples[i]; value != "" {
				sample.Meta[name] = value
				sample.Blank = sample.Blank || namesBlank(value) || text.Key(name) == "blank" && affirms(value)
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
		notes.Addf(curve.Warning, "%s says nothing of %s, which stay in the analysis: %s.", l.sheet.Source(), text.Count(len(unlisted), "sample"), text.List(unlisted))
	}
	if len(unused) > 0 {
		notes.Addf(curve.Warning, "%s: no curve, or an earlier row's, for %s: %s.", l.sheet.Source(), text.Count(len(unused), "row"), text.List(unused))
	}
	return described, notes, nil
}

func affirms(value string) bool {
	return slices.Contains([]string{"1", "true", "yes", "y", "x"}, strings.ToLower(value))
}

// label names an entry in a message.
func (l *Layout) label(e entry) string {
	return text.Short(cmp.Or(e.well.String(), e.value(l.well), e.value(l.id), l.sheet.Filled(e.row)[0]))
}

// match pairs a set's samples with a layout's entries.
type match struct {
	entries []*entry // nil for a sample that has none
	count   int
	keys    []int // the columns that the match used up
	err     error // a conflict between two entries for one sample
}

// matcher is one way to identify the samples.
type matcher struct {
	column   int
	ofEntry  func(entry) string
	ofSample func(curve.Sample) string
}

// bestMatch tries each way of identifying samples, and takes the first that finds the most.
func (l *Layout) bestMatch(set *curve.Set) (match, error) {
	matchers := []matcher{{-1, func(e entry) string { return e.well.String() }, func(s curve.Sample) string { return s.Well.String() }}}
	byName := func(column int, fold func(string) string) []matcher {
		value := func(e entry) string { return fold(e.value(column)) }
		return []matcher{
			{column, value, func(s curve.Sample) string { return fold(s.ID) }},
			{column, value, func(s curve.Sample) string { return fold(s.Name) }},
		}
	}
	matchers = slices.Concat(matchers, byName(l.id, strings.Clone), byName(l.id, foldName), byName(l.well, foldName))
	var best match
	for _, by := range matchers {
		if m := l.match(set, by); m.count > best.count || m.count == best.count && best.err != nil && m.err == nil {
			best = m
		}
	}
	if best.count == 0 {
		hint := "use the same wells or ids in both"
		if l.plate >= 0 && len(set.Plates()) > 1 {
			hint += ", and the data's own plate names (each file's name without its extension) in the plate column"
		}
		return best, fmt.Errorf("%s: the layout matches no well or curve. It lists %s; the data has %s; %s", l.sheet.Source(),
			text.List(stats.Map(l.entries, l.label)), text.List(stats.Map(set.Samples, func(s curve.Sample) string { return s.ID })), hint)
	}
	return best, best.err
}

// foldName makes one name of the spellings WT and wt, B3 and b03, or 7 and 7.0.
func foldName(name string) string {
	return strings.ToLower(keyOf("", strings.TrimSuffix(name, ".0"), true).name)
}

func (l *Layout) match(set *curve.Set, by matcher) match {
	m := match{entries: make([]*entry, len(set.Samples)), keys: []int{by.column}}
	plates := l.plateMap(set)
	if plates != nil {
		m.keys = append(m.keys, l.plate)
	}
	index, conflicts := map[sampleKey]*entry{}, map[sampleKey]*entry{}
	for i := range l.entries {
		e := &l.entries[i]
		key := sampleKey{name: by.ofEntry(*e)}
		if plates != nil {
			key.plate = strings.ToLower(e.value(l.plate))
		}
		if first := index[key]; first == nil {
			index[key] = e
		} else if !slices.Equal(first.values, e.values) {
			conflicts[key] = e
		}
	}
	for i, sample := range set.Samples {
		plate, named := plates[sample.Plate]
		key := sampleKey{plate, by.ofSample(sample)}
		if key.name == "" || index[key] == nil || plates != nil && !named {
			continue
		}
		m.entries[i] = index[key]
		m.count++
		if e := conflicts[key]; e != nil && m.err == nil {
			m.err = l.sheet.Errorf(e.row, max(0, by.column, l.well), "%s is listed twice with different values; keep one row for it, or add a plate column with the names of the data's plates", sample.Name)
		}
	}
	return m
}

var plateNumber = regexp.MustCompile(`^(?:plate|p)?[ _-]?0*(\d+)$`)

// plateMap returns the layout's name, in lower case, for each of the set's plates that it names. It
// returns nil when the plate column plays no part in matching.
func (l *Layout) plateMap(set *curve.Set) map[string]string {
	if l.plate < 0 {
		return nil
	}
	core := func(name string) string { return plateNumber.ReplaceAllString(strings.ToLower(name), "$1") }
	names := map[string]string{}
	for _, name := range curve.Levels(stats.Map(l.entries, func(e entry) string { return strings.ToLower(e.value(l.plate)) })) {
		names[core(stem(name))], names[core(name)] = name, name
	}
	plates := map[string]string{}
	for _, members := range set.Plates() {
		plate := set.Samples[members[0]].Plate
		if name, named := names[core(plate)]; named && plate != "" {
			plates[plate] = name
		}
	}
	if len(plates) == 0 && repeated(stats.Map(set.Samples, func(s curve.Sample) string { return s.Name })) == "" {
		return nil // no plate is named, and none needs to be
	}
	return plates
}

// unify returns a column's values with one spelling for each. A rare way of capitalising a value is
// a slip; two common ones, such as the genotypes AA and Aa, may differ on purpose.
func (l *Layout) unify(entries []*entry, column int, notes *curve.Notes) []string {
	values := make([]string, len(entries))
	counts := map[string]int{}
	for i, e := range entries {
		if e != nil && (!table.Missing(e.value(column)) || isSign(e.value(column))) {
			values[i] = e.value(column)
			counts[values[i]]++
		}
	}
	levels := curve.Levels(values)
	usual, spelled := map[string]string{}, map[string]string{}
	for _, level := range levels {
		if lower := strings.ToLower(level); counts[level] > counts[usual[lower]] {
			usual[lower] = level
		}
	}
	var merged, apart []string
	numbers := table.NewNumbers(l.sheet, 0, 0)
	for _, level := range levels {
		number, notNumber := numbers.Parse(level)
		switch common := usual[strings.ToLower(level)]; {
		case notNumber == nil && strings.ContainsAny(level, ", "):
			spelled[level] = table.Format(number, 15)
		case common == level:
		case 2*counts[level] <= counts[common] && counts[level] <= 2 || namesBlank(level):
			spelled[level] = common
			merged = append(merged, fmt.Sprintf("%q as %q", level, common))
		default:
			apart = append(apart, fmt.Sprintf("%q and %q", level, common))
		}
	}
	if len(merged) > 0 {
		notes.Addf(curve.Warning, "%s, column %q: read %s.", l.sheet.Source(), l.Columns[column], text.List(merged))
	}
	if len(apart) > 0 {
		notes.Addf(curve.Warning, "%s, column %q: values that differ only in letter case were kept apart: %s.", l.sheet.Source(), l.Columns[column], text.List(apart))
	}
	return stats.Map(values, func(v string) string { return cmp.Or(spelled[v], v) })
}
