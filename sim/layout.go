package sim

import (
	"math"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/text"
)

// LayoutValues returns, for each of a set's samples, the values of the Parameters that are FromLayout.
func (m *Model) LayoutValues(set *curve.Set) ([][]float64, error) {
	values := make([][]float64, len(set.Samples))
	for _, p := range m.Parameters {
		if !p.FromLayout {
			continue
		}
		column, cells, err := set.Column(p.Name)
		if err != nil {
			return nil, curve.Wrapf("the %s model takes %s from the layout: %w; add it to %v, or rename it in the model",
				m.Name, p.Name, err, option.Layout)
		}
		for i, cell := range cells {
			value, err := strconv.ParseFloat(cell, 64)
			if isInRange := math.Abs(value) <= curve.MaxValue; err != nil || !isInRange {
				return nil, curve.Errorf(code.BadParameter,
					"the %s model needs a number in the layout's column %s, and sample %s has %q; "+
						"write a plain number (0 for no dose), or leave such samples out with %v",
					m.Name, column, curve.IDs{set.Samples[i].ID}, text.Short(cell), option.Where)
			}
			values[i] = append(values[i], value)
		}
	}
	return values, nil
}
