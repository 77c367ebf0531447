package plate

import (
	"regexp"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// A Victor X lists each well at each repeat, with a time beside each label's reading. A Nivo writes a table for each
// operation, with the wells down it.
func init() {
	register(format{name: "PerkinElmer Victor X", find: findVictor})
	register(format{name: "PerkinElmer Victor Nivo", find: findNivo})
}

var (
	nivoOperation = regexp.MustCompile(`^\d+operation$`)
	nivoPlate     = regexp.MustCompile(`^plate$`)
)

func findNivo(s *table.Sheet, _ Options) func(*collector) error {
	if !bears(s, nivoOperation) {
		return nil
	}
	return readTitled(s, wellTables(s), func(top int) (plate, channel string) {
		operation := rowAbove(s, top, nivoOperation)
		if channel = s.Cell(operation, 1); channel == "" {
			channel = unnamedChannel
		}
		named := rowAbove(s, operation, nivoPlate)
		for named >= 0 && len(s.Filled(named)) > 2 { // a table has the plate of each cycle
			named = rowAbove(s, named-1, nivoPlate)
		}
		return s.Cell(named, 1), channel
	})
}

func findVictor(s *table.Sheet, _ Options) func(*collector) error {
	for top := range min(s.Rows()-1, headerSearchRows) {
		if key := func(column int) string { return text.Key(s.Cell(top, column)) }; key(0) == "plate" && key(1) == "repeat" && key(2) == "well" && key(3) == "type" && key(4) == "time" {
			return func(c *collector) error { return readVictor(c, s, top) }
		}
	}
	return nil
}

func readVictor(c *collector, s *table.Sheet, top int) error {
	l := newLedger(c, s, top)
	listed := slice.Keep(slice.Indices(s.Rows())[top+1:], func(row int) bool { return isWell(s.Cell(row, 2)) })
	var channels []string
	for column := 4; column+1 < s.Width(top); column++ {
		k := clock{sheet: s, column: column, numbers: l.numbers, rows: slice.Keep(listed, func(row int) bool { return s.Cell(row, column+1) != "" })}
		if text.Key(s.Cell(top, column)) != "time" || len(k.rows) == 0 {
			continue
		}
		if err := k.read(c); err != nil {
			return err
		}
		before, channel := len(l.entries), unused(s.Cell(top, column+1), channels)
		channels = append(channels, channel)
		for i, row := range k.rows {
			sample, _ := wellIn(s.Cell(row, 2))
			sample.Plate = s.Cell(row, 0)
			if err := l.enter(sample, channel, k.hours[i], row, column+1); err != nil {
				return err
			}
		}
		for _, e := range l.entries[before:] {
			k.unwrapMidnight(c, e.times)
		}
	}
	return l.close()
}
