package figure_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func emptyDesign() *assay.Design {
	return &assay.Design{Set: &curve.Set{Channels: []string{"OD"}}, Columns: []string{"strain", "medium"}}
}

// addCondition adds a well for each curve to a design.
func addCondition(d *assay.Design, strain, medium string, curves ...curve.Series) *assay.Design {
	condition := assay.Condition{Values: []string{strain, medium}, Label: strain + " in " + medium}
	for _, s := range curves {
		condition.Wells = append(condition.Wells, len(d.Set.Samples))
		d.Set.Samples = append(d.Set.Samples, curve.Sample{Series: map[string]curve.Series{"OD": s}})
	}
	d.Conditions = append(d.Conditions, condition)
	return d
}

func TestBands(t *testing.T) {
	design := emptyDesign()
	addCondition(design, "wt", "LB", hourly(1, 2, 6), hourly(2, 4, 9), hourly(3, 6, 12))
	addCondition(design, userText, "LB", hourly(1, 1, 2))
	addCondition(design, "wt", "M9", hourly(0, 1, 1))
	d := drawOne(t, func() figure.Figure { return figure.Bands(design) }, "bands")
	d.wantTexts("LB", "M9", "strain", "wt", userText, "OD, less background")
	d.wantCaption("in 2 of 2 panels")

	times := []float64{0, 1, 2}
	d.data(1, "wt in LB", "line").wantXY(times, []float64{2, 4, 9})
	d.data(1, "wt in LB", "band low").want("y", 1, 2, 6)
	d.data(1, "wt in LB", "band high").want("y", 3, 6, 12)
	d.data(1, userText+" in LB", "band high").want("y", 1, 1, 2)
	d.data(2, "wt in M9", "line").want("y", 0, 1, 1)

	d.wantPlaced(d.areas(blue)[:1], []float64{0, 1, 2, 2, 1, 0}, []float64{1, 2, 6, 12, 6, 3})
	d.wantPlaced(d.lines(amber)[:1], times, []float64{1, 1, 2})
	if strings.Count(d.SVG, ">12</text>") != 2 {
		t.Error("the axes of both panels do not reach 12")
	}
}

func TestBandsEndWhereMostCurvesDo(t *testing.T) {
	design := addCondition(emptyDesign(), "wt", "LB", hourly(1, 1), hourly(2, 2, 2), hourly(3, 3, 4, 9))
	d := read(t, figure.Bands(design))
	d.data(1, "wt in LB", "line").wantXY([]float64{0, 1, 2}, []float64{2, 2, 3})
	d.wantTexts("wt, LB")
	d.wantNoText("strain")
}

func measureOf(values ...float64) assay.Measure {
	return assay.Measure{Trait: growth.Trait{Name: "yield", Label: "Yield"}, Values: values}
}

func summaryOf(label string, mean learn.Estimate, wells ...int) assay.Summary {
	return assay.Summary{Condition: assay.Condition{Label: label, Wells: wells}, Mean: mean}
}

func TestReplicates(t *testing.T) {
	measure := measureOf(1, 2, nan, 6, 8)
	summaries := []assay.Summary{
		summaryOf("wt", learn.Estimate{Value: 3, Low: 0.5, High: 5.5}, 0, 1, 2, 3),
		summaryOf(userText, learn.Estimate{Value: 8, Low: nan, High: nan}, 4),
	}
	build := func() []figure.Figure { return figure.Replicates(emptyDesign(), measure, summaries) }
	d := drawAll(t, build, "replicates")[0]
	d.wantTexts("wt", userText, measure.Heading())
	d.wantCaption("by strain, medium.")

	d.data(1, "wt: wells", "point").want("y", 1, 2, 6)
	d.data(1, "wt: wells", "point").wantNames("x", "wt", "wt", "wt")
	d.data(1, "wt: mean", "point").want("y", 3)
	d.data(1, "wt: mean", "interval").want("y", 0.5, 5.5)
	d.data(1, userText+": mean", "interval").want("y", 8, 8)
	dots := append(d.dots(grey), d.dots(blue)...)
	d.wantPlaced(dots, []float64{-0.25, -0.2, -0.15, 0.75, 0, 1}, []float64{1, 2, 6, 8, 3, 8})

	if len(figure.Replicates(emptyDesign(), measure, slices.Repeat(summaries, 31))) > 0 {
		t.Error("62 conditions were drawn")
	}
}

func TestSparseReplicates(t *testing.T) {
	bands := func(curves ...curve.Series) []figure.Figure {
		return list(figure.Bands(addCondition(emptyDesign(), "wt", "LB", curves...)))
	}
	oneWell := func(value float64) []figure.Figure {
		mean := learn.Estimate{Value: value, Low: nan, High: nan}
		return figure.Replicates(emptyDesign(), measureOf(value), []assay.Summary{summaryOf("wt", mean, 0)})
	}
	sparseCases{
		"no conditions": func() []figure.Figure { return list(figure.Bands(emptyDesign())) },
		"no wells":      func() []figure.Figure { return bands() },
		"one reading":   func() []figure.Figure { return bands(hourly(1)) },
		"NaN reading":   func() []figure.Figure { return bands(hourly(1, nan), hourly(1, 2)) },
		"no summaries":  func() []figure.Figure { return figure.Replicates(emptyDesign(), measureOf(), nil) },
		"one value":     func() []figure.Figure { return oneWell(1) },
		"NaN value":     func() []figure.Figure { return oneWell(nan) },
	}.check(t)
}
