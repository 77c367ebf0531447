package plate

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// moment is when a run began, in hours since 1970: with its date read day first, and month first. Each is 0
// if it is not known.
type moment [2]float64

var (
	startKey = regexp.MustCompile(`^(starttime|runstarted|measurementstartdate|measuredon)`)
	dateKey  = regexp.MustCompile(`(?i)^date(?: of measurement)?:? ?`)
	timeKey  = regexp.MustCompile(`(?i)^time(?: of measurement)?:? ?`)
	dateText = regexp.MustCompile(`\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4} \d{1,2}:\d\d(:\d\d)?( ?[AaPp][Mm])?`)
)

// momentIn reads a date with its time, in text or as a workbook's number of days.
func momentIn(line string) (m moment) {
	if days, err := strconv.ParseFloat(line, 64); err == nil && days > excelEpoch && days < 4*excelEpoch {
		return moment{24 * (days - excelEpoch), 24 * (days - excelEpoch)}
	}
	for i, layouts := range [][]string{dayFirst, monthFirst} {
		if hours, ok := parseDate(dateText.FindString(line), layouts); ok {
			m[i] = hours
		}
	}
	return m
}

// excelEpoch is a workbook's number for the first day of 1970.
const excelEpoch = 25569

// startIn returns the moment that a row such as "Start Time" gives.
func startIn(s *table.Sheet, row int) moment {
	cells := s.Filled(row)
	if len(cells) == 0 {
		return moment{}
	}
	return momentIn(cells[min(1, len(cells)-1)])
}

// startOf returns when an export says that its run began.
func startOf(s *table.Sheet) moment {
	var date, clock string
	for _, row := range margins(s) {
		if startKey.MatchString(text.Key(s.First(row))) && startIn(s, row) != (moment{}) {
			return startIn(s, row)
		}
		cells := s.Filled(row)
		if len(cells) > 6 {
			continue
		}
		cells = append(slices.Concat(slice.Map(cells, func(cell string) []string { return strings.Split(strings.Replace(cell, "/Time", "\nTime", 1), "\n") })...), "")
		for i, cell := range cells {
			if dateKey.MatchString(cell) {
				date = cmp.Or(date, dateKey.ReplaceAllString(cell, ""), cells[i+1])
			} else if timeKey.MatchString(cell) && date != "" {
				clock = cmp.Or(clock, timeKey.ReplaceAllString(cell, ""), cells[i+1])
			}
		}
	}
	days, dateErr := strconv.ParseFloat(date, 64)
	if part, err := strconv.ParseFloat(clock, 64); dateErr == nil && err == nil {
		return momentIn(table.Format(math.Floor(days)+math.Mod(part, 1), 15))
	}
	return momentIn(date + " " + clock)
}
