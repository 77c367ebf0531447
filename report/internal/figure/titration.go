package figure

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Titration draws the first series that have responses, each with its wells, its fitted curve and its MIC. There must
// be at least one. The response names the axis.
func (t *Theme) Titration(titration *assay.Titration, response string) Figure {
	series, note := t.seriesHaving(titration, titration.HasResponses)
	plots := slice.Map(series, func(s *assay.Series) *plot.Plot { return doseResponse(titration, s, response) })
	colour := groupColour(blue, 1)
	marks := new(legend).
		add("well that grew", dotMark(colour)).
		add("well that did not", glyphMark(draw.RingGlyph{}, colour, 3))
	if slices.ContainsFunc(titration.Series, func(s *assay.Series) bool { return s.Fit != nil }) {
		marks.add("fitted curve", lineMark(ink)).add("IC50", ringMark())
	}
	if slices.ContainsFunc(titration.Series, func(s *assay.Series) bool { return s.Induction != nil }) {
		marks.add("fitted curve that rises", lineMark(ink)).add("EC50", ringMark())
	}
	if slices.ContainsFunc(titration.Series, hasMIC) {
		marks.add("MIC", dashedMark(grey))
	}
	return inGrid("dose", "The response of each series to its doses.", plots).
		withKeys(marks).withNote(note)
}

func seriesConditions(t *assay.Titration) []assay.Condition {
	return slice.Map(t.Series, func(s *assay.Series) assay.Condition { return s.Condition })
}

// doseResponse draws the panel of one series, whose wells are in order of dose.
func doseResponse(t *assay.Titration, s *assay.Series, response string) *plot.Plot {
	// leastSpan keeps 0 at the bottom of the axis when every response is 0.
	const leastSpan = 1e-9
	agent := t.AgentOf(s)
	title := agent.Culture
	if s.Kind == assay.Drug {
		title = strings.TrimPrefix(title+labelJoiner+"MIC "+cmp.Or(s.MIC.String(), "unknown"), labelJoiner)
	}
	p := newPlot(title, doseLabel(agent), response)
	doses := slices.Compact(slice.Pick(t.Doses, s.Wells))
	doses = slice.Keep(doses, func(dose float64) bool { return dose > 0 })
	if len(doses) == 0 {
		return p
	}
	scale := newDoseScale(doses)
	addDoseWells(p, t, s, scale)
	nameSeries(p, s.Label+": fit")
	if s.Fit != nil {
		addDoseCurve(p, s.Fit.At, s.Fit.IC50, scale)
	}
	if s.Induction != nil {
		addDoseCurve(p, s.Induction.At, s.EC50.Value, scale)
	}
	scale.mark(&p.X)
	p.Y.Min = min(0, p.Y.Min)
	p.Y.Max = max(p.Y.Max, p.Y.Min+leastSpan)
	if hasMIC(s) {
		nameSeries(p, s.Label+": MIC")
		at := scale.position(s.MIC.Dose)
		dashed(addLine(p, []float64{at, at}, []float64{p.Y.Min, p.Y.Max}, grey, 1))
	}
	return p
}

// hasMIC reports whether a series' MIC is at a dose that was tested.
func hasMIC(s *assay.Series) bool { return s.MIC.Dose > 0 && s.MIC.Bound != assay.Above }

// addDoseWells draws a dot for each well that grew, and an open circle for each that did not.
func addDoseWells(p *plot.Plot, t *assay.Titration, s *assay.Series, scale doseScale) {
	for k, well := range s.Wells {
		if math.IsNaN(t.Responses[well]) || s.Grew == nil {
			continue
		}
		outcome := "grew"
		var glyph draw.GlyphDrawer = draw.CircleGlyph{}
		if !s.Grew[k] {
			outcome = "did not grow"
			glyph = draw.RingGlyph{}
		}
		point := plotter.XYs{{X: scale.position(t.Doses[well]), Y: t.Responses[well]}}
		nameSeries(p, s.Label+": "+outcome)
		dot := addDots(p, point, groupColour(blue, 0.8), 2.2)
		dot.Shape = glyph
	}
}

// addDoseCurve draws a fit across the doses that were tested, and rings it at one dose, unless that is NaN.
func addDoseCurve(p *plot.Plot, at func(dose float64) float64, ringed float64, scale doseScale) {
	const points = 80 // These are enough to look smooth.
	x := floats.Span(make([]float64, points), scale.lowest, scale.highest)
	addLine(p, x, slice.Map(x, func(logDose float64) float64 { return at(math.Exp(logDose)) }), ink, 1)
	if !math.IsNaN(ringed) {
		addRing(p, scale.position(ringed), at(ringed))
	}
}

// doseLabel names an axis of doses, with their drug and their unit if the layout states them.
func doseLabel(agent assay.Agent) string {
	label := "Dose"
	if agent.Name != "" {
		label += " of " + agent.Name
	}
	return label + text.If(agent.Unit != "", " ("+agent.Unit+")")
}

// formatDose returns a dose as an axis shows it.
func formatDose(dose float64) string {
	const digits = 3
	return table.Format(dose, digits)
}

// doseScale puts doses at their natural logarithms, and a dose of 0 a little to the left of the others.
type doseScale struct {
	// doses are positive and rising.
	doses []float64
	// zero, lowest and highest are the positions of 0, and of the first and last of the doses.
	zero    float64
	lowest  float64
	highest float64
}

// newDoseScale takes at least one dose. They must be positive and rising.
func newDoseScale(doses []float64) doseScale {
	const (
		// The gap after 0 is one part in gapParts of the doses' range, but no less than leastGap.
		gapParts = 5
		leastGap = 0.5
	)
	lowest, highest := math.Log(doses[0]), math.Log(doses[len(doses)-1])
	gap := max(leastGap, (highest-lowest)/gapParts)
	return doseScale{doses: doses, zero: lowest - gap, lowest: lowest, highest: highest}
}

func (s doseScale) position(dose float64) float64 {
	return max(s.zero, math.Log(dose))
}

// dose is the inverse of position.
func (s doseScale) dose(position float64) float64 {
	if position == s.zero {
		return 0
	}
	return math.Exp(position)
}

// mark sets an axis's range, and labels 0 and a few of the doses.
func (s doseScale) mark(axis *plot.Axis) {
	const (
		mostLabels = 5 // More would touch in a small panel.
		margin     = 0.2
	)
	var ticks plot.ConstantTicks
	labelled := []float64{0}
	step := (len(s.doses) + mostLabels - 1) / mostLabels
	for k := (len(s.doses) - 1) % step; k < len(s.doses); k += step { // even steps that end on the highest dose
		labelled = append(labelled, s.doses[k])
	}
	for _, dose := range labelled {
		ticks = append(ticks, plot.Tick{Value: s.position(dose), Label: formatDose(dose)})
	}
	axis.Tick.Marker = scaledTicks{ConstantTicks: ticks, number: s.dose}
	axis.Min, axis.Max = s.zero-margin, s.highest+margin
}
