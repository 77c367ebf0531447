package plate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// ExclusionColumn is the name that Describe and Entries give to a layout's column of exclusions.
const ExclusionColumn = "exclude"

// Describe is Apply for an editor of layouts. It keeps the excluded samples, with their reasons in ExclusionColumn.
// A "no" in a column of blanks becomes an empty value, so that a culture has only one way to say that it is one.
func (l *Layout) Describe(set *curve.Set) (*curve.Set, curve.Notes, error) {
	var notes curve.Notes
	described, m, err := l.describe(set, &notes)
	if err != nil {
		return nil, nil, err
	}
	for i, reason := range m.valuesIn(exclusionColumn(l.Columns)) {
		meta := described.Samples[i].Meta
		maps.DeleteFunc(meta, deniesBlank)
		if excludes(reason) {
			described.Columns = scan.Union(described.Columns, []string{ExclusionColumn})
			meta[ExclusionColumn] = reason
		}
	}
	return described, notes, nil
}

func deniesBlank(column, value string) bool {
	return text.Key(column) == "blank" && slices.Contains(keepWords, strings.ToLower(value))
}

// Entries returns what the layout says of each well or curve, as samples without readings. It takes the set that the
// layout has described, whose columns show whether one called id identifies the curves or describes them.
func (l *Layout) Entries(described *curve.Set) *curve.Set {
	idColumn := l.idColumn
	if idColumn >= 0 && slices.Contains(described.Columns, l.Columns[idColumn]) {
		idColumn = -1
	}
	names := slices.Clone(l.Columns)
	for _, key := range slices.Concat(l.positionColumns, []int{idColumn, l.wellColumn, l.plateColumn}) {
		if key >= 0 {
			names[key] = ""
		}
	}
	if column := exclusionColumn(l.Columns); column >= 0 {
		names[column] = ExclusionColumn
	}

	entries := &curve.Set{Columns: curve.Levels(names)}
	for _, e := range l.entries {
		sample := curve.Sample{
			Name:  cmp.Or(e.value(idColumn), e.well.String(), e.value(l.wellColumn)),
			Plate: e.value(l.plateColumn),
			Well:  e.well,
			Meta:  map[string]string{},
		}
		for column, name := range names {
			if value := e.value(column); name != "" && !scan.Undescribed(value) && !deniesBlank(name, value) {
				sample.Meta[name] = value
			}
		}
		entries.Samples = append(entries.Samples, sample)
	}
	return entries
}

// PlatesOfFiles returns those of the layout's plates, in lower case, that are named after any of some files.
func (l *Layout) PlatesOfFiles(paths []string) []string {
	isStem := slice.SetOf(slice.Map(paths, func(path string) string { return strings.ToLower(fileStem(path)) }))
	return slice.Keep(l.plateNames(), func(name string) bool {
		stem, _, _ := strings.Cut(name, "/")
		return isStem[stem]
	})
}

// NamesInLayout returns the name by which a layout knows each sample's plate. It is the one that the plate would have
// among other files, so it stays the same as those come and go.
func NamesInLayout(set *curve.Set) []string {
	isLonePlate := len(set.Plates()) == 1
	files := curve.Levels(slice.Map(set.Samples, func(s curve.Sample) string { return s.File }))
	arePlatesOfLayout := scan.PlateColumn(set.Columns) >= 0
	return slice.Map(set.Samples, func(s curve.Sample) string {
		switch {
		case len(files) != 1:
			return s.Plate
		case isLonePlate:
			return fileStem(files[0])
		case arePlatesOfLayout:
			return s.Plate
		default:
			return fileStem(files[0]) + "/" + s.Plate
		}
	})
}
