package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// addPhases shows the cultures that did more than grow once, if any lysed or grew twice. It leads the page if that is
// what the summary opens with.
func (p *page) addPhases(g *analysis.Growth) {
	// More panels would be too small to show a pause.
	const mostPanels = 9
	m := g.Channels[0]
	later := slice.Keep(slice.Indices(len(m.Traits)), func(i int) bool { return analysis.HasLaterPhases(m.Traits[i]) })
	if len(m.Flagged(growth.Lysis|growth.SecondPhase)) == 0 { // a slow decline alone is no news
		return
	}
	titles := p.Explorer.titlesOf(m.Samples())
	shown := oneOfEachCondition(m, later)
	lysed := slice.Keep(shown, func(i int) bool { return m.Traits[i].Flags&growth.Lysis != 0 })
	if 2*len(lysed) > len(shown) { // then lysis is what the experiment is about
		shown = lysed
	}
	shown = slice.Spaced(shown, mostPanels)
	drawn := p.titled("Phases", figure.Phases(culturesOf(m, nil), shown, slice.Pick(titles, shown), len(later)))

	s := p.addSection("Phases")
	if g.PhasesLead {
		p.Lead = slices.Insert(p.Lead, 0, drawn)
	} else {
		s.show(drawn)
	}
	s.list(phaseTable(m, later, titles))
}

// oneOfEachCondition returns the first of some cultures in each condition, and all those that are in none.
func oneOfEachCondition(m analysis.Measured, cultures []int) []int {
	conditionOf := m.Design.ConditionOf()
	groups := slice.Group(cultures, func(i int) int {
		if condition, found := conditionOf[m.Cultures[i].Sample.ID]; found {
			return condition
		}
		return -1 - i
	})
	return slice.Map(groups, func(group []int) int { return group[0] })
}

// phaseTable takes the title of each of the channel's cultures.
func phaseTable(m analysis.Measured, cultures []int, titles []string) pageTable {
	type row struct {
		culture int
		growth.Phase
		start float64
		end   float64
	}
	var rows []row
	for _, i := range cultures {
		for k, phase := range m.Traits[i].Phases {
			start, end := analysis.KnownTimes(m.Traits[i], k)
			rows = append(rows, row{culture: i, Phase: phase, start: start, end: end})
		}
	}
	t := newTable("The cultures that declined or grew twice", rows, "phases.csv has every culture.")
	t.names("Well", func(r row) string { return titles[r.culture] })
	alone := slice.Map(slice.Indices(len(titles)), oneSample)
	t.chooses(m.Samples(), func(r row) [][]int { return alone[r.culture] })
	t.names("Phase", func(r row) string { return r.Kind.String() })
	t.numbers("From (h)", func(r row) string { return phrase.Number(r.start) })
	t.numbers("Until (h)", func(r row) string { return phrase.Number(r.end) })
	t.numbers("Rate (1/h), with its 95% range", func(r row) string {
		return phrase.Quantity(learn.Estimate{Value: r.Rate, Low: r.RateRange.Low, High: r.RateRange.High})
	})
	t.numbers("Density at the end ("+m.Quantity.Unit+")", func(r row) string { return phrase.Number(r.EndDensity) })
	return t.pageTable
}

// describePhases words the phases of a culture that did more than grow once.
func describePhases(t growth.Traits) string {
	moves := slice.Keep(t.Phases, func(p growth.Phase) bool { return p.Kind.Rises() || p.Kind == growth.DeclinePhase })
	words := slice.Map(moves, func(p growth.Phase) string {
		return fmt.Sprintf("%s until %s h%s", p.Kind, phrase.Number(p.End),
			text.If(!math.IsNaN(p.Rate), " ("+phrase.Number(p.Rate)+" per hour)"))
	})
	return "Its phases include " + text.And(words, len(words)) + "."
}
