package sim

import (
	"io"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// ReadParameters reads Options.Given and Options.IDs from a table with a column for each parameter, or
// a row for each. The path is only for messages.
func (m *Model) ReadParameters(path string, r io.Reader) (given map[string][]float64, ids []string, err error) {
	names := slice.Map(m.Parameters, func(p Parameter) string { return p.Name })
	records, err := table.ReadRecords(path, r, append([]string{"id", "run"}, names...), 0)
	if err != nil {
		return nil, nil, err
	}
	given = map[string][]float64{}
	for column, name := range records.Header {
		i := text.Find(names, name)
		if table.IsID(name) || i < 0 && (name == "" && column == 0 || !records.HoldsNumbers(column)) { // ids, row numbers or remarks
			continue
		}
		if i < 0 {
			return nil, nil, records.Errorf(code.Todo, -1, column, "the %s model, with the channels %s, has no parameter %q; correct it, or give --members (the parameters are: %s)", m.Name, text.List(m.Channels), name, text.List(names))
		}
		for row := range records.Len() {
			v, err := records.Number(row, column)
			if err != nil {
				return nil, nil, err
			}
			if err := m.Parameters[i].Check(v); err != nil {
				return nil, nil, records.Errorf(code.Todo, row, column, "%w", err)
			}
			given[names[i]] = append(given[names[i]], v)
		}
	}
	ids, err = records.IDs()
	return given, ids, err
}
