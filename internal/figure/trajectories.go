package figure

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// mostOrbits is the most runs in a panel.
const mostOrbits = 61

// Simulation draws some runs against time and, if their channels are species, against each other.
func Simulation(set *curve.Set, species bool) []Figure {
	const mostPanels = 9
	runs := slice.Spaced(set.Samples, mostOrbits)
	var plots []*plot.Plot
	for c, channel := range set.Channels[:min(len(set.Channels), mostPanels)] {
		p := newPlot("", "Time (h)", text.Short(channel))
		for _, run := range runs {
			addLine(p, run.Series[channel], groupColour(c, 0.5), 0.7)
		}
		plots = append(plots, p)
	}
	columns := min(3, max(2, len(plots)))
	figures := []Figure{render("trajectories", fmt.Sprintf("%d of the %d runs.", len(runs), len(set.Samples)), vg.Length(220*((len(plots)+columns-1)/columns)), panels(plots, columns))}
	if species && len(set.Channels) > 1 {
		portrait := phasePortrait("", set.Channels, len(runs), groupColour(0, 0.6), func(i, c int) []float64 { return runs[i].Series[set.Channels[c]].Value })
		figures = append(figures, render("phase_portrait", "The same runs in the plane of the first two species, each from its dot.", 330, panels([]*plot.Plot{portrait}, 2)))
	}
	return figures
}

// phasePortrait draws the second channel of each of some runs against the first.
func phasePortrait(title string, channels []string, runs int, colour color.Color, values func(run, channel int) []float64) *plot.Plot {
	p := newPlot(title, text.Short(channels[0]), text.Short(channels[1]))
	var origins plotter.XYs
	for run := range runs {
		origins = append(origins, addSegments(p, values(run, 0), values(run, 1), colour, 0.7).XYs[0])
	}
	addDots(p, origins, ink, 1.3)
	return p
}
