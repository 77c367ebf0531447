package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
	"github.com/auxo-bio/auxo/sim"
)

func (p *page) addSimulation(s *analysis.Simulation) {
	// A simulation can have a million runs, which differ only by chance. curves.csv has them all.
	const mostRuns = 2000
	set := s.Runs
	axes := slice.Map(set.Channels, func(channel string) string { return axisOfModel(s.Model.Quantity(), channel) })
	channelsAreSpecies := !s.Model.Conditions
	for _, drawn := range figure.Simulation(set, axes, channelsAreSpecies) {
		p.lead(&p.Extra, p.titled(strings.TrimSuffix(drawn.Caption, "."), drawn))
	}

	runs := slice.First(set.Samples, mostRuns)
	e := p.addExplorer("Each run", "run", runs, nil)
	e.addView("", e.curves(axes, readingsOf(runs, set.Channels)), 1)
	if len(runs) < len(set.Samples) {
		e.Remark += fmt.Sprintf(" These are the first %d runs.", mostRuns)
	}
	for _, parameter := range slice.First(s.Model.Parameters, mostColumns) {
		values := slice.Map(runs, func(run curve.Sample) float64 {
			value, _ := strconv.ParseFloat(run.Meta[parameter.Name], 64) // the simulation wrote it
			return value
		})
		if slices.Min(values) < slices.Max(values) {
			e.addNumbers(field{Name: figure.ParameterHeading(parameter), Meaning: describeParameter(parameter), Numbers: values})
		}
	}
	e.Chosen = examples(slice.Indices(len(runs)))
}

// axisOfModel names a channel of a mechanistic model, given what that says it measures.
func axisOfModel(quantity, channel string) string {
	if quantity == channel {
		return channel
	}
	return quantity + ", " + channel
}

// mostColumns is how many parameters or traits get a column. The CSV files have any more.
const mostColumns = 100

func describeParameter(parameter sim.Parameter) string {
	return "The model's " + parameter.Name + text.If(parameter.Meaning != "", ": "+parameter.Meaning) + "."
}

func (p *page) addPangenome(s *pangenome.Simulation) {
	p.lead(&p.Extra, p.titled("The simulated genes and trait", figure.Pangenome(s)))
}

func (p *page) addPower(power *pangenome.PowerAnalysis) {
	p.lead(&p.Extra, p.titled("How often the gene is found", figure.Power(power.Series)))
	t := newTable("Power in each kind of study", slices.Concat(power.Series...),
		"The shares are of the trials. An effect is in standard deviations of the trait.")
	t.numbers("Strains", func(d pangenome.Detection) string { return strconv.Itoa(d.Strains) })
	t.numbers("Genes that vary", func(d pangenome.Detection) string { return fmt.Sprintf("%.0f", d.Genes) })
	t.numbers("Effect", func(d pangenome.Detection) string { return phrase.Number(d.Advantage) })
	t.numbers("In the first finding (95% CI)", func(d pangenome.Detection) string { return phrase.Score(d.Found) })
	t.numbers("Leads that finding", func(d pangenome.Detection) string { return phrase.Share(d.Exact) })
	t.numbers("By chance", func(d pangenome.Detection) string { return phrase.Share(d.Chance) })
	p.addSection("Power").list(t.pageTable)
}
