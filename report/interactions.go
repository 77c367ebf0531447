package report

import (
	"cmp"
	"math"
	"strconv"

	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addInteractions(in *forecast.Interactions) {
	s := p.addSection("Interactions")
	p.lead(s, p.titled("The network of interactions", figure.Network(in)))
	s.show(p.titled("Every interaction", figure.InteractionMatrix(in)))
	s.list(linkTable(in))
	s.list(speciesTable(in))
}

func linkTable(in *forecast.Interactions) pageTable {
	t := newTable("The clear effects, strongest first", in.Links(),
		"An effect is what a unit of one species' density adds to the other's growth rate. It is clear if its 95% CI "+
			"leaves out zero. Where a pair says little, its effect is drawn toward what the two do with other species.")
	effectOf := func(l forecast.Link) forecast.Effect { return in.Effects[l.Recipient][l.Donor] }
	t.names("Effect of", func(l forecast.Link) string { return in.Species[l.Donor].Name })
	t.names("On", func(l forecast.Link) string { return in.Species[l.Recipient].Name })
	t.numbers("Per unit of density, 1/h (95% CI)", func(l forecast.Link) string {
		return phrase.Quantity(effectOf(l).Estimate)
	})
	t.numbers("At its mean density, 1/h", func(l forecast.Link) string { return phrase.Number(l.Strength) })
	t.numbers("Samples with both", func(l forecast.Link) string { return strconv.Itoa(effectOf(l).Together) })
	return t.pageTable
}

func speciesTable(in *forecast.Interactions) pageTable {
	ifDetermined := func(e learn.Estimate) string {
		return cmp.Or(text.If(!math.IsNaN(e.Value), phrase.Quantity(e)), "not determined")
	}
	t := newTable("Each species alone, as the model has it", in.Species,
		"The growth rate is that of a rare species with no neighbours, and the capacity is the density at which it "+
			"would stop. Only readings taken while a species still grows can show its rate.")
	t.names("Species", func(s forecast.Species) string { return s.Name })
	t.numbers("Samples", func(s forecast.Species) string { return strconv.Itoa(s.Samples) })
	t.numbers("Mean density", func(s forecast.Species) string { return phrase.Number(s.Density) })
	t.numbers("Growth rate, 1/h (95% CI)", func(s forecast.Species) string { return ifDetermined(s.GrowthRate) })
	t.numbers("Capacity (95% CI)", func(s forecast.Species) string { return ifDetermined(s.Capacity) })
	return t.pageTable
}
