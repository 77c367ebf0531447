package report

import (
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/analysis"
)

const endpointReadings = "time_h,A1,A2,A3,A4,A5,A6,A7\n0,1.10,1.12,0.60,0.62,0.40,0.42,0.1\n"

func TestAnEndpointPlateIsDrawnWithoutCurves(t *testing.T) {
	files := contentsOf(t, measure(t, experimentOf(endpointReadings, layout)), onlySVG)
	for name, want := range map[string]bool{"plate": true, "replicates": true, "curves": false, "bands": false} {
		if _, drawn := files["figures/"+name+".svg"]; drawn != want {
			t.Errorf("the figure %s: drawn is %v", name, drawn)
		}
	}
	if !strings.Contains(files["figures/plate.svg"], ">1.02<") {
		t.Error("the plate lacks the final density of A2")
	}
	if page := files["report.html"]; strings.Contains(page, "<h2>Wells and curves") || strings.Contains(page,
		"Doubling time") {
		t.Error("the page speaks of curves")
	}
}

func TestASeriesWithoutResponsesGetsNoEmptyFigure(t *testing.T) {
	in := experimentOf(endpointReadings, "well,dose\nA1,0\nA2,1\nA3,2\nA4,4\nA5,8\nA6,16\n")
	result, err := analysis.Dose(t.Context(), in, analysis.DoseOptions{Column: "dose"})
	if err != nil {
		t.Fatal(err)
	}
	files := contentsOf(t, result, onlySVG)
	if _, drawn := files["figures/dose.svg"]; drawn {
		t.Error("the series was drawn, though its medium is unknown")
	}
	if !strings.Contains(files["figures/plate.svg"], ">1.12<") {
		t.Error("the plate lacks the reading of A2")
	}
}
