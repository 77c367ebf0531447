package report

import (
	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// comparisonRow is one trait of one condition, beside its control.
type comparisonRow struct {
	assay.Comparison
	contrast analysis.Contrast
	control  string
}

// basisWords says what each kind of test takes to be independent.
var basisWords = map[assay.Basis]string{
	assay.Wells:      "wells of one plate",
	assay.Repeats:    "repeats",
	assay.Paired:     "paired repeats",
	assay.Confounded: "nothing: they share no repeat",
}

// comparisonTable has the differences first, so that they need no scrolling.
func comparisonTable(r *analysis.Replicates, readingUnit string) pageTable {
	names := r.ComparisonNames()
	var differing, others []comparisonRow
	for _, contrast := range mainContrasts(r.FirstChannel()) {
		for i, comparison := range contrast.Comparisons {
			row := comparisonRow{Comparison: comparison, contrast: contrast, control: names[i].Control}
			if comparison.Differs() {
				differing = append(differing, row)
			} else {
				others = append(others, row)
			}
		}
	}
	title := "Each condition compared with its control"
	controls := curve.Levels(slice.Map(names, func(n analysis.ComparisonNames) string { return n.Control }))
	if len(controls) == 1 {
		title = "Each condition compared with " + controls[0]
	}

	t := newTable(title, append(differing, others...), "The differences that pass the test come first. "+
		"A difference is the condition's mean less the control's, in the trait's unit. "+
		"comparisons.csv has every trait and channel.")
	addConditionColumns(t, r.Design.Columns, func(row comparisonRow) assay.Condition { return row.Condition })
	t.chooses(r.Design.Set.Samples, func(row comparisonRow) [][]int { return [][]int{row.Wells, row.Controls} })
	t.names("Control", func(row comparisonRow) string { return row.control })
	t.names("Trait", func(row comparisonRow) string { return row.contrast.Measure.HeadingIn(readingUnit) })
	t.numbers("Control's mean", func(row comparisonRow) string { return phrase.Number(row.ControlMean) })
	t.numbers("Difference (95% CI)", func(row comparisonRow) string { return phrase.Quantity(row.Difference) })
	t.numbers("Ratio to control (95% CI)", func(row comparisonRow) string {
		return phrase.Quantity(row.contrast.RatioInterval(row.Comparison))
	})
	t.numbers("Adjusted P", func(row comparisonRow) string { return phrase.Number(row.Holm) })
	t.names("Tested on", func(row comparisonRow) string {
		return text.If(row.IsTested() || row.Basis == assay.Confounded, basisWords[row.Basis])
	})
	return t.pageTable
}
