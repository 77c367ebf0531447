package plate

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/instrument"
	"github.com/auxo-bio/auxo/plate/internal/plain"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// ErrNoTimes is wrapped by the error for a table that holds no curves, though it may be a layout.
var ErrNoTimes = errors.New("no column of times with readings beside it was found")

// maxTypedColumns is the width up to which a plain table may have been typed by hand. A short last row then means
// that readings are missing, and not that the file was cut.
const maxTypedColumns = 8

// Read reads the curves in a file: text or xlsx, gzipped or not. The path is only for messages.
func Read(path string, r io.Reader, o Options) (*File, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	sheets, err := table.Read(path, r)
	if err != nil {
		return nil, err
	}
	sheets, err = chooseSheet(path, sheets, o.Sheet)
	if err != nil {
		return nil, err
	}
	for _, format := range allFormats(o.TimeColumn) {
		found, others := findCurves(format, sheets)
		if len(found) == 0 {
			continue
		}
		c := &collect.Collector{Path: path, Format: format.Name, Options: o.forReaders()}
		if len(found) > 1 && format.Plain && o.Stitch != StitchAlways {
			return nil, askForSheet(path, found)
		}
		spareLayouts := noteOtherSheets(&c.Notes, format, others)
		for _, sheet := range found {
			if err := sheet.collectInto(c, format); err != nil {
				return nil, err
			}
		}
		file := &File{Path: path, Format: c.Format, Notes: c.Notes, SpareLayouts: spareLayouts}
		if err := file.finish(c.Parts, o); err != nil {
			return nil, err
		}
		return file, nil
	}
	return nil, explainNoCurves(path, sheets, o.TimeColumn)
}

// allFormats returns the formats in the order in which to try them. Plain tables come last, since an instrument's
// export can pass for one.
func allFormats(timeColumn string) []collect.Format {
	return append(instrument.Formats(), plain.Format(timeColumn))
}

// anyFormatReads reports whether a sheet is of one of the formats.
func anyFormatReads(formats []collect.Format, s *table.Sheet) bool {
	return slices.ContainsFunc(formats, func(format collect.Format) bool { return format.Find(s) != nil })
}

// chooseSheet returns only the named sheet of a workbook. For a text file, or without a name, it returns all.
func chooseSheet(path string, sheets []*table.Sheet, name string) ([]*table.Sheet, error) {
	if name == "" || sheets[0].Name == "" {
		return sheets, nil
	}
	names := sheetNames(sheets)
	if i := text.Find(names, name); i >= 0 {
		return sheets[i : i+1], nil
	}
	err := curve.Errorf(code.NoSuchSheet, "%s: there is no sheet %q; the sheets are: %s", path, name, text.List(names))
	return nil, curve.Offer(err, option.Sheet.Among(names...))
}

func sheetNames(sheets []*table.Sheet) []string {
	return slice.Map(sheets, func(s *table.Sheet) string { return s.Name })
}

// curveSheet is a sheet that holds curves, with its reader.
type curveSheet struct {
	*table.Sheet
	read collect.Reader
}

// findCurves tells the sheets of a format from the others.
func findCurves(format collect.Format, sheets []*table.Sheet) (found []curveSheet, others []*table.Sheet) {
	for _, s := range sheets {
		if read := format.Find(s); read != nil {
			found = append(found, curveSheet{Sheet: s, read: read})
		} else {
			others = append(others, s)
		}
	}
	return found, others
}

func askForSheet(path string, found []curveSheet) error {
	names := slice.Map(found, func(s curveSheet) string { return s.Name })
	return curve.Errorf(code.SeveralSheets,
		"%s: several sheets hold curves (%s), which could be plates, channels or parts of one run; "+
			"choose one with %v, or join them with %v",
		path, text.List(names), option.Sheet.Among(names...), stitchAmong(StitchAlways))
}

// noteOtherSheets says why each of the sheets is not read, and returns the names of those that look like layouts.
func noteOtherSheets(notes *curve.Notes, format collect.Format, sheets []*table.Sheet) (layouts []string) {
	for _, s := range sheets {
		switch {
		case format.OwnSheets != nil && format.OwnSheets.MatchString(s.Name):
		case anyFormatReads(instrument.Formats(), s):
			notes.Warnf(code.OtherExport, "%s is another instrument's export, and was not read. Choose it with %v.",
				s.Source(), option.Sheet.Among(s.Name))
		case findLayout(s) != nil:
			layouts = append(layouts, s.Name)
			notes.Skipf(code.SheetLikeLayout, "%s holds no curves, and looks like a layout.", s.Source())
		default:
			notes.Skipf(code.SheetNotRead, "%s holds no curves.", s.Source())
		}
	}
	return layouts
}

// collectInto gives a collector the sheet's curves, as a part of their own.
func (s curveSheet) collectInto(c *collect.Collector, format collect.Format) error {
	if s.endsWithinReadings(format) {
		last := s.Rows() - 1
		return s.Errorf(code.ExportCutShort, last, s.Width(last)-1,
			"the file ends in the middle of this row; copy or export it again, or remove the row")
	}
	if format.Plain {
		c.Begin(s.Sheet, s.Name, scan.Moment{})
		return s.read(c)
	}
	c.Begin(s.Sheet, s.Name, instrument.StartOf(s.Sheet))
	if err := s.read(c); err != nil {
		return err
	}
	dropUnreadWells(c.Current().Set)
	return nil
}

// endsWithinReadings reports whether the file stops in the middle of a row of readings, and not of a footer.
func (s curveSheet) endsWithinReadings(format collect.Format) bool {
	last := s.Rows() - 1
	if !s.CutShort || (format.Plain && s.Width(last-1) <= maxTypedColumns) {
		return false
	}
	first := s.First(last)
	_, isRowLetter := curve.ParseRow(first)
	return isRowLetter || scan.IsWell(first) || scan.LooksLikeTime(first)
}

// dropUnreadWells removes the wells that an export lists although they were not read.
func dropUnreadWells(set *curve.Set) {
	isUnread := func(_ string, series curve.Series) bool { return series.Len() == 0 && len(series.Overflow) == 0 }
	for _, sample := range set.Samples {
		maps.DeleteFunc(sample.Series, isUnread)
	}
	set.Samples = slice.Keep(set.Samples, func(sample curve.Sample) bool { return len(sample.Series) > 0 })
}

// explainNoCurves returns the error for a file in which no format finds curves.
func explainNoCurves(path string, sheets []*table.Sheet, timeColumn string) error {
	for _, s := range sheets {
		last := s.Rows() - 1
		column := scan.TimeColumn(s.Row(last), timeColumn)
		if scan.NamesTime(s.Cell(last, column)) && s.Width(last) > 1 {
			return s.Errorf(code.NoReadings, last, column,
				"the table has a header and no rows of readings; export it again")
		}
	}
	firstRow := sheets[0].Filled(0)
	askForColumn := option.TimeColumn.Among(curve.Levels(firstRow)...)
	if findLayout(sheets[0]) != nil {
		return curve.Errorf(code.LayoutAsCurves,
			"%s: %w. If this is a layout, give it with %v; if it holds curves, name the time column with %v",
			path, ErrNoTimes, option.Layout.Among(path), askForColumn)
	}
	instruments := slice.Map(instrument.Formats(), func(format collect.Format) string { return format.Name })
	return curve.Errorf(code.NoTimeColumn,
		"%s: %w (the first row is: %s). Auxo reads %s exports, and wide or tidy tables with a header such as time_h; "+
			"name any other time column with %v, and if the times run across the top, leave one column before them",
		path, ErrNoTimes, text.List(slice.Map(firstRow, text.Short)), strings.Join(instruments, ", "), askForColumn)
}
