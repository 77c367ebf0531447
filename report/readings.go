package report

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// addReadings adds curves that have not been analysed, with a view for each channel.
func (p *page) addReadings(readings *analysis.Readings) {
	set := readings.Set
	noun := "curve"
	if areOnPlate(set.Samples) {
		noun = "well"
	}
	e := p.addExplorer("Readings", noun, set.Samples, set.Columns)
	for _, channel := range set.Channels {
		name := growth.QuantityOf(channel, set.Samples).Name
		var curves figure.SampleCurves
		if hasCurves(set, channel) {
			curves = e.curves([]string{name}, readingsOf(set.Samples, []string{channel}))
		}
		e.addView(name, curves, len(set.Channels))
		last := slice.Map(set.Samples, func(s curve.Sample) float64 { return lastReading(s.Series[channel]) })
		e.addNumbers(field{Name: "Last reading", Meaning: "The last reading, with nothing subtracted.", Numbers: last})
	}
	e.ColourBy = "Last reading"
	e.Chosen = slice.Indices(len(set.Samples))
}

func hasCurves(set *curve.Set, channel string) bool {
	return slices.ContainsFunc(set.Samples, func(s curve.Sample) bool { return s.Series[channel].Len() > 1 })
}

func lastReading(s curve.Series) float64 {
	if s.Len() == 0 {
		return math.NaN()
	}
	return s.Value[s.Len()-1]
}
