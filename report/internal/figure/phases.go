package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
)

// phaseColour returns a colour that is pale enough for a curve to be seen over it.
func phaseColour(kind growth.PhaseKind) color.NRGBA {
	return [...]color.NRGBA{
		growth.LagPhase:        rgb(0xe4e4e4),
		growth.GrowthPhase:     rgb(0xb3e2d2),
		growth.PausePhase:      rgb(0xf9e3a8),
		growth.StationaryPhase: rgb(0xf6f3ea),
		growth.DeclinePhase:    rgb(0xf2c0a6),
		growth.RegrowthPhase:   rgb(0xb5d9f0),
	}[kind]
}

// Phases draws some cultures, by their indices, each over its phases. It takes the title of each, and how many there
// are that might have been drawn.
func Phases(c Cultures, shown []int, titles []string, all int) Figure {
	plots := slice.Map(titles, func(title string) *plot.Plot { return newPlot(title, timeLabel, c.Axis) })
	lowest, highest := readingRange(slice.Pick(c.Cultures, shown))
	lowest = math.Min(0, lowest)
	var kinds []growth.PhaseKind
	for k, i := range shown {
		for _, phase := range c.Traits[i].Phases {
			kinds = append(kinds, phase.Kind)
			nameSeries(plots[k], phase.Kind.String())
			hours := []float64{phase.Start, phase.End}
			addBand(plots[k], hours, []float64{lowest, lowest}, []float64{highest, highest}, phaseColour(phase.Kind))
		}
		nameSeries(plots[k], c.Cultures[i].Sample.ID)
		addSeries(plots[k], c.Cultures[i].Cells, ink, 1.1)
	}
	shareAxes(plots)
	phases := &legend{heading: "Phase"}
	for _, kind := range slice.SortedDistinct(kinds) {
		phases.add(kind.String(), areaMark(phaseColour(kind)))
	}
	return inGrid("phases", "Curves, divided into their phases.", plots).withKeys(phases).
		withNote(onlySome(len(shown), all, "cultures"))
}
