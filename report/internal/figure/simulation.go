package figure

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// mostRuns is the most trajectories in a panel. More could not be followed by eye.
	mostRuns = 61
	// portraitHeight makes a phase portrait about square, at half the width of a figure.
	portraitHeight = 330
	portraitNote   = "Each line is one culture, which starts at its dot."
)

// Simulation draws some runs against time and, if their channels are species, the first two against each other.
// The axes name the channels.
func Simulation(set *curve.Set, axes []string, species bool) []Figure {
	runs := slice.Spaced(set.Samples, mostRuns)
	someRuns := onlySome(len(runs), len(set.Samples), "runs")
	figures := []Figure{runsByTime(set.Channels, axes, runs).withNote(someRuns)}
	if !species || len(set.Channels) < 2 {
		return figures
	}
	orbits := make([]orbit, len(runs))
	for i, run := range runs {
		orbits[i] = orbit{x: run.Series[set.Channels[0]].Value, y: run.Series[set.Channels[1]].Value}
	}
	const caption = "The same runs in the plane of the first two species."
	plane := phasePortrait("", axes, orbits, groupColour(blue, 0.6))
	portrait := newFigure("phase_portrait", caption, 2, portraitHeight, plane)
	return append(figures, portrait.withNote(portraitNote, someRuns, onlySome(2, len(axes), "species")))
}

// runsByTime draws some runs, in a panel for each of the first channels.
func runsByTime(channels, axes []string, runs []curve.Sample) Figure {
	var plots []*plot.Plot
	for i, channel := range slice.First(channels, mostPanels) {
		p := newPlot("", timeLabel, axes[i])
		for _, run := range runs {
			nameSeries(p, run.ID)
			addSeries(p, run.Series[channel], groupColour(blue, 0.5), 0.7)
		}
		plots = append(plots, p)
	}
	return inGrid("trajectories", "The simulated runs against time.", plots).
		withNote("Each line is one run.", onlySome(len(plots), len(channels), "channels"))
}

// orbit is a run's values in its first two channels, at the same times.
type orbit struct {
	x []float64
	y []float64
}

// phasePortrait draws some orbits, each with a dot at its start. There must be at least two axes.
func phasePortrait(title string, axes []string, orbits []orbit, colour color.Color) *plot.Plot {
	p := newPlot(title, axes[0], axes[1])
	var starts plotter.XYs
	for _, o := range orbits {
		line := addLine(p, o.x, o.y, colour, 0.7)
		starts = append(starts, slice.First(line.XYs, 1)...)
	}
	addDots(p, starts, ink, 1.3)
	return p
}
