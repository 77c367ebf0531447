package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Doses draws the genes' effects along each series of doses. It returns no figure unless a series has two doses.
func Doses(e *genome.Explanation) []Figure {
	const (
		columns   = 2
		rowHeight = 160
		caption   = "Each gene's effect by dose: the difference in median SHAP value between strains with it " +
			"and without, as a share of the trait's range."
	)
	dosed := slice.Keep(e.Effects, func(f genome.Effect) bool { return !math.IsNaN(f.Dose) })
	slices.SortStableFunc(dosed, func(a, b genome.Effect) int { return cmp.Compare(a.Dose, b.Dose) })
	_, names := slice.Codes(slice.Map(e.Effects, func(f genome.Effect) string { return f.Series }))

	var painters []painter
	for _, name := range names {
		effects := slice.Keep(dosed, func(f genome.Effect) bool { return f.Series == name })
		_, doses := slice.Codes(slice.Map(effects, func(f genome.Effect) float64 { return f.Dose }))
		if len(doses) > 1 && len(painters) < mostPanels {
			painters = append(painters, effectsByDose(name, doses, effects))
		}
	}
	if len(painters) == 0 {
		return nil
	}
	height := stackHeight(len(painters), columns, rowHeight)
	return []Figure{render("doses", caption, height, inRows(painters, columns))}
}

// effectsByDose draws a line for each of the strongest genes of one series, with a legend. The doses are evenly
// spaced, and both they and the effects must be in order of dose.
func effectsByDose(series string, doses []float64, effects []genome.Effect) painter {
	const (
		mostGenes    = 4 // More lines would tangle in a small panel.
		longestLabel = 22
		margin       = 0.2
	)
	p := newPlot(clip(series, longestName), "Dose", "Effect (% of range)")
	p.X.Tick.Marker = namedTicks(slice.Map(doses, func(dose float64) string { return fmt.Sprint(dose) }))
	addGuide(p, plotter.XY{X: -margin}, plotter.XY{X: float64(len(doses)) - (1 - margin)}, 0.8)
	legend := plot.NewLegend()
	for i, ofGene := range slice.First(byStrongestGene(effects), mostGenes) {
		var positions, percentages []float64
		for _, f := range ofGene {
			positions = append(positions, float64(slices.Index(doses, f.Dose)))
			percentages = append(percentages, 100*f.Share)
		}
		label, colour := ofGene[0].Gene.Label(), groupColour(i, 1)
		nameSeries(p, label)
		line := addLine(p, positions, percentages, colour, 1.4)
		legend.Add(clip(label, longestLabel), addDots(p, line.XYs, colour, 2.5))
	}
	return withLegend(p.Draw, legend)
}

// byStrongestGene groups effects by their gene, starting with the gene whose effect is the largest either way.
func byStrongestGene(effects []genome.Effect) [][]genome.Effect {
	geneOf, genes := slice.Codes(slice.Map(effects, func(f genome.Effect) *genome.Group { return f.Gene }))
	groups := make([][]genome.Effect, len(genes))
	for i, f := range effects {
		groups[geneOf[i]] = append(groups[geneOf[i]], f)
	}
	slices.SortStableFunc(groups, func(a, b []genome.Effect) int {
		return cmp.Compare(largestShare(b), largestShare(a))
	})
	return groups
}

func largestShare(effects []genome.Effect) float64 {
	largest := 0.0
	for _, f := range effects {
		largest = max(largest, math.Abs(f.Share))
	}
	return largest
}
