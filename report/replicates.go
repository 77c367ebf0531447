package report

import (
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// mostInDotPlot is how many conditions a dot plot can show on a screen. A heat map leads a page of more.
const mostInDotPlot = 36

// leastInHeatMap is the number of conditions from which a heat map says more than the dot plots do.
const leastInHeatMap = 12

// addConditionColumns adds a column of text for each of the layout's columns that make up a condition.
func addConditionColumns[Row any](t *tableOf[Row], columns []string, conditionOf func(Row) assay.Condition) {
	for k, name := range columns {
		t.names(name, func(row Row) string { return conditionOf(row).Values[k] })
	}
}

// conditions returns those of the first channel.
func (p *page) conditions(r *analysis.Replicates) figure.Conditions {
	first := p.result.Growth.Channels[0]
	return figure.Conditions{
		Design:    r.Design,
		Axis:      first.Axis(),
		Unit:      first.Quantity.Unit,
		LogBottom: figure.LogBottom(first.Channel),
		Colouring: p.theme.ConditionColouring(r.Design),
	}
}

func contrastOf(c analysis.Contrast) figure.Contrast {
	return figure.Contrast{Measure: c.Measure, Summaries: c.Summaries, Comparisons: c.Comparisons}
}

// addComparisons adds what answers how the conditions differ: the dot plots, the heat map and any tests.
func (p *page) addComparisons(r *analysis.Replicates) {
	conditions := p.conditions(r)
	s := p.addSection("Comparisons")
	var heatMap []*pageFigure
	if len(r.Design.Conditions) >= leastInHeatMap {
		drawn := p.theme.HeatMap(conditions, slice.Map(mainContrasts(r.FirstChannel()), contrastOf))
		heatMap = append(heatMap, p.titled("All conditions at a glance", drawn))
	}
	if r.Compared {
		s.list(comparisonTable(r, conditions.Unit))
	}
	if len(r.Design.Conditions) > mostInDotPlot {
		p.lead(s, heatMap...)
		s.show(p.dotPlots(r, conditions)...)
	} else {
		p.lead(s, p.dotPlots(r, conditions)...)
		s.show(heatMap...)
	}
}

// dotPlots draws each trait of the first channel, starting with the one that the summary does.
// Many conditions of one well each get only that first plot, since the heat map says as much as the others would.
func (p *page) dotPlots(r *analysis.Replicates, conditions figure.Conditions) []*pageFigure {
	isManySingleWells := len(r.Design.Conditions) > mostInDotPlot && !r.Design.IsReplicated()
	leading := r.Leading().Measure.Name()
	var plots []*pageFigure
	for i, contrast := range r.FirstChannel() {
		isLeading := contrast.Measure.Name() == leading
		if isManySingleWells && !isLeading {
			continue
		}
		name := "replicates" + text.If(i > 0, "_"+contrast.Measure.Name())
		plot := p.titled(contrast.Measure.Trait.Label+" by condition", p.theme.Dots(name, conditions, contrastOf(contrast)))
		if isLeading {
			plots = slices.Insert(plots, 0, plot)
		} else {
			plots = append(plots, plot)
		}
	}
	return plots
}

// addConditions adds each condition's means.
func (p *page) addConditions(r *analysis.Replicates) {
	conditions := p.conditions(r)
	s := p.addSection("Conditions")
	s.list(meanTable(r, conditions.Unit))
	if r.Design.IsReplicated() && !r.Design.IsEndpoint() {
		s.show(p.titled("Mean curves", p.theme.Bands(conditions)))
	}
}

// mainContrasts leaves out the traits that say little beside the others. The CSV files have them all.
func mainContrasts(contrasts []analysis.Contrast) []analysis.Contrast {
	return slice.Keep(contrasts, func(c analysis.Contrast) bool {
		return c.Measure.Logarithmic || !c.Measure.Trait.Secondary
	})
}

func meanTable(r *analysis.Replicates, readingUnit string) pageTable {
	design := r.Design
	t := newTable("Means of each condition", slice.Indices(len(design.Conditions)),
		"Each mean has its 95% interval. Where only some of a condition's wells have a value, the cell says how many. "+
			"An empty cell means that none has. summary.csv has every trait and channel.")
	addConditionColumns(t, design.Columns, func(row int) assay.Condition { return design.Conditions[row] })
	t.chooses(design.Set.Samples, func(row int) [][]int { return [][]int{design.Conditions[row].Wells} })
	t.numbers("Wells", func(row int) string { return strconv.Itoa(len(design.Conditions[row].Wells)) })
	contrasts := mainContrasts(r.FirstChannel())
	t.numbers("Repeats", func(row int) string {
		repeats := 0
		for _, contrast := range contrasts {
			if summary := contrast.Summaries[row]; summary.Basis == assay.Repeats {
				repeats = max(repeats, summary.N)
			}
		}
		return text.If(repeats > 0, strconv.Itoa(repeats))
	})
	for _, contrast := range contrasts {
		t.numbers(contrast.Measure.HeadingIn(readingUnit), func(row int) string {
			summary := contrast.Summaries[row]
			mean := phrase.Quantity(summary.Mean)
			isOfSome := mean != "" && summary.Measured < len(summary.Wells)
			return mean + text.If(isOfSome, ", of "+text.Count(summary.Measured, "well"))
		})
		t.explain(contrast.Measure.Trait.Label, contrast.Measure.Trait.Meaning)
	}
	return t.pageTable
}
