package figure

import (
	"fmt"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Pangenome draws the frequencies of a simulation's genes, and its trait.
func Pangenome(s *pangenome.Simulation) Figure {
	const (
		bins   = 25
		height = 220
	)
	genes := newPlot("", "Share of the strains that have the gene", "Number of genes")
	addHistogram(genes, s.Genotypes.Frequencies(), bins)
	trait := newPlot("", s.Trait.Name+" (standard deviations)", "Number of strains")
	addHistogram(trait, s.Trait.Values, bins)
	return newFigure("pangenome", "The genes' frequencies, and the trait.", 2, height, genes, trait)
}

// Power draws detection against the advantage, in a panel for each kind of population.
func Power(series []pangenome.Series) Figure {
	var plots []*plot.Plot
	for _, detections := range slice.First(series, mostPanels) {
		if len(detections) > 0 {
			plots = append(plots, powerPanel(detections))
		}
	}
	marks := intervalLegend("the gene is in the first finding").
		add("it leads that finding", lineMark(groupColour(amber, 1))).add("a gene drawn at random is in it", dashedMark(grey))
	return inGrid("power", "How often the causal gene is found, by the size of its effect.", plots).
		withKeys(marks).withNote(onlySome(len(plots), len(series), "kinds of study"))
}

// powerPanel spaces the advantages of a series evenly. There must be at least one.
func powerPanel(detections pangenome.Series) *plot.Plot {
	var (
		advantages       []string
		x, exact, chance []float64
		found            []learn.Estimate
	)
	for i, d := range detections {
		advantages = append(advantages, fmt.Sprint(d.Advantage))
		x = append(x, float64(i))
		exact = append(exact, d.Exact)
		chance = append(chance, d.Chance)
		found = append(found, d.Found)
	}
	title := fmt.Sprintf("%d strains, %.0f genes", detections[0].Strains, detections[0].Genes)
	p := newPlot(title, "Effect of the gene (standard deviations)", "Share of the trials")
	nameSeries(p, "found exactly")
	addLine(p, x, exact, groupColour(amber, 1), 1.2)
	nameSeries(p, "chance")
	dashed(addLine(p, x, chance, grey, 1.2))
	nameSeries(p, "found")
	addEstimates(p, x, found, groupColour(blue, 1))

	p.X.Tick.Marker = namedTicks(advantages)
	p.Y.Min, p.Y.Max = 0, 1
	return p
}
