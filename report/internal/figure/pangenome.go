package figure

import (
	"fmt"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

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
	genes := newPlot("", "Share of the strains", "Genes")
	addHistogram(genes, s.Genotypes.Frequencies(), bins)
	trait := newPlot("", s.Trait.Name, "Strains")
	addHistogram(trait, s.Trait.Values, bins)
	return render("pangenome", "The genes' frequencies, and the trait.", height, panels([]*plot.Plot{genes, trait}, 2))
}

// Power draws detection against the advantage, in a panel for each kind of population.
func Power(series []pangenome.Series) Figure {
	const (
		columns   = 3
		rowHeight = 185
		caption   = "How often the first finding holds the causal gene (blue, with 95% intervals), " +
			"is led by it (orange), and would hold a gene drawn at random (dashed)."
	)
	var plots []*plot.Plot
	for _, detections := range slice.First(series, mostPanels) {
		if len(detections) > 0 {
			plots = append(plots, powerPanel(detections))
		}
	}
	return render("power", caption, stackHeight(len(plots), columns, rowHeight), panels(plots, columns))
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
	p := newPlot(title, "Advantage (sd)", "Found")
	nameSeries(p, "found exactly")
	addLine(p, x, exact, groupColour(amber, 1), 1.2)
	nameSeries(p, "chance")
	dashed := addLine(p, x, chance, grey, 1.2)
	dashed.Dashes = []vg.Length{3, 2}
	nameSeries(p, "found")
	addEstimates(p, x, found, groupColour(blue, 1))

	p.X.Tick.Marker = namedTicks(advantages)
	p.X.Tick.Label.Font = sans(8)
	p.Y.Min, p.Y.Max = 0, 1
	return p
}
