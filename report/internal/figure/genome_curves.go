package figure

import (
	"math"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
)

// GenomeCurves draws a few strains' predicted curves and, unless they are nil, the observed ones. The caption opens
// with the subject.
func GenomeCurves(subject string, strains []string, predicted, observed *genome.Curves) Figure {
	const mostStrains = 5 // Each takes a column.
	var withCurves []int
	for strain := range strains {
		if !math.IsNaN(predicted.Series(strain, 0).Value[0]) {
			withCurves = append(withCurves, strain)
		}
	}
	shown := slice.Spaced(withCurves, mostStrains)

	grid := timeGrid{
		rowLabels:    scaleLabels(predicted.Channels(), predicted.Transform()),
		columnTitles: slice.Pick(strains, shown),
	}
	grid.fill = func(p *plot.Plot, channel, column int) {
		if observed != nil {
			nameSeries(p, "readings")
			addSeries(p, observed.Series(shown[column], channel), ink, 0.8)
		}
		nameSeries(p, "predicted")
		addSeries(p, predicted.Series(shown[column], channel), groupColour(blue, 1), 1.3)
	}
	caption := subject + ", in blue"
	if observed != nil {
		caption += ", over the readings in black"
	}
	return grid.render("curves", caption+".")
}
