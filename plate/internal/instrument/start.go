package instrument

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

const (
	// excelEpoch is a workbook's number for the first day of 1970.
	excelEpoch = 25569
	// lastExcelDate is a day in 2180. A larger number is not a date.
	lastExcelDate = 4 * excelEpoch
	// maxDetailCells is the most cells in a line of details, such as a date and a time with their labels.
	maxDetailCells = 6
)

var (
	// startKey matches the label of a row that has the start's date and time together.
	startKey = regexp.MustCompile(`^(starttime|runstarted|measurementstartdate|measuredon)`)
	// dateLabel and timeLabel match the labels of a date and a time that are given apart.
	dateLabel = regexp.MustCompile(`(?i)^date(?: of measurement)?:? ?`)
	timeLabel = regexp.MustCompile(`(?i)^time(?: of measurement)?:? ?`)

	dateAndTime = regexp.MustCompile(`\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4} \d{1,2}:\d\d(:\d\d)?( ?[AaPp][Mm])?`)
)

// StartOf returns when an export says that its run began, or the zero Moment.
func StartOf(s *table.Sheet) scan.Moment {
	var date, timeOfDay string
	for _, row := range marginRows(s) {
		if rowStartsWith(s, row, startKey) {
			if start := startInRow(s, row); start.Known() {
				return start
			}
		}
		cells := detailCells(s, row)
		for i, cell := range cells {
			if dateLabel.MatchString(cell) {
				date = cmp.Or(date, labelledValue(dateLabel, cells[i:]))
			} else if timeLabel.MatchString(cell) && date != "" {
				timeOfDay = cmp.Or(timeOfDay, labelledValue(timeLabel, cells[i:]))
			}
		}
	}
	return momentOf(date, timeOfDay)
}

// detailCells returns the cells of a line of details, or nil for a longer row. A cell of several lines is split, as is
// one that has a date and then "/Time".
func detailCells(s *table.Sheet, row int) []string {
	filled := s.Filled(row)
	if len(filled) > maxDetailCells {
		return nil
	}
	var cells []string
	for _, cell := range filled {
		lines := strings.Replace(cell, "/Time", "\nTime", 1)
		cells = append(cells, strings.Split(lines, "\n")...)
	}
	return cells
}

// labelledValue returns what follows the label in the first of the cells, or else the second cell.
func labelledValue(label *regexp.Regexp, cells []string) string {
	value := label.ReplaceAllString(cells[0], "")
	if value == "" && len(cells) > 1 {
		return cells[1]
	}
	return value
}

// startInRow returns the moment that a row such as "Start Time" gives, beside its label or within it.
func startInRow(s *table.Sheet, row int) scan.Moment {
	cells := s.Filled(row)
	if len(cells) == 0 {
		return scan.Moment{}
	}
	return momentIn(cells[min(1, len(cells)-1)])
}

// momentOf joins a date and a time of day, which are both text or both a workbook's numbers of days.
func momentOf(date, timeOfDay string) scan.Moment {
	const allDigits = 15
	days, dateErr := strconv.ParseFloat(date, 64)
	fraction, timeErr := strconv.ParseFloat(timeOfDay, 64)
	if dateErr != nil || timeErr != nil {
		return momentIn(date + " " + timeOfDay)
	}
	return momentIn(table.Format(math.Floor(days)+math.Mod(fraction, 1), allDigits))
}

// momentIn reads a date with its time, within text or as a workbook's number of days.
func momentIn(cell string) scan.Moment {
	if days, err := strconv.ParseFloat(cell, 64); err == nil && days > excelEpoch && days < lastExcelDate {
		hours := scan.HoursPerDay * (days - excelEpoch)
		return scan.Moment{scan.DayFirst: hours, scan.MonthFirst: hours}
	}
	var moment scan.Moment
	for _, order := range scan.DateOrders {
		if hours, ok := scan.ParseDate(dateAndTime.FindString(cell), order); ok {
			moment[order] = hours
		}
	}
	return moment
}
