package sim

import (
	"io"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// ReadParameters reads Options.Given and Options.IDs from a table with a column for each parameter, or
// a row for each. The path is only for messages.
func (m *Model) ReadParameters(path string, r io.Reader) (given map[string][]float64, ids []string, err error) {
	names := m.parameterNames()
	records, err := table.ReadRecords(path, r, append([]string{"id", "run"}, names...), 0)
	if err != nil {
		return nil, nil, err
	}
	given = map[string][]float64{}
	for column, header := range records.Header {
		i := text.Find(names, header)
		if table.IsID(header) || i < 0 && isAside(records, column) {
			continue
		}
		if i < 0 {
			return nil, nil, records.Errorf(code.BadParameter, -1, column,
				"the %s model, with the channels %s, has no parameter %q; "+
					"correct it, or give %v (the parameters are: %s)",
				m.Name, text.List(m.Channels), header, option.Members, text.List(names))
		}
		values, err := readValues(records, column, m.Parameters[i])
		if err != nil {
			return nil, nil, err
		}
		given[names[i]] = append(given[names[i]], values...)
	}
	ids, err = records.IDs()
	if err != nil {
		return nil, nil, err
	}
	return given, ids, nil
}

// isAside reports whether a column holds remarks, or the row numbers that R and pandas write under no header.
func isAside(records *table.Records, column int) bool {
	rowNumbers := column == 0 && records.Header[column] == ""
	return rowNumbers || !records.HoldsNumbers(column)
}

// readValues returns a column's numbers, if the parameter can take them all.
func readValues(records *table.Records, column int, p Parameter) ([]float64, error) {
	values := make([]float64, records.Len())
	for row := range values {
		v, err := records.Number(row, column)
		if err != nil {
			return nil, err
		}
		if err := p.Check(v); err != nil {
			return nil, records.Errorf(code.BadParameter, row, column, "%w", err)
		}
		values[row] = v
	}
	return values, nil
}
