package figure

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	// mostRuns is the most trajectories in a panel. More could not be followed by eye.
	mostRuns = 61
	// portraitHeight makes a phase portrait about square, at half the width of a figure.
	portraitHeight = 330
)

// Simulation draws some runs against time and, if their channels are species, the first two against each other.
func Simulation(set *curve.Set, species bool) []Figure {
	runs := slice.Spaced(set.Samples, mostRuns)
	figures := []Figure{runsByTime(set, runs)}
	if !species || len(set.Channels) < 2 {
		return figures
	}
	orbits := make([]orbit, len(runs))
	for i, run := range runs {
		orbits[i] = orbit{x: run.Series[set.Channels[0]].Value, y: run.Series[set.Channels[1]].Value}
	}
	portrait := phasePortrait("", set.Channels, orbits, groupColour(blue, 0.6))
	const caption = "The same runs in the plane of the first two species, each from its dot."
	return append(figures, render("phase_portrait", caption, portraitHeight, panels([]*plot.Plot{portrait}, 2)))
}

// runsByTime draws some of a set's runs, in a panel for each of the first channels.
func runsByTime(set *curve.Set, runs []curve.Sample) Figure {
	const (
		mostChannels = 9 // Three rows of three fill a page.
		rowHeight    = 220
	)
	var plots []*plot.Plot
	for i, channel := range slice.First(set.Channels, mostChannels) {
		p := newPlot("", timeLabel, text.Short(channel))
		for _, run := range runs {
			addSeries(p, run.Series[channel], groupColour(i, 0.5), 0.7)
		}
		plots = append(plots, p)
	}
	caption := fmt.Sprintf("%d of the %d runs.", len(runs), len(set.Samples))
	columns := columnCount(len(plots), 2, 3)
	return render("trajectories", caption, stackHeight(len(plots), columns, rowHeight), panels(plots, columns))
}

// orbit is a run's values in its first two channels, at the same times.
type orbit struct {
	x []float64
	y []float64
}

// phasePortrait draws some orbits, each with a dot at its start. There must be at least two channels.
func phasePortrait(title string, channels []string, orbits []orbit, colour color.Color) *plot.Plot {
	p := newPlot(title, text.Short(channels[0]), text.Short(channels[1]))
	var starts plotter.XYs
	for _, o := range orbits {
		line := addLine(p, o.x, o.y, colour, 0.7)
		starts = append(starts, slice.First(line.XYs, 1)...)
	}
	addDots(p, starts, ink, 1.3)
	return p
}
