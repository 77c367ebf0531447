package instrument

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// SoftMax Pro writes each plate between a "Plate:" line and "~End". In its time format the wells are columns. In its
// plate format each read is a grid without row letters. Reduced values follow, under a second header.
func init() {
	register(collect.Format{Name: "SoftMax Pro", Find: findSoftMax})
}

// The columns of a "Plate:" line.
const (
	softMaxNameColumn     = 1
	softMaxFormatColumn   = 3
	softMaxReadTypeColumn = 4
	softMaxModeColumn     = 5
	// softMaxWavelengthsFrom is the first column that the wavelengths can be in. The mode decides which they are in.
	softMaxWavelengthsFrom = 13
)

// The places of other fields of that line, counted from the wavelengths.
const (
	softMaxIntervalOffset   = -5
	softMaxCountOffset      = -1
	softMaxWellsOffset      = 3
	softMaxExcitationOffset = 4
)

const (
	// softMaxLeadingColumns is the time and the temperature, which come before the readings.
	softMaxLeadingColumns = 2
	// softMaxIntervalTolerance is the share by which a step may differ from the stated interval, and still be it.
	softMaxIntervalTolerance = 0.1
)

var (
	softMaxFormatKey   = regexp.MustCompile(`^(time|plate)format$`)
	softMaxWavelengths = regexp.MustCompile(`^(0|\d{3,4})( \d{3,4})*$`)
)

func findSoftMax(s *table.Sheet) collect.Reader {
	opensPlate := func(row int) bool { return opensSoftMaxPlate(s, row) }
	if !strings.HasPrefix(s.Cell(0, 0), "##BLOCKS") && !slices.ContainsFunc(marginRows(s), opensPlate) {
		return nil
	}
	return func(c *collect.Collector) error { return readSoftMax(c, s) }
}

func opensSoftMaxPlate(s *table.Sheet, row int) bool {
	return text.Key(s.Cell(row, 0)) == "plate" && scan.KeyMatches(softMaxFormatKey, s.Cell(row, softMaxFormatColumn))
}

func readSoftMax(c *collect.Collector, s *table.Sheet) error {
	tops := indicesWhere(0, s.Rows(), func(row int) bool { return opensSoftMaxPlate(s, row) })
	kinetic := slice.Keep(tops, func(row int) bool { return text.Key(s.Cell(row, softMaxReadTypeColumn)) == "kinetic" })
	if len(kinetic) == 0 {
		return s.Errorf(code.UnreadableExport, 0, 0,
			"the export has no kinetic plate; export the raw data of a kinetic read")
	}
	if others := len(tops) - len(kinetic); others > 0 {
		c.Notes.Skipf(code.NotKinetic, "%s: %s that are not kinetic.", s.Source(), text.Count(others, "plate"))
	}
	tables := tablesDown(s)
	l := newLedger(c, s, kinetic[0]+1)
	for _, top := range kinetic {
		end, err := softMaxPlateEnd(s, top)
		if err != nil {
			return err
		}
		p := softMaxPlate{ledger: l, top: top, end: end, name: s.Cell(top, softMaxNameColumn)}
		p.readSettings()
		if err := p.read(tables); err != nil {
			return err
		}
	}
	return l.addCurves()
}

// softMaxPlateEnd returns the row of the "~End" that closes the plate that opens at top.
func softMaxPlateEnd(s *table.Sheet, top int) (int, error) {
	row := top + 1
	for ; row < s.Rows() && !opensSoftMaxPlate(s, row); row++ {
		if s.Cell(row, 0) == "~End" {
			return row, nil
		}
	}
	return 0, s.Errorf(code.ExportCutShort, row-1, 0,
		"the plate has no ~End, so the file is cut short; copy or export it again")
}

// softMaxPlate is the rows from top up to end.
type softMaxPlate struct {
	*ledger
	top      int
	end      int
	name     string
	channels []string
	// wells is the size of the plate, or 0 if it is not stated.
	wells int
	// intervalSeconds is the time between reads, or 0 if it is not stated.
	intervalSeconds float64
}

// readSettings reads the "Plate:" line. It knows the list of wavelengths by the count that comes before it.
func (p *softMaxPlate) readSettings() {
	field := func(column int) string { return p.sheet.Cell(p.top, column) }
	p.channels = []string{collect.UnnamedChannel}
	for column := softMaxWavelengthsFrom; column < p.sheet.Width(p.top); column++ {
		wavelengths := strings.Fields(field(column))
		isCounted := field(column+softMaxCountOffset) == strconv.Itoa(len(wavelengths))
		if !isCounted || !softMaxWavelengths.MatchString(field(column)) {
			continue
		}
		p.wells, _ = strconv.Atoi(field(column + softMaxWellsOffset))
		p.intervalSeconds, _ = p.numbers.Parse(field(column + softMaxIntervalOffset))
		excitations := strings.Fields(field(column + softMaxExcitationOffset))
		p.channels = softMaxChannels(field(softMaxModeColumn), wavelengths, excitations)
		return
	}
}

// softMaxChannels returns a distinct name for the channel of each wavelength, in a mode such as Absorbance.
func softMaxChannels(mode string, wavelengths, excitations []string) []string {
	var channels []string
	for i, wavelength := range wavelengths {
		var name string
		switch {
		case text.Key(mode) == "absorbance":
			name = wavelength
		case text.Key(mode) == "luminescence":
			name = strings.TrimSuffix("Lum "+wavelength, " 0")
		case len(excitations) == len(wavelengths):
			name = excitations[i] + "," + wavelength
		default:
			name = mode + " " + wavelength
		}
		channels = append(channels, unusedName(name, channels))
	}
	return channels
}

// read reads the plate in the time format if any of the sheet's tables is within it, and else in the plate format.
func (p *softMaxPlate) read(sheetTables []*wellTable) error {
	own := slice.Keep(sheetTables, func(t *wellTable) bool { return t.top > p.top && t.top < p.end })
	if len(own) == 0 {
		return p.readPlateFormat()
	}
	return p.readTimeFormat(own)
}

func (p *softMaxPlate) readTimeFormat(tables []*wellTable) error {
	var blocks []*wellTable
	for _, t := range tables {
		t.Rows = slice.Keep(t.Rows, func(row int) bool { return row < p.end })
		if len(t.Rows) == 0 {
			continue
		}
		if err := p.readTimes(&t.Clock); err != nil {
			return err
		}
		blocks = append(blocks, t.splitAtRestarts()...)
	}
	if len(blocks) != len(p.channels) {
		return p.wrongBlockCount(len(blocks))
	}
	for i, t := range blocks {
		if err := t.addTo(p.collector, p.name, p.channels[i]); err != nil {
			return err
		}
	}
	return nil
}

func (p *softMaxPlate) wrongBlockCount(found int) error {
	return p.sheet.Errorf(code.UnreadableExport, p.top, 0,
		"the plate names %s, and has %s of readings; export it again, with raw data",
		text.Count(len(p.channels), "wavelength"), text.Count(found, "block"))
}

// readTimes reads a clock whose first hour is in minutes and seconds.
func (p *softMaxPlate) readTimes(clock *collect.Clock) error {
	clock.Numbers = p.numbers
	clock.Units = scan.TimeUnits{Colon: time.Minute}
	if err := clock.ReadTimes(p.collector); err != nil {
		return err
	}
	p.mendFirstHour(clock.Hours)
	if len(p.channels) == 1 { // With several channels, a return to 0:00 starts the next.
		clock.UnwrapMidnight(p.collector, clock.Hours)
	}
	return nil
}

// mendFirstHour undoes, in place, what a spreadsheet makes of minutes and seconds, which is hours and minutes. That
// has happened if the first step is as many minutes as the interval has seconds.
func (p *softMaxPlate) mendFirstHour(hours []float64) {
	if len(hours) <= 1 {
		return
	}
	stepMinutes := scan.MinutesPerHour * (hours[1] - hours[0])
	isStretched := math.Abs(stepMinutes-p.intervalSeconds) < softMaxIntervalTolerance*p.intervalSeconds
	if !isStretched {
		return
	}
	start := 0
	for i := range hours {
		if hours[i] == 0 {
			start = i
		}
		if float64(i-start)*p.intervalSeconds < scan.SecondsPerHour {
			hours[i] /= scan.MinutesPerHour
		}
	}
}

// softMaxColumn is a column of the sheet that holds a column of the plate.
type softMaxColumn struct {
	sheetColumn int
	plateColumn int
}

// softMaxGrids is the readings of the plate format, which has a grid for each wavelength side by side.
type softMaxGrids struct {
	// clock has the first row of each read.
	clock collect.Clock
	// columns has the columns of each wavelength's grid.
	columns [][]softMaxColumn
	// end is the row after the last read.
	end int
	// plateRows is the number of rows that the plate has.
	plateRows int
}

func (p *softMaxPlate) readPlateFormat() error {
	s := p.sheet
	headerRow := p.top + 1
	g := softMaxGrids{columns: softMaxGridColumns(s.Row(headerRow)), end: p.rawDataEnd(headerRow)}
	if len(g.columns) != len(p.channels) {
		return p.wrongBlockCount(len(g.columns))
	}
	timedRows := indicesWhere(headerRow+1, g.end, func(row int) bool { return s.Cell(row, 0) != "" })
	if len(timedRows) == 0 {
		return p.wrongBlockCount(0)
	}
	g.clock = collect.Clock{Sheet: s, Rows: timedRows}
	if err := p.readTimes(&g.clock); err != nil {
		return err
	}
	g.plateRows = p.plateRows(len(g.columns[0]))
	for read, hours := range g.clock.Hours {
		rows := g.rowsOf(read)
		for row := rows.from; row < rows.to; row++ {
			plateRow, err := g.plateRowOf(row, rows)
			if err != nil {
				return err
			}
			if err := p.enterRow(g, row, plateRow, hours); err != nil {
				return err
			}
		}
	}
	return nil
}

// softMaxGridColumns returns the numbered columns of a header. A gap, or the first number again, starts another grid.
func softMaxGridColumns(header []string) [][]softMaxColumn {
	var numbered []softMaxColumn
	for column, cell := range header {
		if n, _ := strconv.Atoi(cell); n > 0 && n <= scan.MaxPlateColumn {
			numbered = append(numbered, softMaxColumn{sheetColumn: column, plateColumn: n})
		}
	}
	startsGrid := func(i int) bool {
		column := numbered[i].sheetColumn
		return column != numbered[i-1].sheetColumn+1 || header[column] == header[numbered[0].sheetColumn]
	}
	var grids [][]softMaxColumn
	for _, grid := range splitBefore(len(numbered), startsGrid) {
		grids = append(grids, numbered[grid.from:grid.to])
	}
	return grids
}

// rawDataEnd returns the row in which the header recurs above the reduced values, or else the plate's end.
func (p *softMaxPlate) rawDataEnd(headerRow int) int {
	readingCells := func(row int) []string {
		cells := p.sheet.Row(row)
		return cells[min(softMaxLeadingColumns, len(cells)):]
	}
	header := readingCells(headerRow)
	end := headerRow + 1
	for end < p.end && !slices.Equal(readingCells(end), header) {
		end++
	}
	return end
}

// plateRows returns how many rows the plate has, by its stated size or else by its number of columns. Where neither
// is that of a standard plate, it is the smallest plate's.
func (p *softMaxPlate) plateRows(columns int) int {
	for _, last := range curve.PlateSizes {
		if last.Row*last.Column == p.wells || (p.wells == 0 && last.Column == columns) {
			return last.Row
		}
	}
	return curve.PlateSizes[0].Row
}

// enterRow enters the readings that a row of the sheet has for each channel.
func (p *softMaxPlate) enterRow(g softMaxGrids, row, plateRow int, hours float64) error {
	for i, channel := range p.channels {
		for _, column := range g.columns[i] {
			sample := sampleAt(p.name, curve.Well{Row: plateRow, Column: column.plateColumn})
			if err := p.enter(sample, channel, hours, row, column.sheetColumn); err != nil {
				return err
			}
		}
	}
	return nil
}

// rowsOf returns the sheet's rows that hold the read at an index.
func (g softMaxGrids) rowsOf(read int) span {
	starts := g.clock.Rows
	if read+1 < len(starts) {
		return span{from: starts[read], to: starts[read+1]}
	}
	return span{from: starts[read], to: g.end}
}

// plateRowOf returns the row of the plate, counted from 1, that one of a read's rows holds. Rows that were not read
// are empty, and a sheet leaves those out. Then only the lines of the file can place the others.
func (g softMaxGrids) plateRowOf(row int, read span) (int, error) {
	s := g.clock.Sheet
	isComplete := read.to-read.from == g.plateRows
	hasReadings := s.Width(row) > g.columns[0][0].sheetColumn
	if isComplete || !hasReadings {
		return row - read.from + 1, nil
	}
	plateRow := s.Line(row) - s.Line(read.from) + 1
	starts := g.clock.Rows
	// Each read should take a line for each row of the plate, and one empty line.
	isEvenlySpaced := len(starts) == 1 || s.Line(starts[1])-s.Line(starts[0]) == g.plateRows+1
	if plateRow > g.plateRows || !isEvenlySpaced {
		return 0, s.Errorf(code.UnreadableExport, row, 0, "this read does not have a line for each row of the plate, "+
			"so its wells cannot be placed; export it again, in columns")
	}
	return plateRow, nil
}
