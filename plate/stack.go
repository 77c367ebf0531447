package plate

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

var (
	readCaption  = regexp.MustCompile(`(?i)\b(?:reading|read|cycle|time|repeat)(?: nr\.?)?[ :#]*(\d+)(?: *\(([^()]+)\)|\s*$|,| -)`)
	plateCaption = regexp.MustCompile(`^Plate \d+`)
	waveCaption  = regexp.MustCompile(`(?i)(?:wavelength|\bex):? (\d{3})(?:.*\bem:? (\d{3}))?`)
)

// stack reads plate-shaped grids, one to a read. Its fields are what the captions above have last said.
type stack struct {
	ledger
	plate, title, wavelength string
	// read counts from 1, and is 0 above the first. hours is its time, if timed.
	read  int
	hours float64
	timed bool
}

// findStack returns the reader of a sheet that has a numbered read above a grid, or nil.
func findStack(s *table.Sheet) func(*collector) error {
	for row, numbered := 0, false; row < min(s.Rows(), 10*headerSearchRows); row++ {
		if numbered && len(gridsAt(s, row)) > 0 {
			return func(c *collector) error { return (&stack{ledger: newLedger(c, s, row)}).readAll() }
		}
		numbered = numbered || s.Width(row) < 12 && readCaption.MatchString(strings.Join(s.Filled(row), " "))
	}
	return nil
}

func (k *stack) readAll() (err error) {
	for row := 0; row < k.sheet.Rows() && err == nil; row++ {
		if grids := gridsAt(k.sheet, row); len(grids) > 0 {
			for i := 0; i < len(grids) && err == nil; i++ {
				if len(grids) > 1 {
					k.title = grids[i].name(k.sheet, true)
				}
				row, err = k.readGrid(grids[i])
			}
		} else if len(k.sheet.Filled(row)) < 12 {
			err = k.readCaption(row)
		}
	}
	if err != nil {
		return err
	}
	// Results follow the last read, and so look like channels that were read once.
	once := slices.DeleteFunc(slices.Clone(k.entries), func(e *ledgerEntry) bool { return len(e.times) > 1 })
	if len(once) < len(k.entries) && len(once) > 0 {
		k.entries = slices.DeleteFunc(k.entries, func(e *ledgerEntry) bool { return len(e.times) == 1 })
		k.Notes.Skipf(code.Todo, "%s: grids that are not kinetic, such as %q.", k.sheet.Source(), once[0].channel)
	}
	return k.close()
}

func (k *stack) readCaption(row int) (err error) {
	cells := k.sheet.Filled(row)
	line, times := strings.Join(cells, " "), clock{numbers: k.numbers}
	k.plate = cmp.Or(plateCaption.FindString(line), k.plate)
	wave := waveCaption.FindStringSubmatch(line)
	if wave != nil {
		k.wavelength = strings.TrimSuffix(":"+wave[1]+","+wave[2], ",")
	}
	rank, unit := timeRank(cells[0])
	switch m := readCaption.FindStringSubmatch(line); {
	case m != nil:
		k.read, _ = strconv.Atoi(m[1]) // past the range of an int, it is the largest
		if k.timed = statesTime(m[2]); k.timed {
			k.hours, err = times.parse(m[2], 0)
		}
	case rank == timeAndUnit && len(cells) == 2 && k.read > 0:
		k.timed = true
		k.hours, err = times.parse(cells[1], unit.number)
	case matchesKey(marsData)(line): // whose commas may have split it
		k.title = strings.Join(cells, ", ")
	case len(cells) == 1 && wave == nil && !plateCaption.MatchString(line) && (!table.Numeric(line) || gen5Title.MatchString(line)):
		k.title = strings.TrimPrefix(line, "Label: ")
	}
	if err != nil {
		return k.sheet.Errorf(code.Todo, row, 0, "%w", err)
	}
	return nil
}

// readGrid returns the grid's last row. It passes over a grid of names, and one that precedes the reads.
func (k *stack) readGrid(g grid) (int, error) {
	s, rows := k.sheet, g.rows(k.sheet)
	last, corner := g.row+len(rows), text.Key(s.Cell(g.row, g.corner))
	if k.read == 0 || corner == "sample" || !slices.ContainsFunc(rows, func(r gridRow) bool { return hasNumber(s, r.row, g.corner) }) {
		return last, nil
	}
	if interval := k.options.Interval; !k.timed {
		if interval == 0 {
			return 0, s.Errorf(code.Todo, g.row, g.corner, "the reads are numbered but have no times; give the time between them, such as --interval 10m")
		}
		k.hours = float64(k.read-1) * interval.Hours()
		k.Notes.Assumef(code.Todo, "%s has no times, so the reads were put %.4g min apart, from 0.", s.Source(), interval.Minutes())
	}
	for _, r := range rows {
		for i, number := range g.numbers {
			well := curve.Well{Row: r.plateRow, Column: number}
			if err := k.enter(curve.Sample{Name: well.String(), Well: well, Plate: k.plate}, cmp.Or(k.title, s.Name, unnamedChannel)+k.wavelength, k.hours, r.row, g.corner+1+i); err != nil {
				return 0, err
			}
		}
	}
	return last, nil
}
