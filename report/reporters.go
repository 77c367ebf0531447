package report

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report/internal/figure"
	"github.com/auxo-bio/auxo/reporter"
)

// addExpression adds how each reporter differs between the conditions.
func (p *page) addExpression(r *analysis.Reporters) {
	for k, track := range r.Tracks {
		replicates := track.Replicates
		if replicates == nil {
			continue
		}
		s := p.addSection(track.Name + " by condition")
		conditions := p.conditions(replicates)
		leading := replicates.Leading().Measure.Name()
		var plots []*pageFigure
		for _, contrast := range replicates.Contrasts {
			drawn := p.theme.Dots(numbered(contrast.Measure.Name(), k), conditions, contrastOf(contrast))
			place := len(plots)
			if contrast.Measure.Name() == leading {
				place = 0
			}
			plots = slices.Insert(plots, place, p.titled(contrast.Measure.Trait.Label, drawn))
		}
		p.lead(s, plots...)
		if replicates.Compared {
			s.list(comparisonTable(replicates, conditions.Unit))
		}
		s.list(meanTable(replicates, conditions.Unit))
	}
}

// addReporterCurves adds each reporter to the explorer, which must have the wells of the first channel.
func (p *page) addReporterCurves(r *analysis.Reporters) {
	e := p.Explorer
	cells := p.result.Growth.Channels[0]
	colouring := p.colouringOfWells(cells)
	var views []*view
	var figures []*pageFigure
	for k, track := range r.Tracks {
		curves := figure.SampleCurves{}
		if !cells.IsEndpoint {
			curves = trackCurves(e, track, cells.Quantity.Unit)
			figures = append(figures, p.titled(track.Name+" over time", figure.CurvesOfSamples(numbered("reporter", k),
				"Each well's reporter over time, where its density stands clear of the noise.", curves, colouring, e.samples)))
		}
		views = append(views, e.addView(track.Name, curves, len(r.Tracks)+1))
		for _, trait := range track.Traits {
			e.addNumbers(field{
				Name:    trait.HeadingIn(cells.Quantity.Unit),
				Key:     trait.Name,
				Meaning: trait.Meaning,
				Numbers: slice.Map(track.Wells, func(w reporter.Well) float64 { return trait.In(w).Best }),
			})
		}
	}
	e.Views = append(views, e.Views[:len(e.Views)-len(views)]...) // the page opens on the first
	if colouring == nil || cells.IsEndpoint {
		e.ColourBy = fullestField(e.Views[0].Fields)
	}
	if len(figures) > 0 {
		p.lead(p.addSection("Expression over time"), figures...)
	}
}

// trackCurves returns the level and, but for a ratio, the activity.
func trackCurves(e *explorer, track analysis.Track, densityUnit string) figure.SampleCurves {
	axes := []string{track.Name + " per " + densityUnit, track.Name + " made per " + densityUnit + " and hour"}
	if track.IsRatio {
		axes = []string{track.Name + " (" + reporter.RatioUnit + ")"}
	}
	return e.curves(axes, figure.Trace{Name: "readings", Role: figure.Readings, Of: func(sample, axis int) figure.Line {
		var line curve.Series
		for _, point := range track.Wells[sample].Points {
			if value := []growth.Range{point.PerDensity, point.Activity}[axis].Best; !math.IsNaN(value) {
				line.Time = append(line.Time, point.Hours)
				line.Value = append(line.Value, value)
			}
		}
		return figure.Line{Series: line}
	}})
}
