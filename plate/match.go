package plate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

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
	plates := l.plateMap(set)
	var best match
	for _, by := range matchers {
		if m := l.match(set, plates, by); m.count > best.count || m.count == best.count && best.err != nil && m.err == nil {
			best = m
		}
	}
	if best.count == 0 {
		hint := "use the same wells or ids in both"
		if l.plate >= 0 && len(set.Plates()) > 1 {
			hint += ", and the data's own plate names (each file's name without its extension) in the plate column"
		}
		return best, fmt.Errorf("%s: the layout matches no well or curve. It lists %s; the data has %s; %s", l.sheet.Source(),
			text.List(slice.Map(l.entries, l.label)), text.List(slice.Map(set.Samples, func(s curve.Sample) string { return s.ID })), hint)
	}
	return best, best.err
}

// foldName makes one name of the spellings WT and wt, B3 and b03, or 7, 7.0 and "Well 7".
func foldName(name string) string {
	return strings.ToLower(keyOf("", wellWord.ReplaceAllString(strings.TrimSuffix(name, ".0"), "$1"), true).name)
}

var wellWord = regexp.MustCompile(`(?i)^well[ _]?([a-z]{0,2}\d+)$`)

func (l *Layout) match(set *curve.Set, plates map[string]string, by matcher) match {
	m := match{entries: make([]*entry, len(set.Samples)), keys: []int{by.column}}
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
			m.err = l.sheet.Errorf(code.Todo, e.row, max(0, by.column, l.well), "%s is listed twice with different values; keep one row for it, or add a plate column with the names of the data's plates", sample.Name)
		}
	}
	return m
}

var plateNumber = regexp.MustCompile(`^(?:plate|p)?[ _-]?0*(\d+)$`)

// plateCore makes one name of 1, P01 and "Plate 1".
func plateCore(name string) string { return plateNumber.ReplaceAllString(strings.ToLower(name), "$1") }

// plateMap returns the layout's name, in lower case, for each of the set's plates that it names. It
// returns nil when the plate column plays no part in matching.
func (l *Layout) plateMap(set *curve.Set) map[string]string {
	if l.plate < 0 {
		return nil
	}
	names := map[string]string{}
	for _, name := range curve.Levels(slice.Map(l.entries, func(e entry) string { return strings.ToLower(e.value(l.plate)) })) {
		names[plateCore(stem(name))], names[plateCore(name)] = name, name
	}
	plates := map[string]string{}
	for _, members := range set.Plates() {
		first := set.Samples[members[0]]
		name := names[plateCore(first.Plate)]
		if len(members) == len(set.Samples) { // a lone file goes by its name, as it does among others
			name = cmp.Or(names[plateCore(stem(first.File))], name)
		}
		if name != "" {
			plates[first.Plate] = name
		}
	}
	if len(plates) == 0 && repeated(slice.Map(set.Samples, func(s curve.Sample) string { return s.Name })) == "" {
		return nil // no plate is named, and none needs to be
	}
	return plates
}
