package plate

import (
	"regexp"

	"github.com/auxo-bio/auxo/internal/file/table"
)

// A LogPhase 600 workbook has three sheets for each plate.
func init() {
	register(format{name: "BioTek LogPhase 600", find: findLogPhase, own: regexp.MustCompile(` - (Results|Procedure)$`)})
}

var logPhaseSheet = regexp.MustCompile(`^(.+) - Raw Data$`)

func findLogPhase(s *table.Sheet, _ Options) func(*collector) error {
	m := logPhaseSheet.FindStringSubmatch(s.Name)
	if m == nil {
		return nil
	}
	return readTitled(s, wellTables(s), func(int) (plate, channel string) { return m[1], unnamedChannel })
}
