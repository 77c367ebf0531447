package figure

import (
	"fmt"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Pangenome draws the frequencies of a simulation's genes, and its trait.
func Pangenome(s *pangenome.Simulation) Figure {
	genes, trait := newPlot("", "Share of the strains", "Genes"), newPlot("", s.Trait.Name, "Strains")
	addHistogram(genes, s.Genotypes.Frequencies(), 25)
	addHistogram(trait, s.Trait.Values, 25)
	return render("pangenome", "The genes' frequencies, and the trait.", 220, panels([]*plot.Plot{genes, trait}, 2))
}

// Power draws detection against the advantage, in a panel for each kind of population.
func Power(series []pangenome.Series) Figure {
	const columns = 3
	plots := slice.Map(series[:min(len(series), mostPanels)], func(all pangenome.Series) *plot.Plot {
		p := newPlot(fmt.Sprintf("%d strains, %.0f genes", all[0].Strains, all[0].Genes), "Advantage (sd)", "Found")
		at := slice.Map(slice.Indices(len(all)), func(i int) float64 { return float64(i) })
		nameNext(p, "found exactly")
		addSegments(p, at, slice.Map(all, func(d pangenome.Detection) float64 { return d.Exact }), groupColour(1, 1), 1.2)
		nameNext(p, "chance")
		addSegments(p, at, slice.Map(all, func(d pangenome.Detection) float64 { return d.Chance }), grey, 1.2).Dashes = []vg.Length{3, 2}
		nameNext(p, "found")
		addEstimates(p, at, slice.Map(all, func(d pangenome.Detection) learn.Estimate { return d.Found }), groupColour(0, 1))
		p.X.Tick.Marker = plot.ConstantTicks(slice.Map(at, func(x float64) plot.Tick { return plot.Tick{Value: x, Label: fmt.Sprint(all[int(x)].Advantage)} }))
		p.X.Tick.Label.Font, p.Y.Min, p.Y.Max = sans(8), 0, 1
		return p
	})
	caption := "How often the first finding holds the causal gene (blue, with 95% intervals), is led by it (orange), and would hold a gene drawn at random (dashed)."
	return render("power", caption, vg.Length(185*((len(plots)+columns-1)/columns)), panels(plots, columns))
}

// GenomeCurves draws a few strains' predicted curves and, unless they are nil, the observed ones.
func GenomeCurves(subject string, strains []string, predicted, observed *genome.Curves) Figure {
	few := slice.Spaced(stats.Known(slice.Map(slice.Indices(len(strains)), func(i int) float64 { return predicted.Series(i, 0).Value[0] })), 5)
	if subject += ", in blue"; observed != nil {
		subject += ", over the readings in black"
	}
	return grid("curves", subject+".", scaleLabels(predicted.Channels(), predicted.Transform()), slice.Pick(strains, few), func(p *plot.Plot, c, column int) {
		if observed != nil {
			nameNext(p, "readings")
			addLine(p, observed.Series(few[column], c), ink, 0.8)
		}
		nameNext(p, "predicted")
		addLine(p, predicted.Series(few[column], c), groupColour(0, 1), 1.3)
	})
}
