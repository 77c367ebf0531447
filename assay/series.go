package assay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// findSeries sorts the dosed wells into series, and gives each its controls.
func (r *doseRun) findSeries() error {
	d := r.design
	dosed := d.wellsWhere(r.isDosed)
	convertToCommonestUnit(dosed, r.Doses, r.units)
	columns := r.seriesColumns(dosed)
	r.Columns = validate.Names(columns)
	pool := controlPool{
		conditions:  d.conditionsOf(d.wellsWhere(r.isControl), columns),
		columns:     columns,
		dosedGroups: slice.Map(columns, func(c validate.Column) []int { return slice.Pick(c.Of, dosed) }),
		meansNone:   slice.Map(columns, groupsMeaningNone),
	}
	for _, condition := range d.conditionsOf(dosed, columns) {
		s, err := r.newSeries(condition, pool.controlsFor(condition.Wells[0]))
		if err != nil {
			return err
		}
		s.untreated = pool.untreatedFor(condition.Wells[0])
		r.Series = append(r.Series, s)
	}
	if units := slice.Pick(r.units, dosed); !slices.Contains(units, "") {
		r.Unit = strings.Join(curve.Levels(units), " or ")
	}

	hasTwoDoses := func(s *Series) bool { return len(r.testedDoses(s.Wells)) > 1 }
	if !slices.ContainsFunc(r.Series, hasTwoDoses) {
		return curve.Errorf(code.NoDoseSeries, "no series has two doses of %s above 0 (they are told apart by: %s); "+
			"check the column, or name those that make a series with %v",
			r.Column, text.List(r.Columns), option.By.Among(d.Set.Columns...))
	}
	return nil
}

// seriesColumns returns the columns that tell series apart. It leaves out any that says the dose again, or names each
// well, since that would make a series of each dose.
func (r *doseRun) seriesColumns(dosed []int) []validate.Column {
	byDose := validate.PartitionOf(slice.Pick(r.Doses, dosed))
	return slice.Keep(r.design.columnsWithout(r.Column), func(c validate.Column) bool {
		impliesDose := byDose.Count > 1 && c.Among(dosed).Within(byDose)
		return !impliesDose
	})
}

// newSeries puts a condition's doses in one unit, and its wells and controls in order of dose.
func (r *doseRun) newSeries(c Condition, controls []int) (*Series, error) {
	units := convertToCommonestUnit(c.Wells, r.Doses, r.units)
	isNoDilution := func(i int) bool { return r.units[i] != DilutionUnit }
	if others := slice.Keep(c.Wells, isNoDilution); len(others) > 0 && len(others) < len(c.Wells) {
		return nil, curve.Errorf(code.UnreadableDose,
			"in the layout, some doses of %s are dilutions, and those of %s are not; "+
				"write them all as dilutions, with 1:1 for the undiluted stock", c.Label, r.design.ids(others...))
	}
	if len(units) > 1 {
		return nil, curve.Errorf(code.UnreadableDose,
			"the doses of %s are in several units (%s); write them all in one", c.Label, text.List(units))
	}
	if bare := slice.Keep(c.Wells, func(i int) bool { return r.units[i] == "" }); len(bare) > 0 && len(units) > 0 {
		return nil, curve.Errorf(code.UnreadableDose,
			"in the layout, some doses of %s are in %s, and those of %s have no unit; write the unit of each dose, or of none",
			c.Label, units[0], r.design.ids(bare...))
	}
	c.Wells = slices.Concat(controls, c.Wells)
	slices.SortStableFunc(c.Wells, func(a, b int) int { return cmp.Compare(r.Doses[a], r.Doses[b]) })
	s := &Series{
		Condition:  c,
		IC50:       unknownEstimate(),
		EC50:       unknownEstimate(),
		FoldChange: unknownEstimate(),
	}
	if len(units) == 1 {
		s.Unit = units[0]
	}
	return s, nil
}

// controlPool is the wells at dose 0, from which each series takes its controls.
type controlPool struct {
	// conditions groups those wells by the columns.
	conditions []Condition
	// columns tell series apart.
	columns []validate.Column
	// dosedGroups has, for each column, the groups that the dosed wells are in.
	dosedGroups [][]int
	// meansNone has, for each column, whether each of its groups stands for no treatment.
	meansNone []map[int]bool
}

// controlsFor returns the controls of a well's series. A series with none of its own takes those of its strain that
// differ only by values which no dosed well has, such as drug=none.
func (p controlPool) controlsFor(well int) []int {
	var own, borrowed []int
	for _, c := range p.conditions {
		equal, compatible := p.match(c.Wells[0], well)
		if equal {
			own = append(own, c.Wells...)
		} else if compatible {
			borrowed = append(borrowed, c.Wells...)
		}
	}
	if len(own) > 0 {
		return own
	}
	return borrowed
}

// untreatedFor returns the controls that differ from a well only by having none of its other drugs, if it has any.
func (p controlPool) untreatedFor(well int) []int {
	if !slices.ContainsFunc(p.meansNone, func(groups map[int]bool) bool { return len(groups) > 0 }) {
		return nil
	}
	var untreated []int
	mostAbsent := 1
	for _, c := range p.conditions {
		absent, isAlike := 0, true
		for k, column := range p.columns {
			if control := c.Wells[0]; column.Of[control] != column.Of[well] {
				absent++
				isAlike = isAlike && p.meansNone[k][column.Of[control]]
			}
		}
		if isAlike && absent > mostAbsent {
			untreated, mostAbsent = nil, absent
		}
		if isAlike && absent == mostAbsent {
			untreated = append(untreated, c.Wells...)
		}
	}
	return untreated
}

// groupsMeaningNone returns the groups of a column of drugs or doses whose value, such as 0 or none, says that there is
// none. A plasmid of "none" is another strain, and no untreated culture.
func groupsMeaningNone(c validate.Column) map[int]bool {
	doses := parseDoses(slice.Map(c.Firsts(), c.Value))
	holdsDoses := !slices.ContainsFunc(doses, func(d typedDose) bool { return !d.ok })
	none := map[int]bool{}
	if c.Role == role.Unit || !holdsDoses && !role.IsMedium(c.Name) {
		return none
	}
	for group, d := range doses {
		if d.ok && d.dose == 0 {
			none[group] = true
		}
	}
	return none
}

// match reports whether a control equals a well in every column, and whether it could stand in for one that does.
func (p controlPool) match(control, well int) (equal, compatible bool) {
	equal = true
	for k, column := range p.columns {
		group := column.Of[control]
		if group == column.Of[well] {
			continue
		}
		if column.Role == role.Unit || slices.Contains(p.dosedGroups[k], group) {
			return false, false
		}
		equal = false
	}
	return equal, true
}
