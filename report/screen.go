package report

import (
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addScreen(screen *analysis.Screen) {
	s := p.addSection("Hits")
	unit := screen.Trait.UnitIn(p.result.Growth.Channels[0].Quantity.Unit)
	axis := screen.Trait.Label + ", less the control's (" + unit + ")"
	s.list(screenTable(screen, axis))
	if slices.ContainsFunc(screen.Entries, func(e assay.ScreenEntry) bool { return !math.IsNaN(e.Difference.Value) }) {
		drawn := figure.Screen{Entries: screen.Entries, Axis: axis, Word: screen.Word}
		p.lead(s, p.titled("The first-ranked conditions", drawn.Hits()), p.titled("All conditions", drawn.Ranking()))
	}
}

// screenTable takes the heading of the differences.
func screenTable(screen *analysis.Screen, difference string) pageTable {
	entries := screen.Entries
	t := newTable("Each condition, in order of rank", slice.Indices(len(entries)),
		"A hit has a q of "+phrase.Number(screen.FDR)+" or less. Hits are ranked by the size of their difference.")
	t.numbers("Rank", func(k int) string { return text.If(entries[k].IsHit(), strconv.Itoa(k+1)) })
	addConditionColumns(t, screen.Design.Columns, func(k int) assay.Condition { return entries[k].Condition })
	t.chooses(screen.Design.Set.Samples, func(k int) [][]int { return [][]int{entries[k].Wells, entries[k].Controls} })
	t.names("Call", func(k int) string { return screen.Word(entries[k].Call) })
	t.numbers(difference+", with 95% CI", func(k int) string { return phrase.Quantity(entries[k].Difference) })
	t.numbers("Ratio to control", func(k int) string { return phrase.Number(screen.RatioOf(entries[k])) })
	t.numbers("q", func(k int) string { return phrase.Number(entries[k].FDR) })
	t.numbers("Wells", func(k int) string { return strconv.Itoa(len(entries[k].Wells)) })
	return t.pageTable
}
