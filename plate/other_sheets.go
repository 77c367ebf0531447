package plate

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/instrument"
	"github.com/auxo-bio/auxo/plate/internal/plain"
	"github.com/auxo-bio/auxo/plate/internal/scan"
	"github.com/auxo-bio/auxo/plate/internal/stack"
)

// holdsReadings reports whether a sheet has curves, or grids of readings.
func holdsReadings(s *table.Sheet) bool {
	if instrument.HasReader(s) || plain.HasTimes(s, collect.Options{}) {
		return true
	}
	reads, err := stack.Find(&collect.Collector{}, s, instrument.Vendor(s) != "")
	return err == nil && len(reads) > 0 && !stack.AreOneList(reads)
}

// noteOtherSheets says why each of a workbook's other sheets is not read, and finds its own layout among them. Where
// the user chose a sheet, only a layout matters.
func (f *File) noteOtherSheets(sheets []*table.Sheet, o Options) {
	var notes curve.Notes
	var layouts []*Layout
	for _, s := range sheets {
		choose := option.Sheet.Set(s.Name).Among(s.Name)
		switch {
		case instrument.IsOwnSheet(s):
		case s.Hidden:
			notes.Skipf(code.SheetNotRead, "%s is hidden. To read it, give %v.", s.Source(), choose)
		case instrument.HasReader(s):
			notes.Warnf(code.OtherExport,
				"%s is another instrument's export, and was not read. To read it, give %v.", s.Source(), choose)
		case holdsReadings(s) || (findLayout(s) == nil && plain.HasUntimed(s)):
			notes.Skipf(code.SheetNotRead,
				"%s has readings or results in another form. To read it instead, give %v.", s.Source(), choose)
		case findLayout(s) != nil && instrument.Vendor(s) == "":
			layout, err := readLayoutIn(s)
			if err != nil || layout.Len() > 0 {
				f.SpareLayouts = append(f.SpareLayouts, s.Name)
			}
			if err == nil && layout.plainlyDescribes(f.Set) {
				layouts = append(layouts, layout)
			} else {
				notes.Skipf(code.SheetLikeLayout, "%s holds no curves, and looks like a layout.", s.Source())
			}
		default:
			notes.Skipf(code.SheetNotRead, "%s holds no curves.", s.Source())
		}
	}
	if len(layouts) == 1 {
		f.Layout = layouts[0]
	}
	if o.Sheet == "" {
		f.Notes.Add(notes...)
	} else if f.Layout != nil && slices.ContainsFunc(sheets, holdsReadings) {
		f.Layout = nil // It may describe one of the other sheets.
	}
}

// plainlyDescribes reports whether a layout can be used unasked: it fits the samples, tells some of them apart, and
// has no column of results.
func (l *Layout) plainlyDescribes(set *curve.Set) bool {
	described, _, err := l.Apply(set)
	if err != nil {
		return false
	}
	tellsApart := false
	for _, column := range described.Columns {
		if slices.Contains(set.Columns, column) {
			continue
		}
		values := slice.Map(described.Samples, func(s curve.Sample) string { return s.Meta[column] })
		filled := slice.Keep(values, func(value string) bool { return value != "" })
		areNumbers := 2*slice.Count(filled, table.Numeric) > len(filled)
		if scan.NamesDerived(column) || (areNumbers && !scan.NamesLayout(column) && !scan.LookChosen(filled)) {
			return false
		}
		tellsApart = tellsApart || len(curve.Levels(filled)) > 1
	}
	return tellsApart
}
