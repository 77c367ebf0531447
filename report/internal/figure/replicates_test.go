package figure_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func emptyDesign() *assay.Design {
	return &assay.Design{Set: &curve.Set{Channels: []string{"OD"}}, Columns: []string{"strain", "medium"}}
}

// addCondition adds a well for each curve to a design.
func addCondition(d *assay.Design, strain, medium string, curves ...curve.Series) *assay.Design {
	condition := assay.Condition{Values: []string{strain, medium}, Label: strain + ", " + medium}
	for _, s := range curves {
		condition.Wells = append(condition.Wells, len(d.Set.Samples))
		d.Set.Samples = append(d.Set.Samples, curve.Sample{
			Meta:   map[string]string{"strain": strain, "medium": medium},
			Series: map[string]curve.Series{"OD": s},
		})
	}
	d.Conditions = append(d.Conditions, condition)
	return d
}

func conditionsOf(theme *figure.Theme, d *assay.Design) figure.Conditions {
	return figure.Conditions{Design: d, Axis: "OD600", Unit: "OD", LogBottom: 0.1, Colouring: theme.ConditionColouring(d)}
}

func bandsOf(d *assay.Design) figure.Figure {
	theme := usual()
	return theme.Bands(conditionsOf(theme, d))
}

func TestBands(t *testing.T) {
	design := emptyDesign()
	addCondition(design, "wt", "LB", hourly(1, 2, 6), hourly(2, 4, 9), hourly(3, 6, 12))
	addCondition(design, userText, "LB", hourly(1, 1, 2))
	addCondition(design, "wt", "M9", hourly(0, 1, 1))
	d := drawOne(t, func() figure.Figure { return bandsOf(design) }, "bands")
	d.wantTexts("LB", "M9", "strain:", "wt", userText, "OD600", "mean ± one standard deviation between wells")

	times := []float64{0, 1, 2}
	d.data(1, "wt, LB", "line").wantXY(times, []float64{2, 4, 9})
	d.data(1, "wt, LB", "band low").want("y", 1, 2, 6)
	d.data(1, "wt, LB", "band high").want("y", 3, 6, 12)
	d.data(1, userText+", LB", "band high").want("y", 1, 1, 2)
	d.data(2, "wt, M9", "line").want("y", 0, 1, 1)

	d.wantPlaced(d.areas(blue)[:1], []float64{0, 1, 2, 2, 1, 0}, []float64{1, 2, 6, 12, 6, 3})
	d.wantPlaced(d.lines(amber)[:1], times, []float64{1, 1, 2})
	if strings.Count(d.SVG, ">12</text>") != 2 {
		t.Error("the axes of both panels do not reach 12")
	}
}

func TestBandsEndWhereMostCurvesDo(t *testing.T) {
	design := addCondition(emptyDesign(), "wt", "LB", hourly(1, 1), hourly(2, 2, 2), hourly(3, 3, 4, 9))
	d := read(t, bandsOf(design))
	d.data(1, "wt, LB", "line").wantXY([]float64{0, 1, 2}, []float64{2, 2, 3})
	d.wantTexts("wt, LB")
	d.wantNoText("strain:")
}

func measureOf(values ...float64) assay.Measure {
	return assay.Measure{Trait: growth.Trait{Name: "yield", Label: "Yield"}, Values: values}
}

// yieldsOf returns a design with a strain in LB for each name, and their yields. Strain k has two wells, whose mean
// is 2 to the power k. The first is the control, and the second alone differs from it.
func yieldsOf(strains ...string) (*assay.Design, figure.Contrast) {
	design := emptyDesign()
	contrast := figure.Contrast{Measure: measureOf()}
	for k, strain := range strains {
		mean := math.Exp2(float64(k % 4))
		addCondition(design, strain, "LB", hourly(0, mean), hourly(0, mean))
		condition := design.Conditions[k]
		contrast.Measure.Values = append(contrast.Measure.Values, mean-0.25, mean+0.25)
		contrast.Summaries = append(contrast.Summaries, assay.Summary{Condition: condition, Measured: 2, Mean: about(mean)})
		if k > 0 {
			comparison := assay.Comparison{Condition: condition, Controls: []int{0, 1}, ControlMean: 1, Ratio: mean, Holm: 0.3}
			if k == 1 {
				comparison.Holm = 0.002
			}
			contrast.Comparisons = append(contrast.Comparisons, comparison)
		}
	}
	return design, contrast
}

func dotsOf(theme *figure.Theme, strains ...string) figure.Figure {
	design, contrast := yieldsOf(strains...)
	return theme.Dots("replicates", conditionsOf(theme, design), contrast)
}

func TestDotsMarkEachComparison(t *testing.T) {
	d := drawOne(t, func() figure.Figure { return dotsOf(usual(), "wt", userText, "fis") }, "replicates")
	d.wantTexts("wt, LB", userText+", LB", "Yield (OD)", "control P = 0.002 * P = 0.3", "the control's mean")
	d.data(1, "fis, LB: wells", "point").want("x", 3.75, 4.25)
	d.data(1, "fis, LB: wells", "point").wantNames("y", "fis, LB", "fis, LB")
	d.data(1, "fis, LB: mean", "point").want("x", 4)
	d.data(1, "fis, LB: mean", "interval").want("x", 3.95, 4.05)
	if x, _ := coordinates(slices.Concat(d.dots(blue), d.dots(amber), d.lines(grey)[:1])...); !onScale(x,
		[]float64{0.75, 1.25, 1.75, 2.25, 1, 1}) {
		t.Errorf("the wells and the control's mean are at %v", x)
	}
}

func TestAStyleRenamesOrdersAndScales(t *testing.T) {
	theme := figure.NewTheme(figure.Style{
		Labels: map[string]string{"wt": "BW25113", "Yield (OD)": "Biomass", "absent": "x"},
		Order:  []string{"FIS", "rpoS", "missing"},
		Log:    true,
	})
	d := readIn(t, dotsOf(theme, "wt", "rpoS", "fis"), theme)
	d.wantTexts("fis, LB rpoS, LB BW25113, LB", "Biomass")
	// The first in the order takes the first colour.
	if x, _ := coordinates(slices.Concat(d.dots(blue), d.dots(amber))...); !onScale(x,
		slice.Map([]float64{3.75, 4.25, 1.75, 2.25}, math.Log)) {
		t.Errorf("the wells are at %v", x)
	}
	labels, order := theme.Unused(slices.Sorted(maps.Keys(theme.Labels))), theme.Unused(theme.Order)
	if !slices.Equal(labels, []string{"absent"}) || !slices.Equal(order,
		[]string{"missing"}) {
		t.Errorf("%q and %q are unused", labels, order)
	}
}

func TestLongLabelsAreCutWhereTheyAreAlike(t *testing.T) {
	filler := strings.Repeat("Escherichia coli K-12 ", 8)
	strains := []string{filler + "pUC19 " + filler, filler + "pBR322 " + filler, filler + "pUC18 " + filler}
	d := read(t, dotsOf(usual(), strains...))
	for _, plasmid := range []string{"pUC19", "pBR322", "pUC18"} {
		if !slices.ContainsFunc(d.texts,
			func(text string) bool { return strings.Contains(text, plasmid) && len(text) < 100 }) {
			t.Errorf("no short label has %s: %q", plasmid, d.texts)
		}
	}
	d.data(1, strains[0]+", LB: mean", "point").wantNames("y", strains[0]+", LB")
}

func manyStrains(count int) []string {
	return slice.Map(slice.Indices(count), func(i int) string { return fmt.Sprint("s", i) })
}

func TestAFigureSaysWhatItLeavesOut(t *testing.T) {
	read(t, dotsOf(usual(), manyStrains(130)...)).wantTexts("This shows 100 of the 130 conditions:")
	design, _ := yieldsOf(manyStrains(50)...)
	read(t, bandsOf(design)).wantTexts("This shows 48 of the 50 panels.")
}

func heatMapOf(design *assay.Design, contrast figure.Contrast) figure.Figure {
	theme := usual()
	return theme.HeatMap(conditionsOf(theme, design), []figure.Contrast{contrast})
}

func TestHeatMap(t *testing.T) {
	design, contrast := yieldsOf("wt", userText, "fis")
	d := drawOne(t, func() figure.Figure { return heatMapOf(design, contrast) }, "heat_map")
	d.wantTexts("A condition's mean, as a ratio to its control", "Yield", userText+", LB")
	d.data(1, "", "tile").want("value", 1, 2, 4)

	contrast.Comparisons = nil
	read(t, heatMapOf(design, contrast)).data(1, "", "tile").want("value", 0.5, 1, 2)

	screen := read(t, heatMapOf(yieldsOf(manyStrains(600)...)))
	screen.wantTexts("All 600 conditions are drawn,")
	if names := slice.SetOf(slice.Map(screen.rows,
		func(row map[string]string) string { return row["y"] })); len(names) != 600 {
		t.Errorf("the data names %d conditions", len(names))
	}
}

func TestSparseReplicates(t *testing.T) {
	bands := func(curves ...curve.Series) []figure.Figure {
		return list(bandsOf(addCondition(emptyDesign(), "wt", "LB", curves...)))
	}
	oneCondition := func(value float64) []figure.Figure {
		design, contrast := yieldsOf("wt")
		contrast.Measure.Values = []float64{value, value}
		contrast.Summaries[0].Mean = learn.Estimate{Value: value, Low: nan, High: nan}
		theme := figure.NewTheme(figure.Style{Log: true})
		conditions := conditionsOf(theme, design)
		return list(theme.Dots("replicates", conditions, contrast), theme.Bands(conditions), heatMapOf(design, contrast))
	}
	sparseCases{
		"no conditions": func() []figure.Figure { return list(bandsOf(emptyDesign())) },
		"no wells":      func() []figure.Figure { return bands() },
		"one reading":   func() []figure.Figure { return bands(hourly(1)) },
		"NaN reading":   func() []figure.Figure { return bands(hourly(1, nan), hourly(1, 2)) },
		"one value":     func() []figure.Figure { return oneCondition(1) },
		"zero":          func() []figure.Figure { return oneCondition(0) },
		"NaN value":     func() []figure.Figure { return oneCondition(nan) },
	}.check(t)
}
