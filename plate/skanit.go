package plate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// SkanIt writes a sheet for each step: grids of numbered readings, or a table whose header has the samples' wells
// in brackets. Its list of results is a tidy table.
func init() {
	register(format{name: "Thermo SkanIt", find: findSkanIt, own: regexp.MustCompile(`(?i)^(general.info|layout definitions)`)})
}

var (
	skanItReading = regexp.MustCompile(`^(plate\d+.*)?reading\d+$`)
	skanItWave    = regexp.MustCompile(`^(wavelength|ex)\d{3}`)
	skanItPlate   = regexp.MustCompile(`^plate\d+$`)
)

func findSkanIt(s *table.Sheet, _ Options) func(*collector) error {
	if bears(s, skanItReading) {
		return findStack(s)
	}
	if !slices.ContainsFunc(margins(s), func(row int) bool {
		return text.Key(s.First(row)) == "reading" && slices.ContainsFunc(s.Row(row), namedWell.MatchString)
	}) {
		return nil
	}
	return readTitled(s, tablesDown(s), func(top int) (plate, channel string) {
		channel = strings.TrimSpace(s.Name + " " + s.First(rowAbove(s, top, skanItWave)))
		return s.First(rowAbove(s, top, skanItPlate)), cmp.Or(channel, unnamedChannel)
	})
}
