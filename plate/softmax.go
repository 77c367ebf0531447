package plate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/table"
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
		tops, tables := stats.Keep(stats.Indices(s.Rows()), opens), tablesDown(s)
		kinetic := stats.Keep(tops, func(row int) bool { return text.Key(s.Cell(row, 4)) == "kinetic" })
		if len(kinetic) == 0 {
			return s.Errorf(0, 0, "the export has no kinetic plate; export the raw data of a kinetic read")
		} else if len(kinetic) < len(tops) {
			c.Notes.Addf(curve.Skipped, "%s: %s that are not kinetic.", s.Source(), text.Count(len(tops)-len(kinetic), "plate"))
		}
		l := newLedger(c, s, kinetic[0]+1)
		for _, top := range kinetic {
			p := softMaxPlate{&l, top, top + 1, s.Cell(top, 1), softMaxChannels(s.Row(top))}
			for p.end < s.Rows() && s.Cell(p.end, 0) != "~End" && !opens(p.end) {
				p.end++
			}
			if s.Cell(p.end, 0) != "~End" {
				return s.Errorf(p.end-1, 0, "the plate has no ~End, so the file is cut short; copy or export it again")
			}
			if err := p.read(stats.Keep(tables, func(t *wellTable) bool { return t.top > top && t.top < p.end })); err != nil {
				return err
			}
		}
		return l.close()
	}
}

// softMaxChannels names a plate's channels by their wavelengths, which follow their count. Those of excitation come
// after the size of the plate.
func softMaxChannels(fields []string) []string {
	for i := 13; i < len(fields); i++ {
		list := strings.Fields(fields[i])
		if !wavelengths.MatchString(fields[i]) || fields[i-1] != strconv.Itoa(len(list)) {
			continue
		}
		var excited []string
		if i+4 < len(fields) {
			excited = strings.Fields(fields[i+4])
		}
		for k := range list {
			switch mode := text.Key(fields[5]); {
			case mode == "luminescence":
				list[k] = strings.TrimSuffix("Lum "+list[k], " 0")
			case mode != "absorbance" && len(excited) == len(list):
				list[k] = excited[k] + "," + list[k]
			case mode != "absorbance":
				list[k] = fields[5] + " " + list[k]
			}
		}
		return list
	}
	return []string{unnamedChannel}
}

// softMaxPlate is the rows from top up to end.
type softMaxPlate struct {
	*ledger
	top, end int
	name     string
	channels []string
}

func (p softMaxPlate) read(tables []*wellTable) error {
	if len(tables) == 0 {
		return p.readGrids()
	}
	var parts []*wellTable
	for _, t := range tables {
		t.rows = stats.Keep(t.rows, func(row int) bool { return row < p.end })
		if t.numbers, t.unit = p.numbers, (statedUnit{colon: time.Minute}); len(t.rows) == 0 {
			continue
		}
		if err := t.read(p.collector); err != nil {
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
	return p.sheet.Errorf(p.top, 0, "the plate names %s, and has %s of readings; export it again, with raw data", text.Count(len(p.channels), "wavelength"), text.Count(found, "block"))
}

// readGrids reads the plate format, which has a grid for each wavelength side by side.
func (p softMaxPlate) readGrids() error {
	s, header := p.sheet, p.sheet.Row(p.top+1)
	columns := stats.Keep(stats.Indices(len(header)), func(i int) bool { n, _ := strconv.Atoi(header[i]); return n > 0 })
	grids := spans(len(columns), func(i int) bool { return columns[i] != columns[i-1]+1 || header[columns[i]] == header[columns[0]] })
	if len(grids) != len(p.channels) {
		return p.mismatch(len(grids))
	}
	end := p.top + 2
	for end < p.end && !slices.Equal(s.Row(end)[min(2, s.Width(end)):], header[min(2, len(header)):]) {
		end++
	}
	k := clock{sheet: s, numbers: p.numbers, unit: statedUnit{colon: time.Minute}, rows: stats.Keep(stats.Indices(end)[p.top+2:], func(row int) bool { return s.Cell(row, 0) != "" })}
	if len(k.rows) == 0 {
		return p.mismatch(0)
	}
	if err := k.read(p.collector); err != nil {
		return err
	}
	height := map[int]int{3: 2, 4: 3, 6: 4, 8: 6, 12: 8, 24: 16, 48: 32}[grids[0][1]]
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
					return s.Errorf(row, 0, "this read does not have a line for each row of the plate, so its wells cannot be placed; export it again, in columns")
				}
			}
			for g, grid := range grids {
				for _, column := range columns[grid[0]:grid[1]] {
					well := curve.Well{Row: plateRow, Column: column - columns[grid[0]] + 1}
					if err := p.enter(curve.Sample{Name: well.String(), Well: well, Plate: p.name}, p.channels[g], k.hours[i], row, column); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}
