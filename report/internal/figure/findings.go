package figure

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// mostFindings is how many of a trait's findings a figure has. The report's table has the rest.
const mostFindings = 10

// Findings draws what each of a trait's first findings adds to the predictions.
func Findings(s *genome.Study, e *genome.Explanation, trait int) Figure {
	const (
		axisHeight = 60
		rowHeight  = 24
		caption    = "What each finding adds to the predictions of the strains with it and without: its SHAP values."
		note       = "A dot is the median of the strains, a thick line their middle half, and a thin line their middle 90%."
	)
	all := e.Accounts[trait].Findings
	findings := slice.First(all, mostFindings)
	p := shapByFinding(findings, s.Traits[trait], len(s.Strains))
	marks := new(legend).
		add("strains that have it", dotMark(groupColour(orange, 1))).
		add("strains that lack it", dotMark(groupColour(blue, 1)))
	return newFigure(fmt.Sprint("findings_", trait+1), caption, 1, vg.Length(axisHeight+rowHeight*len(findings)), p).
		withKeys(marks).withNote(note, onlySome(len(findings), len(all), "findings: the most important"))
}

// Correlations draws how often a trait's first findings occur in the same strains.
func Correlations(s *genome.Study, e *genome.Explanation, trait int) Figure {
	const (
		height  = 330
		caption = "The correlation between the findings. Those that go together are hard to tell apart."
	)
	all := e.Accounts[trait].Findings
	findings := slice.First(all, mostFindings)
	p := findingCorrelations(findings, len(s.Strains))
	p.Title.Text = s.Traits[trait].Name
	return newFigure(fmt.Sprint("correlations_", trait+1), caption, 1, height, p).
		withKeys(linearScale("Correlation between two findings, over the strains", diverging, -1, 1)).
		withNote(onlySome(len(findings), len(all), "findings: the most important"))
}

// shapByFinding has a row for each finding, with a box for the strains that have it above one for those that lack it.
func shapByFinding(findings []*genome.Finding, trait genome.Trait, strains int) *plot.Plot {
	const offset = 0.16 // Each box lies this far from the middle of its row.
	p := newPlot(trait.Name, "Added to the prediction (SHAP)", "")
	if trait.IsMIC() {
		p.X.Label.Text = "Added to the prediction (SHAP, in twofold dilutions)"
	} else if trait.Classes == nil {
		p.X.Label.Text = "Added to the prediction (SHAP, in input units)"
	}
	bottom, top := rowSpan(len(findings))
	addGuide(p, plotter.XY{Y: bottom}, plotter.XY{Y: top}, 0.8)
	for row, f := range findings {
		var with, without []float64
		for strain := range strains {
			if f.Has(strain) {
				with = append(with, f.SHAP[strain])
			} else {
				without = append(without, f.SHAP[strain])
			}
		}
		nameSeries(p, "present")
		addBox(p, with, offset-float64(row), groupColour(orange, 1))
		nameSeries(p, "absent")
		addBox(p, without, -offset-float64(row), groupColour(blue, 1))
	}
	nameRows(&p.Y, slice.Map(findings, (*genome.Finding).Label))
	return p
}

// addBox draws the spread of some values along a row: a thin line for the middle 90%, a thick one for the middle
// half, and a dot for the median.
func addBox(p *plot.Plot, values []float64, y float64, colour color.Color) {
	addMiddle := func(tail float64, width vg.Length) {
		ends := []float64{stats.Quantile(values, tail), stats.Quantile(values, 1-tail)}
		addLine(p, ends, []float64{y, y}, colour, width)
	}
	addMiddle(0.05, 0.8)
	addMiddle(0.25, 3.5)
	addDots(p, plotter.XYs{{X: stats.Median(values), Y: y}}, colour, 2.8)
}

// findingCorrelations draws a heat map that has a row and a column for each finding.
func findingCorrelations(findings []*genome.Finding, strains int) *plot.Plot {
	var cells tiles
	var correlations []float64
	for row, f := range findings {
		for column, other := range findings {
			correlation := f.Correlation(&other.Group, strains)
			cells = append(cells, squareAt(float64(column), -float64(row), diverging.at((1+correlation)/2)))
			correlations = append(correlations, correlation)
		}
	}
	p := newPlot("", "", "")
	addTiles(p, cells, correlations)
	labels := slice.Map(findings, (*genome.Finding).Label)
	nameRows(&p.Y, labels)
	p.X.Tick.Marker = namedTicks(labels)
	p.X.Min, p.X.Max = -0.5, float64(len(findings))-0.5
	return p
}
