package analysis

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate"
)

// The layout's columns that limit where a well's rate is looked for.
const (
	fitFromColumn  = "fit_from"
	fitUntilColumn = "fit_until"
)

// setWindows gives each culture the window that the layout has for it.
func (r *run) setWindows(channel *growth.Channel) error {
	columns := r.curves.all.Columns
	for i := range channel.Cultures {
		culture := &channel.Cultures[i]
		from, _, err := windowLimit(culture.Sample, columns, fitFromColumn)
		if err != nil {
			return r.failed(err)
		}
		until, hasUntil, err := windowLimit(culture.Sample, columns, fitUntilColumn)
		if err != nil {
			return r.failed(err)
		}
		if hasUntil && until <= from {
			return r.failed(curve.Errorf(code.BadWindow,
				"in the layout, the %s of %s is %g h, which is not after its %s; correct one of them",
				fitUntilColumn, curve.IDs{culture.Sample.ID}, until, fitFromColumn))
		}
		if series := culture.Series; series.Len() > 0 && from > series.End() {
			return r.failed(curve.Errorf(code.BadWindow,
				"in the layout, the %s of %s is %g h, and its last reading is at %.3g h; give it with its unit, as in 90 min",
				fitFromColumn, curve.IDs{culture.Sample.ID}, from, series.End()))
		}
		culture.Window = growth.Span{From: from, Until: until}
	}
	return nil
}

// windowLimit returns the hours in one of a sample's cells, and reports whether it has any.
func windowLimit(sample curve.Sample, columns []string, name string) (hours float64, given bool, err error) {
	column := slices.IndexFunc(columns, func(column string) bool { return text.Key(column) == text.Key(name) })
	if column < 0 || sample.Meta[columns[column]] == "" {
		return 0, false, nil
	}
	cell := sample.Meta[columns[column]]
	hours, err = plate.ParseHours(cell)
	if err != nil || hours < 0 {
		return 0, false, curve.Errorf(code.BadWindow,
			"in the layout, the %s of %s is %q, which is no time; write hours, such as 2.5, or a time such as 90 min",
			name, curve.IDs{sample.ID}, text.Short(cell))
	}
	return hours, true, nil
}
