package genome

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
)

var (
	methodHeader = regexp.MustCompile(`(?i)method|evidence|test.?type|^test$|^type$`)
	// discMethod and predictedMethod match the cells of such a column.
	discMethod      = regexp.MustCompile(`(?i)(^|\PL)(dis[ck]|zone)(s?($|\PL)|diff|diam)|kirby|^(kb|dd)$`)
	predictedMethod = regexp.MustCompile(`(?i)computational|predict|in.?silico`)
	// perLitre matches the text.Key of mg/L, and of the units that are equal to it.
	perLitre = regexp.MustCompile(`^(mgl|(u|µ|μ|mc)gml)$`)
)

// saysMethod reports whether any of a row's methods matches a pattern.
func (t longTable) saysMethod(row int, method *regexp.Regexp) bool {
	return slices.ContainsFunc(t.methods, func(column int) bool { return method.MatchString(t.Cell(row, column)) })
}

// withoutZones leaves out the rows of disc tests, whose millimetres are no MICs.
func (t longTable) withoutZones(rows []int) []int {
	zones, others := partition(rows, func(row int) bool {
		return text.Key(t.Cell(row, t.units)) == "mm" || t.saysMethod(row, discMethod)
	})
	if len(zones) > 0 {
		t.notes.Warnf(code.UnusedTrait, "%s: the zones of disc tests are not learnt, though their labels are used.",
			t.Source())
	}
	return others
}

// withoutPredictions leaves out the rows that another program predicted from the genome, which BV-BRC lists as tests.
func (t longTable) withoutPredictions(rows []int) []int {
	predicted, tested := partition(rows, func(row int) bool { return t.saysMethod(row, predictedMethod) })
	if len(predicted) > 0 {
		t.notes.Warnf(code.UnusedTrait, "%s: the rows that were predicted, and not tested, are left out.", t.Source())
	}
	return tested
}

// checkOneUnit refuses one drug's MICs in units that are not equal.
func (t longTable) checkOneUnit(c column) error {
	first := ""
	for i, written := range t.Cells(c.rows, t.units) {
		unit := perLitre.ReplaceAllString(text.Key(written), "mgl")
		if first = cmp.Or(first, unit); unit != "" && unit != first {
			return t.Errorf(code.BadTraitValue, c.rows[i], t.units,
				"the MICs of %s are in several units, such as %s; convert them to one", c.name, text.Short(written))
		}
	}
	return nil
}
