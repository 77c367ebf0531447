package figure

import (
	"fmt"
	"image/color"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Findings draws the SHAP values of a trait's first findings, and the correlations between them.
func Findings(s *genome.Study, e *genome.Explanation, trait int) Figure {
	const (
		mostFindings = 10 // The report's table has the rest.
		axisHeight   = 60
		rowHeight    = 22
		// The SHAP values leave rightShare of the width, and the correlations leave leftShare.
		rightShare = 0.4
		leftShare  = 0.63
		caption    = "What each finding adds to the predictions of the strains with it and without: " +
			"the median, the middle half and the middle 90%. Beside it, the correlation between the findings, " +
			"from −1 in purple through 0 in green to 1 in yellow."
	)
	findings := slice.First(e.Accounts[trait].Findings, mostFindings)
	shap, legend := shapByFinding(findings, s.Traits[trait], len(s.Strains))
	correlations := findingCorrelations(findings, len(s.Strains))
	paint := func(c draw.Canvas) {
		shap.Draw(draw.Crop(c, 0, -c.Size().X*rightShare, 0, 0))
		correlations.Draw(draw.Crop(c, c.Size().X*leftShare, 0, 0, 0))
	}
	height := vg.Length(axisHeight + rowHeight*len(findings))
	return render(fmt.Sprint("findings_", trait+1), caption, height, withLegend(paint, legend))
}

// shapByFinding has a row for each finding, with a box for the strains that have it above one for those that lack it.
func shapByFinding(findings []*genome.Finding, trait genome.Trait, strains int) (*plot.Plot, plot.Legend) {
	const offset = 0.16 // Each box lies this far from the middle of its row.
	p := newPlot("", "SHAP value for "+traitName(trait), "")
	bottom, top := rowSpan(len(findings))
	addGuide(p, plotter.XY{Y: bottom}, plotter.XY{Y: top}, 0.8)
	legend := plot.NewLegend()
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
		present := addBox(p, with, offset-float64(row), groupColour(orange, 1))
		nameSeries(p, "absent")
		absent := addBox(p, without, -offset-float64(row), groupColour(blue, 1))
		if row == 0 {
			legend.Add("present", present)
			legend.Add("absent", absent)
		}
	}
	nameRows(&p.Y, slice.Map(findings, (*genome.Finding).Label))
	return p, legend
}

// addBox draws the spread of some values along a row: a thin line for the middle 90%, a thick one for the middle
// half, and a dot for the median, which it returns.
func addBox(p *plot.Plot, values []float64, y float64, colour color.Color) *plotter.Scatter {
	addMiddle := func(tail float64, width vg.Length) {
		ends := []float64{stats.Quantile(values, tail), stats.Quantile(values, 1-tail)}
		addLine(p, ends, []float64{y, y}, colour, width)
	}
	addMiddle(0.05, 0.8)
	addMiddle(0.25, 3.5)
	return addDots(p, plotter.XYs{{X: stats.Median(values), Y: y}}, colour, 2.8)
}

// findingCorrelations draws a heat map that has a row and a column for each finding, labelled with its rank.
func findingCorrelations(findings []*genome.Finding, strains int) *plot.Plot {
	var (
		cells   tiles
		ranks   []string
		columns plot.ConstantTicks
	)
	for row, f := range findings {
		for column, other := range findings {
			shade := (1 + f.Correlation(&other.Group, strains)) / 2
			cells = append(cells, squareAt(float64(column+1), -float64(row), shade))
		}
		rank := strconv.Itoa(row + 1)
		ranks = append(ranks, rank)
		columns = append(columns, plot.Tick{Value: float64(row + 1), Label: rank})
	}
	p := newPlot("", "Correlation, by rank", "")
	addTiles(p, cells, slice.Map(cells, func(t tile) float64 { return 2*t.shade - 1 }))
	nameRows(&p.Y, ranks)
	p.X.Tick.Marker = columns
	p.X.Min, p.X.Max = 0.5, float64(len(findings))+0.5
	return p
}
