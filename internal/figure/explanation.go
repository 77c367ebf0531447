package figure

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The groups' colours for strains with a feature and without.
const (
	withColour    = 5
	withoutColour = 0
)

// Findings draws the SHAP values of a trait's first findings, and the correlations between them.
func Findings(s *genome.Study, e *genome.Explanation, trait int) Figure {
	const shown = 10
	found := e.Accounts[trait].Findings
	found = found[:min(len(found), shown)]
	shap, linkage, legend := newPlot("", "SHAP value for "+traitName(s.Traits[trait]), ""), newPlot("", "Correlation, by rank", ""), plot.NewLegend()
	addSegments(shap, []float64{0, 0}, []float64{0.4 - float64(len(found)), 0.6}, pale, 0.8)
	cells, ranks := tiles{}, plot.ConstantTicks{}
	for k, f := range found {
		for _, side := range []struct {
			has    bool
			name   string
			colour int
			shift  float64
		}{{true, "present", withColour, 0.16}, {false, "absent", withoutColour, -0.16}} {
			values := slice.Pick(f.SHAP, slice.Keep(slice.Indices(len(s.Strains)), func(i int) bool { return f.Has(i) == side.has }))
			nameNext(shap, side.name)
			if box := addBox(shap, values, side.shift-float64(k), groupColour(side.colour, 1)); k == 0 {
				legend.Add(side.name, box)
			}
		}
		for j, other := range found {
			cells = append(cells, tile{float64(j) + 0.5, -float64(k) - 0.5, float64(j) + 1.5, 0.5 - float64(k), (1 + f.Correlation(&other.Group, len(s.Strains))) / 2})
		}
		ranks = append(ranks, plot.Tick{Value: float64(k + 1), Label: fmt.Sprint(k + 1)})
	}
	addTiles(linkage, cells, slice.Map(cells, func(t tile) float64 { return 2*t.shade - 1 }))
	nameRows(&shap.Y, slice.Map(found, (*genome.Finding).Label))
	nameRows(&linkage.Y, slice.Map(ranks, func(t plot.Tick) string { return t.Label }))
	linkage.X.Tick.Marker, linkage.X.Min, linkage.X.Max = ranks, 0.5, float64(len(found))+0.5
	caption := "What each finding adds to the predictions of the strains with it and without: the median, the middle half and the middle 90%. " +
		"Beside it, the correlation between the findings, from −1 in purple through 0 in green to 1 in yellow."
	return render(fmt.Sprint("findings_", trait+1), caption, vg.Length(60+22*len(found)), beside(func(c draw.Canvas) {
		shap.Draw(draw.Crop(c, 0, -c.Size().X*0.4, 0, 0))
		linkage.Draw(draw.Crop(c, c.Size().X*0.63, 0, 0, 0))
	}, legend))
}

// addBox draws the spread of some values along a row.
func addBox(p *plot.Plot, values []float64, y float64, colour color.Color) *plotter.Scatter {
	for _, part := range []struct {
		tail  float64
		width vg.Length
	}{{0.05, 0.8}, {0.25, 3.5}} {
		addSegments(p, []float64{stats.Quantile(values, part.tail), stats.Quantile(values, 1-part.tail)}, []float64{y, y}, colour, part.width)
	}
	return addDots(p, plotter.XYs{{X: stats.Median(values), Y: y}}, colour, 2.8)
}

// Doses draws the genes' effects along each series of doses, if there are any.
func Doses(e *genome.Explanation) []Figure {
	const mostGenes = 4
	effects := slice.Keep(e.Effects, func(f genome.Effect) bool { return !math.IsNaN(f.Dose) })
	slices.SortStableFunc(effects, func(a, b genome.Effect) int { return cmp.Compare(a.Dose, b.Dose) })
	var plots []*plot.Plot
	var legends []plot.Legend
	_, names := slice.Codes(slice.Map(e.Effects, func(f genome.Effect) string { return f.Series }))
	for _, series := range names {
		own := slice.Keep(effects, func(f genome.Effect) bool { return f.Series == series })
		_, doses := slice.Codes(slice.Map(own, func(f genome.Effect) float64 { return f.Dose }))
		if len(doses) < 2 || len(plots) == mostPanels {
			continue
		}
		_, genes := slice.Codes(slice.Map(own, func(f genome.Effect) *genome.Group { return f.Gene }))
		lines := slice.Map(genes, func(g *genome.Group) []genome.Effect {
			return slice.Keep(own, func(f genome.Effect) bool { return f.Gene == g })
		})
		size := func(line []genome.Effect) float64 {
			return slices.Max(slice.Map(line, func(f genome.Effect) float64 { return math.Abs(f.Share) }))
		}
		slices.SortStableFunc(lines, func(a, b []genome.Effect) int { return cmp.Compare(size(b), size(a)) })
		p, legend := newPlot(fmt.Sprintf("%.32s", series), "Dose", "Effect (% of range)"), plot.NewLegend()
		addSegments(p, []float64{-0.2, float64(len(doses)) - 0.8}, []float64{0, 0}, pale, 0.8)
		for k, line := range lines[:min(len(lines), mostGenes)] {
			nameNext(p, line[0].Gene.Label())
			drawn := addSegments(p, slice.Map(line, func(f genome.Effect) float64 { return float64(slices.Index(doses, f.Dose)) }),
				slice.Map(line, func(f genome.Effect) float64 { return 100 * f.Share }), groupColour(k, 1), 1.4)
			legend.Add(fmt.Sprintf("%.22s", line[0].Gene.Label()), addDots(p, drawn.XYs, groupColour(k, 1), 2.5))
		}
		p.X.Tick.Marker = plot.ConstantTicks(slice.Map(slice.Indices(len(doses)), func(i int) plot.Tick { return plot.Tick{Value: float64(i), Label: fmt.Sprint(doses[i])} }))
		plots, legends = append(plots, p), append(legends, legend)
	}
	if len(plots) == 0 {
		return nil
	}
	rows := (len(plots) + 1) / 2
	return []Figure{render("doses", "Each gene's effect by dose: the difference in median SHAP value between strains with it and without, as a share of the trait's range.", vg.Length(160*rows), func(c draw.Canvas) {
		for i, p := range plots {
			beside(p.Draw, legends[i])(draw.Tiles{Cols: 2, Rows: rows, PadX: 12, PadY: 10}.At(c, i%2, i/2))
		}
	})}
}

// Callings draws the predictions of each trait that gave calls, under the two fitted distributions.
func Callings(s *genome.Study, e *genome.Evaluation) []Figure {
	called := slice.Keep(slice.Indices(len(s.Traits)), func(t int) bool { return e.Callings[t].Declined == "" })
	if len(called) == 0 {
		return nil
	}
	return []Figure{byTrait("calls", "The held-out predictions, with the susceptible strains' distribution in blue and the resistant ones' in orange.", slice.Pick(s.Traits, called), func(k int) *plot.Plot {
		predicted, c := e.Comparisons[0].Predicted[called[k]], e.Callings[called[k]]
		p, values := newPlot("", "Predicted", "Strains"), slice.Pick(predicted, stats.Known(predicted))
		width := addHistogram(p, values, 30)
		for resistant, part := range []genome.Population{c.Susceptible, c.Resistant} {
			x := floats.Span(make([]float64, 60), max(p.X.Min, part.Mean-3.5*part.SD), min(p.X.Max, part.Mean+3.5*part.SD))
			addSegments(p, x, slice.Map(x, func(v float64) float64 {
				return float64(len(values)) * width * part.Share * distuv.Normal{Mu: part.Mean, Sigma: part.SD}.Prob(v)
			}), groupColour(resistant*withColour, 1), 1.3)
		}
		return p
	})}
}

// addHistogram returns the width of a bin.
func addHistogram(p *plot.Plot, values []float64, bins int) float64 {
	h, _ := plotter.NewHist(plotter.Values(values), bins) // it fails only for no bins
	h.FillColor, h.LineStyle.Width = pale, 0
	p.Add(h, data{shape: "bar", at: slice.Map(h.Bins, func(b plotter.HistogramBin) plotter.XY { return plotter.XY{X: (b.Min + b.Max) / 2, Y: b.Weight} })})
	return h.Width
}
