package instrument

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// maxCaptionCells is less than a row of a 96-well plate, so that no row of readings is searched for a caption.
const maxCaptionCells = 11

// usualIntervals are offered to a user who must give the time between reads. Any other will do too.
var usualIntervals = []string{"5m", "10m", "15m", "20m", "30m", "1h"}

var (
	// readCaption captures the number of a read, and any time after it, as in "Cycle 2 (0 h 30 min)".
	readCaption = regexp.MustCompile(`(?i)\b(?:reading|read|cycle|time|repeat)(?: nr\.?)?[ :#]*(\d+)` +
		`(?: *\(([^()]+)\)|\s*$|,| -)`)
	plateCaption = regexp.MustCompile(`^Plate \d+`)
	// wavelengthCaption captures a wavelength, or those of excitation and emission.
	wavelengthCaption = regexp.MustCompile(`(?i)(?:wavelength|\bex):? (\d{3})(?:.*\bem:? (\d{3}))?`)
)

// stack reads plate-shaped grids, one to a read. Its fields are what the captions above have last said.
type stack struct {
	*ledger
	plate string
	title string
	// wavelength is the end of the channel's name, such as ":600".
	wavelength string
	// readNumber counts from 1, and is 0 above the first read.
	readNumber int
	// hours is the time of the read, if timed is set.
	hours float64
	timed bool
}

// findStack returns the reader of a sheet that has a numbered read above a grid, or nil.
func findStack(s *table.Sheet) collect.Reader {
	numbered := false
	for row := range min(s.Rows(), preambleRows) {
		if numbered && scan.StartsGrid(s, row) {
			return func(c *collect.Collector) error {
				k := stack{ledger: newLedger(c, s, row)}
				return k.read()
			}
		}
		if !numbered && s.Width(row) <= maxCaptionCells {
			numbered = readCaption.MatchString(strings.Join(s.Filled(row), " "))
		}
	}
	return nil
}

func (k *stack) read() error {
	for row := 0; row < k.sheet.Rows(); row++ {
		grids := scan.GridsAt(k.sheet, row)
		if len(grids) == 0 {
			if err := k.readCaption(row); err != nil {
				return err
			}
		}
		for _, grid := range grids {
			if len(grids) > 1 {
				k.title = grid.Name(true)
			}
			rows := grid.Rows()
			if err := k.readGrid(grid, rows); err != nil {
				return err
			}
			row = grid.Top + len(rows)
		}
	}
	k.dropResults()
	return k.addCurves()
}

// readCaption takes what a row says of the grids below it.
func (k *stack) readCaption(row int) error {
	cells := k.sheet.Filled(row)
	if len(cells) > maxCaptionCells {
		return nil
	}
	line := strings.Join(cells, " ")
	plate := plateCaption.FindString(line)
	k.plate = cmp.Or(plate, k.plate)
	wavelengths := wavelengthCaption.FindStringSubmatch(line)
	if wavelengths != nil {
		k.wavelength = strings.TrimSuffix(":"+wavelengths[1]+","+wavelengths[2], ",")
	}
	read := readCaption.FindStringSubmatch(line)
	rank, units := scan.RankTimeHeader(cells[0])
	switch {
	case read != nil:
		k.readNumber, _ = strconv.Atoi(read[1]) // Past the range of an int, this is the largest.
		k.timed = false
		if scan.StatesTime(read[2]) {
			return k.setTime(row, read[2], 0)
		}
	case rank == scan.TimeAndUnit && len(cells) == 2 && k.readNumber > 0:
		return k.setTime(row, cells[1], units.Number)
	case scan.KeyMatches(marsDataKey, line):
		k.title = strings.Join(cells, ", ") // Commas in the title may have split it.
	case len(cells) == 1 && wavelengths == nil && plate == "" && (!table.Numeric(line) || gen5Title.MatchString(line)):
		k.title = strings.TrimPrefix(line, "Label: ")
	}
	return nil
}

// setTime reads the time in a row's caption. The unit is that of a bare number, or 0.
func (k *stack) setTime(row int, cell string, unit time.Duration) error {
	hours, _, err := scan.ParseTime(cell, scan.TimeUnits{Number: unit}, k.numbers)
	if err != nil {
		return k.sheet.Wrap(row, 0, err)
	}
	k.hours = hours
	k.timed = true
	return nil
}

// readGrid enters a grid's readings. It passes over a grid of names, and one that comes before the reads.
func (k *stack) readGrid(grid scan.Grid, rows []scan.GridRow) error {
	s := k.sheet
	hasNumber := func(row scan.GridRow) bool { return scan.HasNumber(s, row.SheetRow, grid.Left) }
	holdsNames := text.Key(s.Cell(grid.Top, grid.Left)) == "sample" || !slices.ContainsFunc(rows, hasNumber)
	if k.readNumber == 0 || holdsNames {
		return nil
	}
	hours, err := k.timeOf(grid)
	if err != nil {
		return err
	}
	channel := cmp.Or(k.title, s.Name, collect.UnnamedChannel) + k.wavelength
	for _, row := range rows {
		for i, plateColumn := range grid.PlateColumns {
			sample := sampleAt(k.plate, curve.Well{Row: row.PlateRow, Column: plateColumn})
			if err := k.enter(sample, channel, hours, row.SheetRow, grid.SheetColumn(i)); err != nil {
				return err
			}
		}
	}
	return nil
}

// timeOf returns the hours of the current read: by its caption, or else by its number and the user's interval.
func (k *stack) timeOf(grid scan.Grid) (float64, error) {
	if k.timed {
		return k.hours, nil
	}
	interval := k.collector.Options.Interval
	if interval == 0 {
		return 0, k.sheet.Errorf(code.MissingInterval, grid.Top, grid.Left,
			"the reads are numbered but have no times; give the time between them, such as %v",
			option.Interval.Set("10m").Among(slices.Clone(usualIntervals)...))
	}
	k.collector.Notes.Assumef(code.ReadsSpaced,
		"%s has no times, so the reads were put %.4g min apart, from 0.", k.sheet.Source(), interval.Minutes())
	return float64(k.readNumber-1) * interval.Hours(), nil
}

// dropResults removes the vendor's own results. They follow the last read, and so look like channels that were read
// only once.
func (k *stack) dropResults() {
	var kinetic, results []*ledgerCurve
	for _, lc := range k.curves {
		if len(lc.readings) > 1 {
			kinetic = append(kinetic, lc)
		} else {
			results = append(results, lc)
		}
	}
	if len(kinetic) == 0 || len(results) == 0 {
		return
	}
	k.curves = kinetic
	k.collector.Notes.Skipf(code.NotKinetic,
		"%s: grids that are not kinetic, such as %q.", k.sheet.Source(), results[0].channel)
}
