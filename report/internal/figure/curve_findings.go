package figure

import (
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
)

// CurveFindings draws the mean curves with and without each of a channel's first findings. It takes the label of their
// axis, and a number that tells its file from those of other channels.
func CurveFindings(all []*genome.CurveFinding, axis string, number int) Figure {
	const (
		shown   = 6
		caption = "The mean curve of the strains that have each finding, and of those that lack it."
	)
	findings := slice.First(all, shown)
	plots := slice.Map(findings, func(f *genome.CurveFinding) *plot.Plot {
		p := newPlot(f.Label(), timeLabel, axis)
		nameSeries(p, "absent")
		addMeanCurve(p, f.Without, blue)
		nameSeries(p, "present")
		addMeanCurve(p, f.With, orange)
		return p
	})
	shareAxes(plots)
	marks := &legend{heading: "Mean ± two standard errors"}
	marks.add("strains that have it", lineMark(groupColour(orange, 1))).
		add("strains that lack it", lineMark(groupColour(blue, 1)))
	return inGrid(fmt.Sprint("findings_", number), caption, plots).withKeys(marks).
		withNote(onlySome(len(findings), len(all), "findings: the most important"))
}

func addMeanCurve(p *plot.Plot, m genome.MeanCurve, colour int) {
	const errors = 2
	if m.Strains > 1 {
		low := floats.AddScaledTo(make([]float64, m.Len()), m.Value, -errors, m.SE)
		high := floats.AddScaledTo(make([]float64, m.Len()), m.Value, errors, m.SE)
		addBand(p, m.Time, low, high, groupColour(colour, bandOpacity))
	}
	addSeries(p, m.Series, groupColour(colour, 1), 1.4)
}
