package plate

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
)

// SoftMax Pro writes each plate between a "Plate:" line and "~End". In its time format the wells are columns. In its
// plate format each read is a grid without row letters. Reduced values follow, under a second header.
func init() { register(format{name: "SoftMax Pro", find: findSoftMax}) }

var (
	softMaxFormat = regexp.MustCompile(`^(time|plate)format$`)
	wavelengths   = regexp.MustCompile(`^(0|\d{3,4})( \d{3,4})*$`)
)

func findSoftMax(s *table.Sheet, _ Options) func(*collector) error {
	opens := func(row int) bool {
		return text.Key(s.Cell(row, 0)) == "plate" && matchesKey(softMaxFormat)(s.Cell(row, 3))
	}
	if !strings.HasPrefix(s.Cell(0, 0), "##BLOCKS") && !slices.ContainsFunc(margins(s), opens) {
		return nil
	}
	return func(c *collector) error {
		tops, tables := slice.Keep(slice.Indices(s.Rows()), opens), tablesDown(s)
		kinetic := slice.Keep(tops, func(row int) bool { return text.Key(s.Cell(row, 4)) == "kinetic" })
		if len(kinetic) == 0 {
			return s.Errorf(code.Todo, 0, 0, "the export has no kinetic plate; export the raw data of a kinetic read")
		} else if len(kinetic) < len(tops) {
			c.Notes.Skipf(code.Todo, "%s: %s that are not kinetic.", s.Source(), text.Count(len(tops)-len(kinetic), "plate"))
		}
		l := newLedger(c, s, kinetic[0]+1)
		for _, top := range kinetic {
			p := softMaxPlate{ledger: &l, top: top, end: top + 1, name: s.Cell(top, 1)}
			p.describe(s.Row(top))
			for p.end < s.Rows() && s.Cell(p.end, 0) != "~End" && !opens(p.end) {
				p.end++
			}
			if s.Cell(p.end, 0) != "~End" {
				return s.Errorf(code.Todo, p.end-1, 0, "the plate has no ~End, so the file is cut short; copy or export it again")
			}
			if err := p.read(slice.Keep(tables, func(t *wellTable) bool { return t.top > top && t.top < p.end })); err != nil {
				return err
			}
		}
		return l.close()
	}
}

// describe names the channels by their wavelengths, which follow the interval and their count. After them come the size
// of the plate, and the wavelengths of excitation.
func (p *softMaxPlate) describe(fields []string) {
	p.channels = []string{unnamedChannel}
	for i := 13; i < len(fields); i++ {
		list := strings.Fields(fields[i])
		if !wavelengths.MatchString(fields[i]) || fields[i-1] != strconv.Itoa(len(list)) {
			continue
		}
		fields = append(fields, "", "", "", "")
		excited := strings.Fields(fields[i+4])
		p.wells, _ = strconv.Atoi(fields[i+3])
		p.seconds, _ = p.numbers.Parse(fields[i-5])
		for k := range list {
			switch mode := text.Key(fields[5]); {
			case mode == "luminescence":
				list[k] = strings.TrimSuffix("Lum "+list[k], " 0")
			case mode != "absorbance" && len(excited) == len(list):
				list[k] = excited[k] + "," + list[k]
			case mode != "absorbance":
				list[k] = fields[5] + " " + list[k]
			}
			list[k] = unused(list[k], list[:k])
		}
		p.channels = list
		return
	}
}

// readTimes undoes what a spreadsheet makes of minutes and seconds, which is hours and minutes.
func (p softMaxPlate) readTimes(k *clock) error {
	k.numbers, k.unit = p.numbers, statedUnit{colon: time.Minute}
	if err := k.read(p.collector); err != nil {
		return err
	}
	if len(k.hours) > 1 && math.Abs(60*(k.hours[1]-k.hours[0])-p.seconds) < 0.1*p.seconds {
		for i, start := 0, 0; i < len(k.hours); i++ {
			if k.hours[i] == 0 {
				start = i
			}
			if float64(i-start)*p.seconds < 3600 {
				k.hours[i] /= 60
			}
		}
	}
	if len(p.channels) == 1 {
		k.unwrapMidnight(p.collector, k.hours)
	}
	return nil
}

// softMaxPlate is the rows from top up to end.
type softMaxPlate struct {
	*ledger
	top, end int
	name     string
	channels []string
	// wells is the size of the plate, and seconds the interval. Each is 0 if it is not stated.
	wells   int
	seconds float64
}

func (p softMaxPlate) read(tables []*wellTable) error {
	if len(tables) == 0 {
		return p.readGrids()
	}
	var parts []*wellTable
	for _, t := range tables {
		t.rows = slice.Keep(t.rows, func(row int) bool { return row < p.end })
		if len(t.rows) == 0 {
			continue
		}
		if err := p.readTimes(&t.clock); err != nil {
			return err
		}
		parts = append(parts, t.restarts()...)
	}
	if len(parts) != len(p.channels) {
		return p.mismatch(len(parts))
	}
	for i, t := range parts {
		if err := t.add(p.collector, p.name, p.channels[i]); err != nil {
			return err
		}
	}
	return nil
}

func (p softMaxPlate) mismatch(found int) error {
	return p.sheet.Errorf(code.Todo, p.top, 0, "the plate names %s, and has %s of readings; export it again, with raw data", text.Count(len(p.channels), "wavelength"), text.Count(found, "block"))
}

// readGrids reads the plate format, which has a grid for each wavelength side by side.
func (p softMaxPlate) readGrids() error {
	s, header := p.sheet, p.sheet.Row(p.top+1)
	columns := slice.Keep(slice.Indices(len(header)), func(i int) bool { n, _ := strconv.Atoi(header[i]); return n > 0 && n <= 48 })
	grids := spans(len(columns), func(i int) bool { return columns[i] != columns[i-1]+1 || header[columns[i]] == header[columns[0]] })
	if len(grids) != len(p.channels) {
		return p.mismatch(len(grids))
	}
	end := p.top + 2
	for end < p.end && !slices.Equal(s.Row(end)[min(2, s.Width(end)):], header[min(2, len(header)):]) {
		end++
	}
	k := clock{sheet: s, rows: slice.Keep(slice.Indices(end)[p.top+2:], func(row int) bool { return s.Cell(row, 0) != "" })}
	if len(k.rows) == 0 {
		return p.mismatch(0)
	}
	if err := p.readTimes(&k); err != nil {
		return err
	}
	height := curve.PlateSizes[max(0, slices.IndexFunc(curve.PlateSizes, func(last curve.Well) bool {
		return last.Row*last.Column == p.wells || p.wells == 0 && last.Column == grids[0][1]
	}))].Row
	for i, first := range k.rows {
		next := end
		if i+1 < len(k.rows) {
			next = k.rows[i+1]
		}
		for row := first; row < next; row++ {
			plateRow := row - first + 1
			// Rows that were not read are empty, so only the lines of the file place the others.
			if next-first != height && s.Width(row) > columns[0] {
				if plateRow = s.Line(row) - s.Line(first) + 1; plateRow > height || len(k.rows) > 1 && s.Line(k.rows[1])-s.Line(k.rows[0]) != height+1 {
					return s.Errorf(code.Todo, row, 0, "this read does not have a line for each row of the plate, so its wells cannot be placed; export it again, in columns")
				}
			}
			for g, grid := range grids {
				for _, column := range columns[grid[0]:grid[1]] {
					number, _ := strconv.Atoi(header[column])
					well := curve.Well{Row: plateRow, Column: number}
					if err := p.enter(curve.Sample{Name: well.String(), Well: well, Plate: p.name}, p.channels[g], k.hours[i], row, column); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}
