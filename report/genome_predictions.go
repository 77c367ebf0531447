package report

import (
	"fmt"
	"strings"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addNewStrains(predictions *genome.Predictions) {
	if predictions.Curves == nil {
		p.lead(&p.Extra, p.titled("The predictions", figure.PredictedTraits(predictions.Traits)))
		p.addSection("Predictions").list(newStrainTable(predictions))
		return
	}
	e := p.addExplorer("Each strain's curves", "strain", namedSamples(predictions.Strains), nil)
	axes := p.axes(predictions.Curves.Channels(), predictions.Curves.Transform())
	curves := e.curves(axes, strainTrace("predicted", figure.Model, predictions.Curves))
	e.addView("", curves, 1)
	e.addNumbers(field{Name: "Novelty", Numbers: predictions.Novelty})
	flags := slice.Map(slice.Indices(len(e.IDs)), func(strain int) string { return predictions.Flags(0, strain).String() })
	e.addFlags(flags, flags)
	p.leadWithStrains(curves, predictions.Curves, "The predicted curves of some of the strains.")
}

func newStrainTable(predictions *genome.Predictions) pageTable {
	const mostCells = 100_000 // A larger table makes the page slow.
	traits := slice.First(predictions.Traits, max(1, min(mostColumns, mostCells/len(predictions.Strains))))
	note := "An empty prediction means that the files lack too much of what the model relies on. " +
		"A call is also empty if a gene that the model saw seldom or never could overturn it."
	if len(traits) < len(predictions.Traits) {
		note += fmt.Sprintf(" These are the first %d traits, and predictions.csv has them all.", len(traits))
	}

	t := newTable("Each strain's predictions", slice.Indices(len(predictions.Strains)), note)
	t.names("Strain", func(i int) string { return predictions.Strains[i] })
	t.numbers("Novelty", func(i int) string { return phrase.Number(predictions.Novelty[i]) })
	t.names("Genes that the model never saw", func(i int) string { return strings.Join(predictions.UnseenGenes(i), ", ") })
	for k, trait := range traits {
		heading := trait.Name
		if trait.Classes != nil {
			heading += ": probability of " + trait.Classes[1]
		}
		t.numbers(heading, func(i int) string { return trait.Word(trait.Values[i]) })
		t.names(trait.Name+": call", func(i int) string { return predictions.Call(k, i).String() })
	}
	return t.pageTable
}
