package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Doses draws the genes' effects along each series of doses. It returns no figure unless a series has two doses.
func Doses(e *genome.Explanation) []Figure {
	const (
		mostGenes = 4 // More lines would tangle in a small panel.
		caption   = "Each gene's effect by dose: the difference in median SHAP value between strains with it " +
			"and without, as a share of the trait's range."
	)
	dosed := slice.Keep(e.Effects, func(f genome.Effect) bool { return !math.IsNaN(f.Dose) })
	slices.SortStableFunc(dosed, func(a, b genome.Effect) int { return cmp.Compare(a.Dose, b.Dose) })
	_, names := slice.Codes(slice.Map(e.Effects, func(f genome.Effect) string { return f.Series }))

	var shown [][][]genome.Effect // by series, by gene, and by dose
	var genes []string
	for _, name := range names {
		effects := slice.Keep(dosed, func(f genome.Effect) bool { return f.Series == name })
		if len(dosesOf(effects)) > 1 {
			shown = append(shown, slice.First(byStrongestGene(effects), mostGenes))
		}
	}
	if len(shown) == 0 {
		return nil
	}
	for _, ofGene := range slices.Concat(slice.First(shown, mostPanels)...) {
		genes = append(genes, ofGene[0].Gene.Label())
	}
	colouring := Groups("Gene", curve.Levels(genes))
	plots := slice.Map(slice.First(shown, mostPanels), func(byGene [][]genome.Effect) *plot.Plot {
		return effectsByDose(byGene, colouring)
	})
	strongest := fmt.Sprintf("A panel shows up to %d genes: those with the strongest effects.", mostGenes)
	doses := inGrid("doses", caption, plots).withKeys(colouring.legend(lineMark))
	return []Figure{doses.withNote(strongest, onlySome(len(plots), len(shown), "series"))}
}

func dosesOf(effects []genome.Effect) []float64 {
	return slice.SortedDistinct(slice.Map(effects, func(f genome.Effect) float64 { return f.Dose }))
}

// effectsByDose draws a line for each gene of one series, whose effects are in order of dose. The doses are evenly
// spaced.
func effectsByDose(byGene [][]genome.Effect, colouring *Colouring) *plot.Plot {
	const margin = 0.2
	doses := dosesOf(slices.Concat(byGene...))
	p := newPlot(byGene[0][0].Series, "Dose in the trait's name", "Effect (% of the trait's range)")
	p.X.Tick.Marker = namedTicks(slice.Map(doses, func(dose float64) string { return fmt.Sprint(dose) }))
	addGuide(p, plotter.XY{X: -margin}, plotter.XY{X: float64(len(doses)) - (1 - margin)}, 0.8)
	for _, ofGene := range byGene {
		var positions, percentages []float64
		for _, f := range ofGene {
			positions = append(positions, float64(slices.Index(doses, f.Dose)))
			percentages = append(percentages, 100*f.Share)
		}
		label := ofGene[0].Gene.Label()
		nameSeries(p, label)
		line := addLine(p, positions, percentages, colouring.of(label, 1), 1.4)
		addDots(p, line.XYs, colouring.of(label, 1), 2.5)
	}
	return p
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
