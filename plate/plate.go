// Package plate reads plate readers' exports, plain tables of curves, and layouts.
//
// Formats are recognised by content. A vendor's format is one file that calls register.
package plate

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// DecimalMark is the character between a number's whole part and its fraction.
type DecimalMark byte

// The decimal marks. With the zero value, each sheet's own numbers show which it uses.
const (
	Point DecimalMark = '.'
	Comma DecimalMark = ','
)

// Options settle what a file leaves open. Most files need none.
type Options struct {
	// TimeUnit is the unit of times for which the file states none.
	TimeUnit time.Duration
	// TimeColumn names a table's time column, when its header is not a usual one.
	TimeColumn string
	// ID names the columns of a tidy table that together identify a curve.
	ID []string
	// Sheet names the only worksheet to read.
	Sheet   string
	Decimal DecimalMark
	// Interval is the time between reads in a file that only numbers them.
	Interval time.Duration
	// Wells are those of a file that does not name them, in its order.
	Wells  []curve.Well
	Stitch Stitching
	// Pause is the time by which each restart delayed the next read, where the files do not tell.
	Pause time.Duration
}

// File is what one file holds.
type File struct {
	Path   string
	Format string
	Set    *curve.Set
	Notes  curve.Notes
	// SpareLayouts names a workbook's other sheets that ReadLayout could read.
	SpareLayouts []string

	started moment
}

// ErrNoTimes is wrapped by the error for a table that holds no curves, though it may be a layout.
var ErrNoTimes = errors.New("no column of times with readings beside it was found")

// format is a kind of sheet that holds curves.
type format struct {
	name string
	// find returns the function that reads the sheet, or nil when the sheet is of another kind.
	find func(s *table.Sheet, o Options) func(*collector) error
	// plain is set for tables that do not say how one sheet relates to the next.
	plain bool
	// own matches the names of the vendor's other sheets, if they could pass for layouts.
	own *regexp.Regexp
}

var vendors []format

// register adds a vendor's format, to be tried before the plain tables.
func register(f format) { vendors = append(vendors, f) }

// Read reads the curves in a file: text or xlsx, gzipped or not. The path is only for messages.
func Read(path string, r io.Reader, o Options) (*File, error) {
	sheets, err := table.Read(path, r)
	if err != nil {
		return nil, err
	}
	if o.Sheet != "" && sheets[0].Name != "" {
		i := text.Find(sheetNames(sheets), o.Sheet)
		if i < 0 {
			return nil, fmt.Errorf("%s: there is no sheet %q; the sheets are: %s", path, o.Sheet, text.List(sheetNames(sheets)))
		}
		sheets = sheets[i : i+1]
	}
	for _, formats := range [][]format{vendors, {plainTables}} {
		for _, f := range formats {
			if file, err := f.read(path, sheets, o); file != nil || err != nil {
				return file, err
			}
		}
	}
	return nil, unrecognised(path, sheets, o)
}

// read returns nil when no sheet is of the format.
func (f format) read(path string, sheets []*table.Sheet, o Options) (*File, error) {
	c := &collector{File: File{Path: path, Format: f.name}, options: o}
	var readers []func(*collector) error
	var found []*table.Sheet
	for _, s := range sheets {
		if read := f.find(s, o); read != nil {
			readers, found = append(readers, read), append(found, s)
		}
	}
	switch {
	case len(found) == 0:
		return nil, nil
	case len(found) > 1 && f.plain && o.Stitch != StitchAlways:
		return nil, fmt.Errorf("%s: several sheets hold curves (%s), which could be plates, channels or parts of one run; choose one with --sheet, or join them with --stitch",
			path, text.List(sheetNames(found)))
	}
	for _, s := range sheets {
		switch {
		case slices.Contains(found, s), f.own != nil && f.own.MatchString(s.Name):
		case slices.ContainsFunc(vendors, func(other format) bool { return other.find(s, o) != nil }):
			c.Notes.Warnf(code.Todo, "%s is another instrument's export, and was not read. Choose it with --sheet.", s.Source())
		case findLayout(s) != nil:
			c.SpareLayouts = append(c.SpareLayouts, s.Name)
			c.Notes.Skipf(code.Todo, "%s holds no curves, and looks like a layout.", s.Source())
		default:
			c.Notes.Skipf(code.Todo, "%s holds no curves.", s.Source())
		}
	}
	for i, read := range readers {
		s, started := found[i], moment{}
		if !f.plain {
			started = startOf(s)
		}
		if last := s.Rows() - 1; s.CutShort && (!f.plain || s.Width(last-1) > 8) && opensReadings(s.First(last)) {
			return nil, s.Errorf(code.Todo, last, s.Width(last)-1, "the file ends in the middle of this row; copy or export it again, or remove the row")
		}
		c.begin(s.Name, started)
		if err := read(c); err != nil {
			return nil, err
		}
		if !f.plain {
			dropUnread(c.Set)
		}
	}
	return c.finish()
}

// opensReadings tells the first cell of a row of readings from that of a footer.
func opensReadings(cell string) bool {
	_, lettered := curve.ParseRow(cell)
	return lettered || isWell(cell) || looksLikeTime(cell)
}

// dropUnread removes the wells that an export lists although they were not read.
func dropUnread(set *curve.Set) {
	for _, sample := range set.Samples {
		maps.DeleteFunc(sample.Series, func(_ string, s curve.Series) bool { return s.Len()+len(s.Overflow) == 0 })
	}
	set.Samples = slice.Keep(set.Samples, func(s curve.Sample) bool { return len(s.Series) > 0 })
}

func sheetNames(sheets []*table.Sheet) []string {
	return slice.Map(sheets, func(s *table.Sheet) string { return s.Name })
}

func unrecognised(path string, sheets []*table.Sheet, o Options) error {
	for _, s := range sheets {
		last := s.Rows() - 1
		column := findTimeColumn(s.Row(last), o)
		if namesTime(s.Cell(last, column)) && s.Width(last) > 1 {
			return s.Errorf(code.Todo, last, column, "the table has a header and no rows of readings; export it again")
		}
	}
	if findLayout(sheets[0]) != nil {
		return fmt.Errorf("%s: %w. If this is a layout, give it with --layout; if it holds curves, name the time column with --time-column", path, ErrNoTimes)
	}
	names := slice.Map(vendors, func(f format) string { return f.name })
	return fmt.Errorf("%s: %w (the first row is: %s). Auxo reads %s exports, and wide or tidy tables "+
		"with a header such as time_h; name any other time column with --time-column, and if the times run across the top, leave one column before them",
		path, ErrNoTimes, text.List(slice.Map(sheets[0].Filled(0), text.Short)), strings.Join(names, ", "))
}
