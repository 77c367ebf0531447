package instrument

import (
	"regexp"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/plate/internal/collect"
)

// A LogPhase 600 workbook has three sheets for each plate: its raw data, its results and its procedure.
func init() {
	register(collect.Format{
		Name:      "BioTek LogPhase 600",
		Find:      findLogPhase,
		OwnSheets: regexp.MustCompile(` - (Results|Procedure)$`),
	})
}

// logPhaseSheet captures the plate in the name of a sheet of readings.
var logPhaseSheet = regexp.MustCompile(`^(.+) - Raw Data$`)

func findLogPhase(s *table.Sheet) collect.Reader {
	m := logPhaseSheet.FindStringSubmatch(s.Name)
	if m == nil {
		return nil
	}
	return titledReader(s, wellTables(s), func(int) (plate, channel string) {
		return m[1], collect.UnnamedChannel
	})
}
