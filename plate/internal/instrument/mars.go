package instrument

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// MARS writes one table, either way round, in which each time has its channel's name as a header. The times are in
// the next row, in the headers, or in both. Its plate view has a grid for each cycle.
func init() {
	register(collect.Format{Name: "BMG MARS", Find: findMARS})
}

const (
	// marsTurnedHeadRows is how far below the wells the readings start in a turned table, after rows such as Content.
	marsTurnedHeadRows = 4
	// marsUnitTolerance is the share by which a header's rounded time may differ from the exact one. That is far less
	// than the factor between two units.
	marsUnitTolerance = 0.2
)

var (
	// marsHeader captures a channel, and perhaps the time of a cycle, as in "Raw Data (600) 2 - 0 h 2 min".
	marsHeader  = regexp.MustCompile(`^(.+?)(?: \d+ - (\d.*))?$`)
	marsWellKey = regexp.MustCompile(`^well(row)?$`)
	marsDataKey = regexp.MustCompile(`^\d*(rawdata|blankcorrected)`)
)

func findMARS(s *table.Sheet) collect.Reader {
	for row := range min(s.Rows(), scan.HeaderSearchRows) {
		switch {
		case headsMARSTable(s, row):
			return func(c *collect.Collector) error { return readMARS(c, s) }
		case headsTurnedMARSTable(s, row):
			return func(c *collect.Collector) error {
				turned := s.Transposed(row)
				_, err := readMARSTable(c, turned, 0, turned.Rows())
				return err
			}
		}
	}
	if marginsHave(s, marsDataKey) {
		return findStack(s)
	}
	return nil
}

// headsMARSTable reports whether a row is the header of a table with a well to each row.
func headsMARSTable(s *table.Sheet, row int) bool {
	return scan.KeyMatches(marsWellKey, s.Cell(row, 0)) && scan.IndexOfKey(marsDataKey, s.Row(row)) >= 0
}

// headsTurnedMARSTable reports whether a row is the header of a table with a well to each column.
func headsTurnedMARSTable(s *table.Sheet, row int) bool {
	if !scan.KeyMatches(marsWellKey, s.Cell(row, 0)) {
		return false
	}
	for below := row + 1; below <= row+marsTurnedHeadRows; below++ {
		if scan.KeyMatches(marsDataKey, s.Cell(below, 0)) {
			return true
		}
	}
	return false
}

// readMARS reads all the tables of a sheet that have a well to each row.
func readMARS(c *collect.Collector, s *table.Sheet) error {
	tops := indicesWhere(0, s.Rows(), func(row int) bool { return headsMARSTable(s, row) })
	ends := slices.Concat(tops[1:], []int{s.Rows()})
	var tables []*wellTable
	for i, top := range tops {
		t, err := readMARSTable(c, s, top, ends[i])
		if err != nil {
			return err
		}
		tables = append(tables, t)
	}
	noteStrayRows(c, s, tables)
	return nil
}

// marsTable is a table with a well to each row of a sheet. Its clock is on that sheet turned, in the row below the
// header, whether or not that row has times.
type marsTable struct {
	wellTable
	header []string
}

// readMARSTable gives the collector the curves in the rows from top up to end, and returns their table.
func readMARSTable(c *collect.Collector, s *table.Sheet, top, end int) (*wellTable, error) {
	clock := collect.Clock{Sheet: s.Transposed(0), Column: top + 1, Numbers: c.Numbers(s, top)}
	t := marsTable{wellTable: wellTable{Clock: clock, top: top}, header: s.Row(top)}
	t.findWells(s, end)
	if len(t.columns) == 0 {
		return nil, s.Errorf(code.UnreadableExport, top, 0, "the table has no wells; export it again")
	}
	firstData := scan.IndexOfKey(marsDataKey, t.header)
	t.Rows = indicesWhere(max(1, firstData), len(t.header), t.isTimed)
	t.dropUnreadTimes()
	if len(t.Rows) == 0 {
		return nil, s.Errorf(code.UnreadableExport, top, max(0, firstData),
			"the readings have no times; export the table again with them")
	}
	if err := t.readTimes(c); err != nil {
		return nil, err
	}
	return &t.wellTable, t.addChannels(c)
}

// findWells adds the wells in the sheet's rows between the header and end. A well's name may be split over two columns.
func (t *marsTable) findWells(s *table.Sheet, end int) {
	content := scan.FindColumn(t.header, "content")
	isSplit := text.Key(t.header[0]) == "wellrow"
	for row := t.top + 1; row < end; row++ {
		name := s.Cell(row, 0)
		if isSplit {
			name += strings.TrimSuffix(s.Cell(row, 1), ".0")
		}
		if sample, isWell := sampleIn(name); isWell {
			sample.Blank = scan.NamesBlank(s.Cell(row, content))
			t.addColumn(row, sample)
		}
	}
}

// hasTimeRow reports whether a row of times stands between the header and the first well.
func (t *marsTable) hasTimeRow() bool {
	return t.columns[0] > t.Column
}

// splitHeader returns the channel and the time in the header at an index. Either may be "".
func (t *marsTable) splitHeader(i int) (channel, cycleTime string) {
	m := marsHeader.FindStringSubmatch(t.header[i])
	if m == nil {
		return "", ""
	}
	return m[1], m[2]
}

// isTimed reports whether the readings under the header at an index, past the first, have a time. Any text counts in
// the middle of a channel's times, so that it is an error and no readings are lost unseen.
func (t *marsTable) isTimed(i int) bool {
	if t.hasTimeRow() {
		cell := t.Sheet.Cell(i, t.Column)
		if scan.LooksLikeTime(cell) || (cell != "" && t.header[i] == t.header[i-1]) {
			return true
		}
	}
	_, cycleTime := t.splitHeader(i)
	return scan.StatesTime(cycleTime)
}

// readTimes reads the row of times or, without one, the rounded times in the headers.
func (t *marsTable) readTimes(c *collect.Collector) error {
	if t.hasTimeRow() {
		t.settleUnits()
		return t.ReadTimes(c)
	}
	for _, i := range t.Rows {
		_, cycleTime := t.splitHeader(i)
		hours, err := t.Parse(cycleTime, 0)
		if err != nil {
			return t.Sheet.Wrap(i, t.top, err)
		}
		t.Hours = append(t.Hours, hours)
	}
	return nil
}

// settleUnits takes the unit of the row of times from its label, or else from the time in the last header.
func (t *marsTable) settleUnits() {
	for i := range t.Rows[0] {
		if rank, units := scan.RankTimeHeader(t.Sheet.Cell(i, t.Column)); rank == scan.TimeAndUnit {
			t.Units = units
		}
	}
	last := t.Rows[len(t.Rows)-1]
	_, cycleTime := t.splitHeader(last)
	// What is not a time or a number is 0 here, and settles nothing.
	hours, _ := t.Parse(cycleTime, 0)
	number, _ := t.Numbers.Parse(t.Sheet.Cell(last, t.Column))
	for _, unit := range []time.Duration{time.Hour, time.Minute, time.Second} {
		if t.Units.Number == 0 && math.Abs(number*unit.Hours()-hours) < marsUnitTolerance*hours {
			t.Units.Number = unit
		}
	}
}

// addChannels gives the collector the curves of each channel, at that channel's own times.
func (t *marsTable) addChannels(c *collect.Collector) error {
	channelAt := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		channelAt[i], _ = t.splitHeader(row)
	}
	_, channels := slice.Codes(channelAt)
	for _, channel := range channels {
		own := indicesWhere(0, len(channelAt), func(i int) bool { return channelAt[i] == channel })
		piece := t.wellTable
		piece.Rows = slice.Pick(t.Rows, own)
		piece.Hours = slice.Pick(t.Hours, own)
		if err := piece.addTo(c, "", cmp.Or(channel, collect.UnnamedChannel)); err != nil {
			return err
		}
	}
	return nil
}
