package figure_test

import (
	"math"
	"testing"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// area names the response.
const area = "Area (OD × h)"

// addDoseSeries adds a series with a well at each dose. A well grew if its response is at least 1, and the MIC is
// the first dose at which one did not.
func addDoseSeries(t *assay.Titration, value string, doses, responses []float64) *assay.Series {
	s := &assay.Series{Condition: assay.Condition{Values: []string{value}, Label: value}, Kind: assay.Drug}
	for i, dose := range doses {
		s.Wells = append(s.Wells, len(t.Doses)+i)
		s.Grew = append(s.Grew, responses[i] >= 1)
		if responses[i] < 1 && s.MIC.Dose == 0 {
			s.MIC.Dose = dose
		}
	}
	t.Doses = append(t.Doses, doses...)
	t.Responses = append(t.Responses, responses...)
	t.Series = append(t.Series, s)
	return s
}

func TestTitration(t *testing.T) {
	titration := &assay.Titration{Column: "amoxicillin", Unit: "mg/L", Columns: []string{"strain"}}
	s := addDoseSeries(titration, userText, []float64{0, 1, 2, 4, 8, 16}, []float64{4, 3.2, 2, nan, 0.2, 0.1})
	s.Fit = &assay.Hill{Top: 4, IC50: 2, Slope: 2}
	d := drawOne(t, func() figure.Figure { return usual().Titration(titration, area) }, "dose")
	d.wantTexts(userText+", MIC 8", "Dose of amoxicillin (mg/L)", area, "well that did not", "IC50", "0", "8")

	d.data(1, userText+": grew", "point").wantXY([]float64{0, 1, 2}, []float64{4, 3.2, 2})
	d.data(1, userText+": did not grow", "point").wantXY([]float64{8, 16}, []float64{0.2, 0.1})
	d.data(1, userText+": fit", "ring").wantXY([]float64{2}, []float64{2})
	d.data(1, userText+": MIC", "line").want("x", 8, 8)
	fit := d.data(1, userText+": fit", "line")
	var hill []float64
	for i := range 80 {
		dose := math.Pow(16, float64(i)/79)
		hill = append(hill, 4/(1+dose*dose/4))
	}
	fit.want("y", hill...)

	// The axis counts doublings of the dose, and 0 lies a fifth of their range to the left.
	marks := append(d.dots(blue), d.rings(blue)...)
	marks = append(marks, d.rings(red)[0])
	d.wantPlaced(marks, []float64{-0.8, 0, 1, 3, 4, 1}, []float64{4, 3.2, 2, 0.2, 0.1, 2})
}

// checkerboard has three rows, which are not in order of dose.
func checkerboard() *assay.Titration {
	titration := &assay.Titration{Column: "amoxicillin", Columns: []string{userText}}
	doses := []float64{0, 1, 2}
	addDoseSeries(titration, "10", doses, []float64{2, 0.4, -1})
	addDoseSeries(titration, "0", doses, []float64{8, 6, 3})
	addDoseSeries(titration, "5", doses, []float64{4, 1.6, 0.8})
	return titration
}

func TestCheckerboards(t *testing.T) {
	titration := checkerboard()
	d := drawAll(t, func() []figure.Figure { return figure.Checkerboards(titration, area) }, "checkerboard_1")[0]
	d.wantTexts("amoxicillin", userText, "100", "75", "38")
	d.wantTexts(area+", as a percentage of the highest mean (8)", "the row's MIC")

	cells := d.data(1, "", "tile")
	cells.wantXY([]float64{0, 1, 2, 0, 1, 2, 0, 1, 2}, []float64{0, 0, 0, 5, 5, 5, 10, 10, 10})
	cells.want("value", 100, 75, 37.5, 50, 20, 10, 25, 5, 0)
	d.data(1, "MIC", "point").wantXY([]float64{2, 1}, []float64{5, 10})

	// The highest, the half and the lowest response.
	var centres []mark
	for _, colour := range []string{yellow, teal, purple} {
		d.wantCount(d.areas(colour), 1)
		centres = append(centres, mark{points: []point{d.areas(colour)[0].centre()}})
	}
	d.wantPlaced(centres, []float64{0, 0, 2}, []float64{0, 1, 2})
}

func TestCheckerboardsNeedThreeDosesFromZero(t *testing.T) {
	for _, notZero := range []string{"1", "5", "wild type"} {
		titration := checkerboard()
		titration.Series[1].Values = []string{notZero}
		if len(figure.Checkerboards(titration, area)) > 0 {
			t.Errorf("10, %s and 5 made a board", notZero)
		}
	}
}

func TestSparseTitrations(t *testing.T) {
	both := func(doses, responses []float64) []figure.Figure {
		titration := &assay.Titration{Columns: []string{"inhibitor"}}
		for _, value := range []string{"0", "1", "2"} {
			addDoseSeries(titration, value, doses, responses)
		}
		return append(figure.Checkerboards(titration, area), usual().Titration(titration, area))
	}
	sparseCases{
		"no series": func() []figure.Figure {
			return append(figure.Checkerboards(&assay.Titration{}, area), usual().Titration(&assay.Titration{}, area))
		},
		"no wells":      func() []figure.Figure { return both(nil, nil) },
		"only 0":        func() []figure.Figure { return both([]float64{0}, []float64{1}) },
		"one dose":      func() []figure.Figure { return both([]float64{1}, []float64{0}) },
		"NaN responses": func() []figure.Figure { return both([]float64{0, 1}, []float64{nan, nan}) },
		"NaN fit": func() []figure.Figure {
			titration := checkerboard()
			titration.Series[0].Fit = &assay.Hill{Top: nan, IC50: nan}
			return list(usual().Titration(titration, area))
		},
	}.check(t)
}
