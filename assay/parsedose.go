package assay

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

var (
	doseCell  = regexp.MustCompile(`^(\d*[.,]?\d+(?:[eE][-+]?\d+)?) ?([\pL%][^\d]*)?$`)
	thousands = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)
	noDose    = regexp.MustCompile(`^(none|control|ctrl|untreated|nodrug|vehicle|growthcontrol|gc)$`)
	sterile   = regexp.MustCompile(`^(sc|sterile|sterility|sterilitycontrol)?$`)
	// scales has the units that convert into one another.
	scales = []map[string]float64{
		{"ng/ml": 1e-3, "µg/l": 1e-3, "µg/ml": 1, "mg/l": 1, "mg/ml": 1e3, "g/l": 1e3},
		{"pM": 1e-6, "nM": 1e-3, "µM": 1, "mM": 1e3, "M": 1e6},
	}
)

// ParseDose reads a dose such as 0.5, "16 µg/ml" or none. The unit has one spelling.
func ParseDose(cell string) (dose float64, unit string, ok bool) {
	if noDose.MatchString(text.Key(cell)) {
		return 0, "", true
	}
	m := doseCell.FindStringSubmatch(cell)
	if m == nil || thousands.MatchString(m[1]) {
		return 0, "", false
	}
	dose, err := strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64)
	return dose, strings.NewReplacer("ug", "µg", "uM", "µM", "μ", "µ", "mL", "ml", "/L", "/l", " ", "").Replace(m[2]), err == nil && dose < curve.MaxValue
}

// readDoses returns each well's unit.
func (t *Titration) readDoses(d *Design, cells []string) (units []string, err error) {
	var unknown []string
	for i, cell := range cells {
		dose, unit, ok := ParseDose(cell)
		id, flags := d.Set.Samples[i].ID, d.Traits[i].Flags
		switch {
		case sterile.MatchString(text.Key(cell)) || flags&(growth.NoData|growth.TooFewReadings) != 0 && flags&growth.Overflow == 0:
			dose, unknown = math.NaN(), append(unknown, id)
		case !ok:
			return nil, fmt.Errorf("in the layout, the %s of %s is %q, which is no dose; write one plain number such as 0.5 or 1000, 0 for cells without drug, or blank for no cells", t.Column, id, text.Short(cell))
		case d.unequal[i]:
			dose = math.NaN()
		}
		t.Doses, units = append(t.Doses, dose), append(units, unit)
	}
	if len(unknown) > 0 {
		t.Notes.Warnf(code.Todo, "%s without a dose or without readings, and so in no series: %s. A control needs a dose of 0.", text.Count(len(unknown), "well"), text.List(unknown))
	}
	return units, nil
}

// convert puts some wells' doses in their commonest unit, and returns the units that are left.
func (t *Titration) convert(wells []int, units []string) []string {
	unit, counts := "", map[string]int{}
	for _, i := range wells {
		if counts[units[i]]++; units[i] != "" && (unit == "" || counts[units[i]] > counts[unit]) {
			unit = units[i]
		}
	}
	if k := slices.IndexFunc(scales, func(scale map[string]float64) bool { return scale[unit] > 0 }); k >= 0 {
		for _, i := range slice.Keep(wells, func(i int) bool { return scales[k][units[i]] > 0 }) {
			t.Doses[i], _ = strconv.ParseFloat(table.Format(t.Doses[i]*scales[k][units[i]]/scales[k][unit], 12), 64) // to drop the product's last bits
			units[i] = unit
		}
	}
	return curve.Levels(slice.Pick(units, wells))
}
