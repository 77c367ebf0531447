package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/latent"
)

// LatentMap draws the first two components, coloured by a layout column unless that is "". Samples with no value in
// the column are grey.
func LatentMap(e *latent.Embedding, column string) Figure {
	const (
		mostDots   = 5000 // More would hide each other, and swell the file.
		mostListed = 20   // A longer legend would not fit beside the map.
		height     = 400
	)
	cases := slice.Spaced(e.Embedded(), mostDots)
	second := min(1, e.Dim-1) // An embedding of one dimension is drawn against itself.
	var values []string
	dotsOf := map[string]plotter.XYs{}
	for _, i := range cases {
		value, vector := e.Cases[i].Sample.Meta[column], e.Vector(i)
		values = append(values, value)
		dotsOf[value] = append(dotsOf[value], plotter.XY{X: vector[0], Y: vector[second]})
	}

	p := newPlot("", "z1", fmt.Sprintf("z%d", second+1))
	radius := crowdRadius(len(cases))
	if len(dotsOf[""]) > 0 {
		addDots(p, dotsOf[""], grey, radius)
	}
	legend := plot.NewLegend()
	legend.Add(text.Short(column))
	levels, colours := colourLevels(values)
	listed := slice.Spaced(levels, mostListed)
	for i, level := range levels {
		nameSeries(p, level)
		dots := addDots(p, dotsOf[level], colours[i], radius)
		if slices.Contains(listed, level) {
			legend.Add(text.Short(level), dots)
		}
	}
	return render("latent_map", "The first two components of the embedding.", height, withLegend(p.Draw, legend))
}

// crowdRadius returns a radius that shrinks as dots grow many: from 4 points for one, to 1 for ten thousand.
func crowdRadius(dots int) vg.Length {
	return vg.Length(4 - 0.75*math.Log10(float64(dots)))
}

// colourLevels returns a column's distinct values, and a colour for each. Groups keep their order and take the
// Palette's colours. The numbers of a NumberScale are sorted, and shaded by their rank.
func colourLevels(values []string) (levels []string, colours []color.Color) {
	const lightestShade = 0.9 // The yellow beyond it is hard to see on white.
	levels = curve.Levels(values)
	numbers, isScale := NumberScale(levels)
	if !isScale {
		for i := range levels {
			colours = append(colours, groupColour(i, 0.8))
		}
		return levels, colours
	}
	order := make([]int, len(levels))
	floats.Argsort(numbers, order)
	for rank := range levels {
		colours = append(colours, viridis(lightestShade*float64(rank)/float64(len(levels)-1)))
	}
	return slice.Pick(levels, order), colours
}

// NumberScale returns a layout column as numbers, with NaN for a value that is none. It reports whether the column
// is best shown as a scale: if it has too many values to show as groups, and all that are not empty are numbers.
func NumberScale(values []string) ([]float64, bool) {
	const mostGroups = 6 // The Palette opens with this many colours that everyone can tell apart.
	isScale := len(curve.Levels(values)) > mostGroups
	numbers := make([]float64, len(values))
	for i, value := range values {
		number, err := strconv.ParseFloat(value, 64)
		if err == nil && math.Abs(number) <= curve.MaxValue {
			numbers[i] = number
			continue
		}
		numbers[i] = math.NaN()
		if value != "" {
			isScale = false
		}
	}
	return numbers, isScale
}
