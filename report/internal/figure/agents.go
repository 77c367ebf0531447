package figure

import (
	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// seriesHaving returns the series that pass a test, in the theme's order, as far as there are panels for them.
func (t *Theme) seriesHaving(titration *assay.Titration, has func(*assay.Series) bool) (shown []*assay.Series,
	note string) {
	all := slice.Keep(titration.Series, has)
	shown = slice.Keep(slice.Pick(titration.Series, t.inOrder(titration.Columns, seriesConditions(titration))), has)
	if len(shown) == 0 { // the Style hides all that could be drawn
		shown = all
	}
	shown = slice.First(shown, mostPanels)
	return shown, onlySome(len(shown), len(titration.Series), "series")
}

// Monod draws the growth rate against the nutrient, for the series that have such a curve. There must be at least one.
func (t *Theme) Monod(titration *assay.Titration) Figure {
	series, note := t.seriesHaving(titration, func(s *assay.Series) bool { return s.Monod != nil })
	plots := slice.Map(series, func(s *assay.Series) *plot.Plot {
		agent := titration.AgentOf(s)
		p := newPlot(agent.Culture, doseLabel(agent), "Growth rate (1/h)")
		tested := slice.Keep(slice.SortedDistinct(slice.Pick(titration.Doses, s.Wells)), func(dose float64) bool {
			return dose > 0
		})
		scale := newDoseScale(tested)
		nameSeries(p, s.Label+": wells")
		addDots(p, pairs(slice.Map(s.Monod.Doses, scale.position), s.Monod.Rates), groupColour(blue, 0.8), 2.2)
		nameSeries(p, s.Label+": fit")
		addDoseCurve(p, s.Monod.At, s.Monod.Ks.Value, scale)
		scale.mark(&p.X)
		p.Y.Min = 0
		return p
	})
	marks := new(legend).
		add("one well, at the dose that was left when its rate was measured", dotMark(groupColour(blue, 1))).
		add("fitted curve", lineMark(ink)).
		add("Ks", ringMark())
	return inGrid("monod", "The growth rate at each dose of the nutrient.", plots).withKeys(marks).withNote(note)
}

// Virulence draws a phage's effect at each multiplicity of infection, for the series that have one. There must be at
// least one.
func (t *Theme) Virulence(titration *assay.Titration) Figure {
	series, note := t.seriesHaving(titration, func(s *assay.Series) bool { return s.Virulence != nil })
	plots := slice.Map(series, func(s *assay.Series) *plot.Plot {
		p := newPlot(titration.AgentOf(s).Culture, "Multiplicity of infection (MOI)",
			"Local virulence (share of the area lost)")
		local := s.Virulence.Local
		mois := slice.Map(local, func(l assay.LocalVirulence) float64 { return l.MOI })
		scale := newDoseScale(mois)
		nameSeries(p, s.Label)
		addEstimates(p, slice.Map(mois, scale.position),
			slice.Map(local, func(l assay.LocalVirulence) learn.Estimate { return l.Lost }), groupColour(blue, 1))
		scale.mark(&p.X)
		p.Y.Min, p.Y.Max = min(0, p.Y.Min), max(1, p.Y.Max)
		return p
	})
	const caption = "The share of the untreated culture's area under the curve that the phage takes away."
	return inGrid("virulence", caption, plots).withKeys(intervalLegend("mean")).withNote(note)
}
