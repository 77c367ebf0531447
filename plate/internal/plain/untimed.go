package plain

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// HasUntimed reports whether a sheet has a table of readings without a header of times.
func HasUntimed(s *table.Sheet) bool {
	return len(findUntimed(s)) > 0
}

// findUntimed returns the sheet's first table of readings that has no header of times. If that is an endpoint table,
// it also returns those below it.
func findUntimed(s *table.Sheet) []*Table {
	for row := range min(s.Rows(), scan.HeaderSearchRows) {
		if scan.StartsGrid(s, row) {
			return nil
		}
		for _, find := range []func(*table.Sheet, int) *Table{wellsWithSeries, headedTable, headlessTable} {
			t := find(s, row)
			if t != nil && t.isEndpoint {
				return endpointTablesFrom(s, row)
			}
			if t != nil {
				return []*Table{t}
			}
		}
	}
	return nil
}

// areaFrom returns the rows from a first one for as long as they have numbers, up to an empty column.
func areaFrom(s *table.Sheet, top int) table.Area {
	return areaBetween(s, top, s.Rows())
}

// areaBetween is areaFrom for the rows before an end.
func areaBetween(s *table.Sheet, top, end int) table.Area {
	a := table.Area{Top: top, Bottom: top + 1, Right: s.Columns()}
	for row := top + 1; row < end && !scan.StartsGrid(s, row); row++ {
		isApart := a.Bottom > top+1 && (row > a.Bottom || s.Line(row) > s.Line(row-1)+1)
		if countReadings(s, row, 0, s.Width(row)) > 0 && (!isApart || resembles(s, row, a.Bottom-1, s.Width(top))) {
			a.Bottom = row + 1
		}
	}
	isEmpty := emptyColumns(s, a.Top, a.Bottom)
	a.Left = slices.Index(isEmpty, false)
	if gap := slices.Index(isEmpty[a.Left:], true); gap > 1 {
		a.Right = a.Left + gap
	}
	return a
}

// wellsWithSeries finds rows that each have a well and then its readings, under no header or one that names nothing.
func wellsWithSeries(s *table.Sheet, row int) *Table {
	isSeries := func(row int) bool {
		return scan.IsWell(s.First(row)) && 2*countReadings(s, row, 0, s.Width(row)) >= max(s.Width(row), 2*minTimesAcross)
	}
	isNamed := row > 0 && s.Line(row) == s.Line(row-1)+1 && len(curve.Levels(s.Filled(row-1))) >= len(s.Filled(row))-1
	if !isSeries(row) || !isSeries(row+1) || isSeries(row-1) || isNamed {
		return nil
	}
	a := areaFrom(s, row)
	for !scan.IsWell(s.First(a.Bottom - 1)) {
		a.Bottom--
	}
	t := &Table{isTurned: true}
	t.Sheet = s.Crop(a).Transposed(0)
	t.Column = -1
	for countReadings(t.Sheet, t.HeaderRow+1, 0, t.Sheet.Columns()) == 0 && t.HeaderRow < t.Sheet.Rows() {
		t.HeaderRow++
	}
	t.Header = t.Sheet.Row(t.HeaderRow)
	return t
}

// isUntimedHeader reports whether a row has names or doses, above a row with readings.
func isUntimedHeader(s *table.Sheet, row int) bool {
	cells := s.Row(row)
	names := beforeGap(cells[max(0, slices.IndexFunc(cells, isFilled)):])
	if len(names) < minColumns || countReadings(s, row+1, 0, s.Width(row)) == 0 {
		return false
	}
	return slice.Count(names, scan.IsWord) == len(names) || scan.AreDoses(names, scan.TitleAbove(s, row))
}

// tableUnder returns the table without times whose header is an area's top row.
func tableUnder(s *table.Sheet, a table.Area) *Table {
	t := &Table{title: scan.TitleAbove(s, a.Top)}
	t.Sheet = s.Crop(a)
	t.Column = -1
	t.Header = slices.Clone(t.Sheet.Row(0))
	t.Rows = slice.Indices(t.Sheet.Rows())[1:]
	return t
}

// headedTable finds a row of names above rows of numbers. It is an endpoint table if some columns describe each row,
// and otherwise has a curve in each column.
func headedTable(s *table.Sheet, row int) *Table {
	if !isUntimedHeader(s, row) {
		return nil
	}
	t := tableUnder(s, areaFrom(s, row))
	if len(t.Rows) == 0 || t.Sheet.Width(1) > len(t.Header)+1 || t.hasUnnamedClock() {
		return nil
	}
	if len(t.endpointColumns().values) > 0 {
		t.isEndpoint = true
		return t
	}
	isCurve := func(column int) bool { return t.isMeasured(column) && !scan.NamesDerived(t.Header[column]) }
	for column, name := range t.Header {
		isCount := (name == "" || isCounter(name)) && scan.Counts(scan.RoughNumbers(t.cellsOf(column)))
		switch {
		case isCount && t.Column < 0:
			t.Column = column
		case t.holdsText(column) || scan.NamesLayout(name) || scan.KeyMatches(cultureKey, name):
			return nil
		}
	}
	filled := slice.Keep(slice.Indices(len(t.Header)), t.holdsNumbers)
	hasCurves := len(t.Rows) >= minTimesAcross && 2*slice.Count(filled, isCurve) >= len(filled)
	if !hasCurves && scan.WellsOf(slice.Keep(t.Header, isFilled)) == nil {
		return nil
	}
	return t
}

// isMeasured reports whether a column holds numbers that do not look chosen.
func (t *Table) isMeasured(column int) bool {
	cells := t.cellsOf(column)
	readings := slice.Count(cells, scan.IsReading)
	return readings > slice.Count(cells, scan.IsWord) && !scan.LookChosen(cells)
}

// hasUnnamedClock reports whether a column with an unusual header has the even steps of times. The user must then say.
func (t *Table) hasUnnamedClock() bool {
	for column, name := range t.Header {
		isKnown := isCounter(name) || name == "" || scan.IsWell(name) || scan.NamesLayout(name) || identifiesRows(name) ||
			slices.Contains(scan.PositionColumns(t.Header), column)
		cells := t.cellsOf(column)
		isSpectrum := column == channelColumn(t.Header) && scan.Rise(scan.RoughNumbers(cells))
		if isSpectrum || (!isKnown && looksLikeClock(cells)) {
			return true
		}
	}
	return false
}

// looksLikeClock reports whether some cells are times, or numbers that rise from 0 or are evenly spaced.
func looksLikeClock(cells []string) bool {
	// minLateTicks is the fewest evenly spaced numbers that are no readings, wherever they start.
	const minLateTicks = 6
	// typedRounding is the finest step to which people type times. Readings have more digits.
	const typedRounding = 0.009
	numbers := scan.RoughNumbers(slice.Keep(cells, isFilled))
	if numbers == nil {
		first := scan.PlainTime(cells[0])
		return (scan.StatesTime(first) || scan.LooksLikeDate(first)) && len(curve.Levels(cells)) >= minTimesAcross
	}
	levels := slice.SortedDistinct(numbers)
	fromFirst := slice.Map(numbers, func(number float64) float64 { return number - numbers[0] })
	isTyped := scan.Rounding(numbers) >= typedRounding
	risesFromZero := numbers[0] == 0 && scan.Rise(numbers) && isTyped && !scan.Double(numbers)
	return scan.Tick(levels) || (len(numbers) >= minLateTicks && scan.Tick(fromFirst)) || risesFromZero
}

// headlessTable finds rows of numbers under no header, whose first column is a clock.
func headlessTable(s *table.Sheet, row int) *Table {
	left := slices.IndexFunc(s.Row(row), isFilled)
	times := leadingTimes(s, row, left)
	isClock := len(times) >= minTimesAcross && (scan.StatesTime(times[1]) || scan.Tick(scan.RoughNumbers(times)))
	if !isClock || !scan.HasNumber(s, row, left) || len(s.Filled(row-1)) > 1 {
		return nil
	}
	t := &Table{HeaderRow: -1}
	t.Sheet = s.Crop(areaFrom(s, row))
	return t
}
