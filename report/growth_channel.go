package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// measuredChannel is a channel whose cultures go by the explorer's samples.
type measuredChannel struct {
	analysis.Measured
	// cultureOf has the index of each sample's culture, or -1 if the channel lacks it.
	cultureOf []int
}

// traitsOf returns a sample's traits, which are all unknown if the channel lacks it.
func (m measuredChannel) traitsOf(sample int) growth.Traits {
	if m.cultureOf[sample] < 0 {
		return growth.Unmeasured()
	}
	return m.Traits[m.cultureOf[sample]]
}

// addChannel adds a channel's curves, traits and flags to the explorer.
func (p *page) addChannel(g *analysis.Growth, measured analysis.Measured) {
	e := p.Explorer
	m := measuredChannel{Measured: measured, cultureOf: indicesAmong(measured.Samples(), e.samples)}
	traits := slice.Map(slice.Indices(len(e.IDs)), m.traitsOf)

	var curves figure.SampleCurves
	traitTable := growth.EndpointTraitTable()
	if !g.IsEndpoint() {
		curves = e.curves([]string{m.Axis()}, m.traces()...)
		traitTable = growth.TraitTable(g.YieldAt)
	}
	v := e.addView(m.Quantity.Name, curves, len(g.Channels))
	for i := range v.Panels {
		v.Panels[i].LogBottom = figure.LogBottom(m.Channel)
	}
	for _, trait := range traitTable {
		e.addNumbers(traitField(trait, m.Quantity.Unit, traits))
	}

	var ofReport []string
	for _, channel := range g.Channels {
		ofReport = append(ofReport, slice.Map(channel.Traits, flagsOf)...)
	}
	e.addFlags(slice.Map(traits, flagsOf), ofReport)
	ofPlate := m.PlateFlags()
	var allFlags growth.Flags
	for i, t := range traits {
		allFlags |= t.Flags
		v.Notes = append(v.Notes, m.notesOn(i))
		// A fault that most of a plate shares singles out no well.
		if t.Flags&growth.Faults&^ofPlate[e.samples[i].Plate] != 0 {
			v.Marked = append(v.Marked, i)
		}
	}
	for _, flag := range allFlags.Each() {
		e.explain(flag.String(), p.word(flag.Meaning()))
	}
}

func flagsOf(t growth.Traits) string {
	return strings.Join(slice.Map(t.Flags.Each(), growth.Flags.String), flagSeparator)
}

func traitField(trait growth.Trait, readingUnit string, traits []growth.Traits) field {
	f := field{
		Name:    trait.HeadingIn(readingUnit),
		Key:     trait.Name,
		Meaning: trait.Meaning,
		Numbers: slice.Map(traits, trait.Of),
		Ranges:  map[int]string{},
	}
	for i, value := range f.Numbers {
		if !math.IsNaN(value) {
			continue
		}
		if words := describeRange(trait.Range(traits[i])); words != "" {
			f.Ranges[i] = words
		}
	}
	return f
}

func describeRange(r growth.Range) string {
	return phrase.Interval(learn.Estimate{Low: r.Low, High: r.High})
}

// notesOn words the ranges of a sample's rate and lag, and its artefacts.
func (m measuredChannel) notesOn(sample int) []string {
	t := m.traitsOf(sample)
	var notes []string
	if words := describeRange(t.RateRange); words != "" {
		notes = append(notes, "The 95% range of the growth rate is "+words+" per hour.")
	}
	if words := describeRange(t.LagRange); words != "" {
		notes = append(notes, "The 95% range of the lag is "+words+" h.")
	}
	if analysis.HasLaterPhases(t) {
		notes = append(notes, describePhases(t))
	}
	if culture := m.cultureOf[sample]; culture >= 0 {
		for _, a := range m.Cultures[culture].Artefacts {
			notes = append(notes, fmt.Sprintf("An artefact (%s) came or went from %.3g to %.3g h.",
				a.Kind, a.Span.From, a.Span.Until))
		}
	}
	return notes
}
