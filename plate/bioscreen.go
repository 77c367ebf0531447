package plate

import (
	"regexp"
	"slices"
	"time"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// A Bioscreen export is a wide table of numbered wells. Its Blank column is no well, but what was subtracted.
func init() { register(format{name: "Bioscreen C", find: findBioscreen}) }

var numberedWell = regexp.MustCompile(`^(?i:well ?)?\d{1,3}(\.0)?$`)

func findBioscreen(s *table.Sheet, _ Options) func(*collector) error {
	for row := range min(s.Rows()-1, headerSearchRows) {
		if text.Key(s.Cell(row, 0)) != "time" || text.Key(s.Cell(row, 1)) != "blank" {
			continue
		}
		header := s.Row(row)
		zero, err := table.NewNumbers(s, row, 0).Parse(s.Cell(row+1, 1))
		if len(header) < 3 || slices.Contains(header, "") || text.Key(s.Cell(row-1, 0)) != "info" && (err != nil || zero != 0 || !numberedWell.MatchString(header[2])) {
			return nil
		}
		return func(c *collector) error {
			t := plainTable{clock: clock{sheet: s, numbers: c.numbers(s, row+1), unit: statedUnit{colon: time.Hour}}, header: header, headerRow: row}
			if err := t.findRows(c); err != nil {
				return err
			}
			if err := t.clock.read(c); err != nil {
				return err
			}
			return t.readColumns(c, row, slice.Indices(len(header))[2:], "", unnamedChannel)
		}
	}
	return nil
}
