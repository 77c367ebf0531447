package plain

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

const (
	// minColumns is a column of times and one of readings.
	minColumns = 2
	// minTimesAcross is the fewest times along a row. Fewer could be a line of details above a table.
	minTimesAcross = 3
	// maxRowsToFirstTime leaves room for rows of units, labels or remarks between the header and the times.
	maxRowsToFirstTime = 10
	// maxLabelRows is the same room, where the times have no header to show that they are times.
	maxLabelRows = 6
	// sampledRows is how many rows show what a column holds.
	sampledRows = 200
)

// header is the row with which a table starts.
type header struct {
	row int
	// column is that of the times or, if they run across, that of the first time.
	column int
	// end is the column after the last time, if they run across, and otherwise 0.
	end int
}

func (h header) isAcross() bool { return h.end > 0 }

// headerAt reports whether a row starts a table with times.
func headerAt(s *table.Sheet, row int, o collect.Options) (header, bool) {
	if s.Width(row) < minColumns || startsGrid(s, row) {
		return header{}, false
	}
	cells := s.Row(row)
	down, isDown := namedTimes(s, row, o)
	across, isAcross := timesAcross(s, row, o.TimeUnit > 0)
	if isAcross && isDown && down.column < across.column {
		// Above a column of times, names such as "Day 1" or 1:10 are the curves'. A label such as T1 is no such time.
		isAcross = !scan.LooksLikeTime(s.Cell(firstTimeBelow(s, row, down.column, maxRowsToFirstTime), down.column)) ||
			slices.ContainsFunc(s.Row(row + 1)[:min(across.column, s.Width(row+1))], scan.IsWell)
	}
	switch {
	case isAcross:
		return across, true
	case isDown:
		return down, true
	case o.TimeColumn != "":
		return header{}, false
	}
	if below, isHeader := namedTimes(s, row+1, o); isHeader && !isUnit(s.Cell(below.row, below.column)) {
		return header{}, false // This row only labels the header's columns.
	}
	return unnamedTimes(s, row, cells)
}

// namedTimes reports whether a row has the header of a column of times: the user's, or else a usual one.
func namedTimes(s *table.Sheet, row int, o collect.Options) (header, bool) {
	h := header{row: row, column: scan.TimeColumn(s.Row(row), o.TimeColumn)}
	if h.column < 0 || isDetailLine(s, row) {
		return h, false
	}
	isUsersColumn := o.TimeColumn != ""
	// The header of the times may stand alone, a row above the curves' names.
	hasNames := len(s.Filled(row)) >= minColumns || s.Cell(row+1, h.column) == ""
	return h, hasNames && hasTimeBelow(s, row, h.column, isUsersColumn) && (isUsersColumn || headsTimes(s, h))
}

// headsTimes tells a header of times from a strain called T, and from a table that has nothing but times.
func headsTimes(s *table.Sheet, h header) bool {
	name := s.Cell(h.row, h.column)
	others := slice.Keep(s.Row(h.row)[h.column+1:], isFilled)
	repeats := slice.Count(others, func(other string) bool { return other == name })
	if repeats > 0 && repeats == len(others) {
		return false
	}
	if rank, _ := scan.RankTimeHeader(name); rank > scan.MaybeTime {
		return true
	}
	first := firstTimeBelow(s, h.row, h.column, maxRowsToFirstTime)
	times := leadingTimes(s, first, h.column)
	if len(times) < minTimesAcross && s.Cell(first+len(times), h.column) != "" {
		return false
	}
	numbers := scan.RoughNumbers(times)
	if numbers == nil || slices.IsSorted(numbers) {
		return true
	}
	// The times of a tidy table start again with each curve.
	startsEarliest := repeats == 0 && numbers[0] == slices.Min(numbers)
	return startsEarliest || scan.Tick(slice.SortedDistinct(numbers))
}

// startsGrid reports whether a row begins with a plate's grid. One that only has a grid beside it may head a table.
func startsGrid(s *table.Sheet, row int) bool {
	grids := scan.GridsAt(s, row)
	return len(grids) > 0 && slice.Count(s.Row(row)[:grids[0].Left], isFilled) < minColumns
}

// hasTimeBelow reports whether a time with a number beside it stands closely below a cell. Under a column that the
// user has named, readings are enough: what is not a time is then an error.
func hasTimeBelow(s *table.Sheet, row, column int, isUsersColumn bool) bool {
	for below := row + 1; below <= row+maxRowsToFirstTime && !scan.StartsGrid(s, below); below++ {
		hasReading := scan.HasNumber(s, below, column) || slices.ContainsFunc(s.Filled(below), table.Missing)
		if (isUsersColumn || isTime(s.Cell(below, column))) && hasReading {
			return true
		}
		if scan.NamesTime(s.Cell(below, column)) && s.Width(below) >= s.Width(row) && !isUnit(s.Cell(below, column)) {
			return false // That row is the header, and this one a title.
		}
	}
	return false
}

// isDetailLine tells a line such as "Time: 12:30:01" above a table from the table's header.
func isDetailLine(s *table.Sheet, row int) bool {
	cells := s.Filled(row)
	column := scan.TimeColumn(cells, "")
	if column < 0 || column+1 >= len(cells) || !scan.LooksLikeTime(cells[column+1]) {
		return false
	}
	if len(cells) > 2 {
		if slice.Count(cells[column+1:], scan.IsAmount) == len(cells[column+1:]) {
			return false // These are dilutions, such as 1:10.
		}
		return scan.IsColonTime(cells[column+1]) || scan.LooksLikeDate(cells[column+1])
	}
	below := s.Filled(row + 1)
	headsNumberedCurve := table.Numeric(cells[1]) && len(below) == 2 && scan.LooksLikeTime(below[0])
	return !headsNumberedCurve
}

// unnamedTimes reports whether a row names curves, above a column of times that has no header of its own. Its corner
// is empty, or says what the names are.
func unnamedTimes(s *table.Sheet, row int, cells []string) (header, bool) {
	firstName := slices.IndexFunc(cells, isFilled)
	if firstName < 0 {
		return header{}, false
	}
	hasCorner := scan.IDColumn(cells[firstName:firstName+1]) == 0 || scan.KeyMatches(namesKey, cells[firstName])
	// Gen5 can head its times "Kinetic read".
	isOverTimes := s.HoldsTime(row+1, firstName) || scan.IsColonTime(s.Cell(row+1, firstName))
	if hasCorner || (isCounter(cells[firstName]) && isOverTimes) {
		firstName++
	}
	names := beforeGap(cells[firstName:])
	areNames := !slices.ContainsFunc(names, table.Numeric) || scan.Counts(scan.RoughNumbers(names))
	if len(names) == 0 || !areNames {
		return header{}, false
	}
	for column := range firstName {
		first := firstTimeBelow(s, row, column, maxLabelRows)
		isNarrow := func(below int) bool { return s.Width(below) < firstName+len(names) }
		hasLabels := first > row+1
		if (hasLabels && isNarrow(row+1)) || s.Width(first) > 2*len(cells) {
			continue // The row is a title, or a line of details.
		}
		hasReadings := countReadings(s, first, firstName, firstName+len(names)) > 0 || scan.IsWell(names[0])
		if hasReadings && areUnnamedTimes(s, first, column, hasCorner, hasLabels) {
			return header{row: row, column: column}, true
		}
	}
	return header{}, false
}

// areUnnamedTimes reports whether a column without a header holds times from a row on. Bare numbers could also be
// doses, the numbers of the rows or, under a corner such as Strain, the rows' names.
func areUnnamedTimes(s *table.Sheet, first, column int, hasCorner, hasLabels bool) bool {
	times := leadingTimes(s, first, column)
	numbers := scan.RoughNumbers(times)
	if numbers == nil || s.HoldsTime(first, column) {
		return len(times) > 1 && times[0] != times[1]
	}
	areRowNumbers := scan.Counts(numbers) && !hasLabels
	areRowNames := hasCorner && numbers[0] != 0
	return len(times) >= minTimesAcross && scan.Rise(numbers) && !scan.Double(numbers) && !areRowNumbers && !areRowNames
}
