package report

import (
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// addGrowth adds the plate, the curves and the traits.
func (p *page) addGrowth(g *analysis.Growth) {
	first := g.Channels[0]
	title := "Wells and curves"
	if g.IsEndpoint() {
		title = "Wells"
	}
	e, _ := p.addExplorerOfSome(title, "well", allSamples(g), g.Columns)
	e.describeCultures(first)
	for _, measured := range g.Channels {
		p.addChannel(g, measured)
	}
	e.addShortcut("Named in a warning", p.warnedOf(e.IDs))
	e.addShortcut("With a quality flag", e.Views[0].Marked)
	colouring := p.colouringOfWells(first)
	if colouring != nil && !g.IsEndpoint() {
		e.ColourBy = colouring.Column
	} else {
		e.ColourBy = fullestField(e.Views[0].Fields)
	}

	addIfPresent(p.result.Reporters, p.addReporterCurves)
	p.addPhases(g)

	var curves []*pageFigure
	for i, measured := range g.Channels {
		if !measured.IsEndpoint {
			drawn := figure.Curves(numbered("curves", i), culturesOf(measured, colouring))
			curves = append(curves, p.titled("All curves"+text.If(len(g.Channels) > 1, ": "+measured.Quantity.Name), drawn))
		}
	}
	p.lead(&p.Extra, curves...)
	if e.Plates != nil {
		p.addPlateFigures(first, colouring)
	}
}

// colouringOfWells goes by any doses, and otherwise by the conditions. It may be nil.
func (p *page) colouringOfWells(m analysis.Measured) *figure.Colouring {
	if doses := p.result.Doses; doses != nil {
		return p.theme.ColouringOf(doses.Column, allSamples(p.result.Growth))
	}
	return p.theme.ConditionColouring(m.Design)
}

// warnedOf returns the indices of those of some ids that any warning is about.
func (p *page) warnedOf(ids []string) []int {
	warnings := p.notes.OfKind(curve.Warning)
	isNamed := slice.SetOf(slices.Concat(slice.Map(warnings, func(note curve.Note) []string { return note.Samples })...))
	return slice.Keep(slice.Indices(len(ids)), func(i int) bool { return isNamed[ids[i]] })
}

// allSamples returns the samples that any channel has.
func allSamples(g *analysis.Growth) []curve.Sample {
	var samples []curve.Sample
	isListed := map[string]bool{}
	for _, measured := range g.Channels {
		for _, culture := range measured.Cultures {
			if !isListed[culture.Sample.ID] {
				isListed[culture.Sample.ID] = true
				samples = append(samples, culture.Sample)
			}
		}
	}
	return samples
}

// describeCultures takes the replicates from a channel's design, and chooses every culture.
func (e *explorer) describeCultures(m analysis.Measured) {
	places := indicesAmong(e.samples, m.Design.Set.Samples)
	for k, condition := range m.Design.Conditions {
		for _, i := range slice.Pick(places, condition.Wells) {
			if i >= 0 {
				e.Titles[i], e.Conditions[i] = condition.Label, len(e.IDs)+k
			}
		}
	}
	isEmpty := slice.SetOf(m.Flagged(growth.Empty))
	for i, id := range e.IDs {
		if isEmpty[id] {
			e.Titles[i], e.Conditions[i] = "empty", -1
		}
		if e.Conditions[i] >= 0 {
			e.Chosen = append(e.Chosen, i)
		}
	}
}

// fullestField names the first field of numbers that nearly as many samples have as any.
func fullestField(fields []field) string {
	const nearly = 0.75
	most := 0
	for _, f := range fields {
		most = max(most, len(stats.Known(f.Numbers)))
	}
	for _, f := range fields {
		if float64(len(stats.Known(f.Numbers))) >= nearly*float64(most) {
			return f.Name
		}
	}
	return ""
}

func culturesOf(m analysis.Measured, colouring *figure.Colouring) figure.Cultures {
	return figure.Cultures{
		Channel:   m.Channel,
		Traits:    m.Traits,
		Axis:      m.Axis(),
		Unit:      m.Quantity.Unit,
		Colouring: colouring,
	}
}

// addPlateFigures draws each plate whose wells are known.
func (p *page) addPlateFigures(measured analysis.Measured, colouring *figure.Colouring) {
	// A screen of hundreds of plates would otherwise spend most of its time on figures that nobody opens.
	const mostPlates = 24
	hasWell := func(i int) bool { return measured.Cultures[i].Sample.Well.Row > 0 }
	draw := figure.Plate
	if measured.IsEndpoint {
		draw = figure.EndpointPlate
	}
	plates := measured.Plates()
	var figures []*pageFigure
	for k, members := range slice.First(plates, mostPlates) {
		if members = slice.Keep(members, hasWell); len(members) > 0 {
			title := "The plate" + text.If(len(plates) > 1, ": "+measured.Cultures[members[0]].Sample.Plate)
			figures = append(figures, p.titled(title, draw(numbered("plate", k), culturesOf(measured, colouring), members)))
		}
	}
	p.lead(&p.Extra, figures...)
	if len(figures) > 0 && len(plates) > mostPlates {
		p.Extra.remark(fmt.Sprintf("The first %d of the %d plates have a figure. "+
			"The plate above shows and saves any of them.", mostPlates, len(plates)))
	}
}
