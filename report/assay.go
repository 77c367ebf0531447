package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// mostRows keeps a table that cannot be filtered readable.
const mostRows = 100

// Contrast is one measure's summaries and comparisons.
type Contrast struct {
	Measure     assay.Measure
	Summaries   []assay.Summary
	Comparisons []assay.Comparison
	// Logarithmic is set for a measure in doublings.
	Logarithmic bool
}

// Ratio returns a condition's to its control, which for logarithms is that of the geometric means.
func (c Contrast) Ratio(v assay.Comparison) float64 {
	if c.Logarithmic {
		return math.Exp2(v.Difference.Value)
	}
	return v.Ratio
}

// tabulated is false for a measure that says little beside the others, and is left to the CSV.
func (c Contrast) tabulated() bool {
	return c.Logarithmic || !c.Measure.Trait.Secondary
}

// Quantity words a value of any size, and its interval.
func Quantity(e learn.Estimate) string {
	value, low, high := table.Format(e.Value, 3), table.Format(e.Low, 3), table.Format(e.High, 3)
	switch {
	case value == "" || low+high == "":
		return value
	case low == "":
		return fmt.Sprintf("%s (up to %s)", value, high)
	case high == "":
		return fmt.Sprintf("%s (from %s)", value, low)
	}
	return fmt.Sprintf("%s (%s to %s)", value, low, high)
}

func conditionColumns(names []string, of func(row int) assay.Condition) []column {
	return slice.Map(slice.Indices(len(names)), func(k int) column {
		return column{names[k], func(row int) string { return text.Short(of(row).Values[k]) }}
	})
}

func cutShort(rows int, file string) string {
	return when(rows > mostRows, fmt.Sprintf(" These are the first %d of the %d in %s.", mostRows, rows, file))
}

// Summaries tabulates one channel's means.
func Summaries(d *assay.Design, channel string, all []Contrast) Table {
	first := all[len(all)-1].Summaries
	columns := append(conditionColumns(d.Columns, func(row int) assay.Condition { return d.Conditions[row] }),
		column{"n", func(row int) string { return fmt.Sprint(first[row].N, "\u00a0", first[row].Basis) }})
	for _, c := range all {
		if c.tabulated() {
			columns = append(columns, column{c.Measure.Heading(), func(row int) string { return Quantity(c.Summaries[row].Mean) }})
		}
	}
	return tabulate(min(len(first), mostRows), len(d.Columns), "Means in channel "+channel+", with 95% intervals. A well without a value, such as the rate of one that did not grow, is left out of that mean."+cutShort(len(first), "summary.csv"), columns...)
}

// Comparisons tabulates the ratios to the controls.
func Comparisons(d *assay.Design, all []Contrast) Table {
	first := all[len(all)-1].Comparisons
	columns := append(conditionColumns(d.Columns, func(row int) assay.Condition { return first[row].Condition }),
		column{"Basis", func(row int) string { return first[row].Basis.String() }})
	for _, c := range all {
		if c.tabulated() {
			columns = append(columns, column{c.Measure.Heading(), func(row int) string {
				v := c.Comparisons[row]
				return table.Format(c.Ratio(v), 3) + when(!math.IsNaN(v.Holm), " (P = "+table.Format(v.Holm, 2)+")")
			}})
		}
	}
	return tabulate(min(len(first), mostRows), len(d.Columns)+1, "Ratios to the control, and P values after Holm's correction for each trait."+cutShort(len(first), "comparisons.csv"), columns...)
}

// Doses tabulates each series.
func Doses(t *assay.Titration) Table {
	var meanings []string
	for flag := range assay.PoorFit + 1 {
		if slices.ContainsFunc(t.Series, func(s *assay.Series) bool { return slices.Contains(s.Flags, flag) }) {
			meanings = append(meanings, fmt.Sprint(" ", flag, ": ", flag.Meaning().Word(option.AsFlag)))
		}
	}
	columns := append(conditionColumns(t.Columns, func(row int) assay.Condition { return t.Series[row].Condition }),
		column{"MIC", func(row int) string { return t.Series[row].MIC.String() }},
		column{"By replicate", func(row int) string {
			return text.List(slice.Map(t.Series[row].Replicates, func(r assay.Replicate) string { return r.MIC.String() }))
		}},
		column{"IC50 (95% interval)", func(row int) string { return Quantity(t.Series[row].IC50) }},
		column{"Wells", func(row int) string { return strconv.Itoa(len(t.Series[row].Wells)) }},
		column{"Flags", func(row int) string { return strings.Join(slice.Map(t.Series[row].Flags, assay.DoseFlag.String), " ") }})
	return tabulate(min(len(t.Series), mostRows), len(t.Columns), "Doses of "+t.Column+when(t.Unit != "", ", in "+t.Unit)+"."+cutShort(len(t.Series), "dose.csv")+strings.Join(meanings, ""), columns...)
}
