package figure_test

import (
	"fmt"
	"testing"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// forecastsOf has the same forecast for each sample, but that each sample and each axis lies 1 above the last.
func forecastsOf(samples, axes int, values ...float64) figure.SampleCurves {
	raised := func(by int) []float64 { return slice.Map(values, func(v float64) float64 { return v + float64(by) }) }
	return figure.SampleCurves{
		Noun:   "strain",
		Titles: manyStrains(samples),
		Axes:   slice.Map(slice.Indices(axes), func(axis int) string { return fmt.Sprint(userText, axis) }),
		Traces: []figure.Trace{
			{Name: "readings", Role: figure.Readings,
				Of: func(int, int) figure.Line { return figure.Line{Series: hourly(values...)} }},
			{Name: "forecast", Role: figure.Model, Of: func(sample, axis int) figure.Line {
				by := sample + axis
				return figure.Line{Series: hourly(raised(by)...), Low: raised(by - 1), High: raised(by + 1)}
			}},
		},
	}
}

func TestExamples(t *testing.T) {
	curves := forecastsOf(9, 2, 1, 2, 5)
	d := drawOne(t, func() figure.Figure { return figure.Examples("some", "Two.", curves, []int{7, 2}) }, "some")
	d.wantTexts("s7", "s2", userText+"1", "Time (h)", "readings forecast", "This shows 2 of the 9 strains.")
	// The fourth panel has the second axis of the second sample.
	d.data(4, "forecast", "line").wantXY([]float64{0, 1, 2}, []float64{4, 5, 8})
	d.data(4, "forecast", "band low").want("y", 3, 4, 7)
	d.wantPlaced([]mark{d.lines(ink)[3], d.lines(orange)[3]}, []float64{0, 1, 2, 0, 1, 2}, []float64{1, 2, 5, 4, 5, 8})
}

func TestExamplesOfALargeCommunityKeepEverySpecies(t *testing.T) {
	d := read(t, figure.Examples("some", "Two.", forecastsOf(9, 25, 1, 2), []int{7, 2}))
	d.wantTexts(userText+"24", "This shows 1 of the 9 strains.")
}

func TestCurvesByValue(t *testing.T) {
	colouring := figure.Groups("Predicted", []string{"S", "R"})
	build := func() figure.Figure {
		return figure.CurvesByValue("predictions", "All.", forecastsOf(4, 1, 1, 2), colouring, []string{"R", "S", "R", ""})
	}
	d := drawOne(t, build, "predictions")
	d.wantTexts("Predicted: S R none")
	d.wantCount(d.lines(amber), 2)
	d.wantCount(d.lines(grey), 1)
}

func TestSparseExamples(t *testing.T) {
	of := func(samples []int, values ...float64) []figure.Figure {
		return list(figure.Examples("some", "", forecastsOf(1, 1, values...), samples))
	}
	sparseCases{
		"no samples": func() []figure.Figure { return of(nil, 1, 2) },
		"no values":  func() []figure.Figure { return of([]int{0}) },
		"one value":  func() []figure.Figure { return of([]int{0}, 1) },
		"NaN":        func() []figure.Figure { return of([]int{0}, 1, nan) },
	}.check(t)
}
