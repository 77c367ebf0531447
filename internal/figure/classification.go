package figure

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// AccuracyByDimension draws the embeddings' scores against their dimension, over those of the other
// representations and of the baseline.
func AccuracyByDimension(e *classify.Evaluation) Figure {
	embeddings := slices.DeleteFunc(slices.Clone(e.Compared), func(c classify.Compared) bool { return c.Source != classify.Embedding })
	var legend plot.Legend
	panel := func(label string, of func(classify.Score) learn.Estimate) *plot.Plot {
		p := newPlot("", "Dimension of the embedding", label)
		at := markDimensions(&p.X, slice.Map(embeddings, func(c classify.Compared) int { return c.Dim }))
		legend = plot.NewLegend()
		level := func(name string, s classify.Score, colour color.Color, dash vg.Length) {
			nameNext(p, name)
			line := addSegments(p, []float64{p.X.Min, p.X.Max}, []float64{of(s).Value, of(s).Value}, colour, 1.2)
			line.Dashes = []vg.Length{dash, 3}
			legend.Add(name, line)
		}
		for i, c := range e.Compared[:len(e.Compared)-len(embeddings)] {
			level(c.String(), c.Score, groupColour(1+i, 1), vg.Length(7-3*i))
		}
		level("commonest class", e.Baseline, ink, 1.5)
		nameNext(p, "embedding")
		legend.Add("embedding", addEstimates(p, at, slice.Map(embeddings, func(c classify.Compared) learn.Estimate { return of(c.Score) }), groupColour(0, 1)))
		p.Y.Min, p.Y.Max = max(0, p.Y.Min-0.05), 1
		return p
	}
	plots := []*plot.Plot{
		panel("Accuracy", func(s classify.Score) learn.Estimate { return s.Accuracy }),
		panel("AUC", func(s classify.Score) learn.Estimate { return s.AUC }),
	}
	return render("accuracy_by_dimension", fmt.Sprintf("Scores for %s, with 95%% intervals.", e.Split.Question), 240, beside(panels(plots, 2), legend))
}

// Confusion draws the confusion matrix, and how the probabilities compare with what happened.
func Confusion(e *classify.Evaluation) Figure {
	caption := "The held-out samples of each class by the class predicted, shaded from none of the row, in purple, to all of it, in yellow. " +
		"Beside it, samples are binned by the probability of their prediction: where that is calibrated, the points lie on the diagonal."
	return render("confusion", caption, 330, panels([]*plot.Plot{confusionMatrix(e), reliability(e)}, 2))
}

func confusionMatrix(e *classify.Evaluation) *plot.Plot {
	const mostNamed, mostCounted = 30, 12
	p, n := newPlot("", "Predicted", "Observed"), float64(len(e.Classes))
	sizes := make([]float64, len(e.Classes))
	for _, h := range e.Held {
		sizes[h.Observed]++
	}
	var cells tiles
	counts := &plotter.Labels{}
	for _, c := range e.Confusions() {
		x, y, share := float64(c.Predicted), n-1-float64(c.Observed), float64(c.Count)/sizes[c.Observed]
		cells = append(cells, tile{x, y, x + 1, y + 1, share})
		style := p.X.Tick.Label
		if style.XAlign, style.YAlign, style.Font = draw.XCenter, draw.YCenter, sans(11); share < 0.6 {
			style.Color = color.White
		}
		counts.XYs, counts.Labels, counts.TextStyle = append(counts.XYs, plotter.XY{X: x + 0.5, Y: y + 0.5}), append(counts.Labels, strconv.Itoa(c.Count)), append(counts.TextStyle, style)
	}
	p.Add(tiles{{0, 0, n, n, 0}})
	if addTiles(p, cells, slice.Map(e.Confusions(), func(c classify.Confusion) float64 { return float64(c.Count) })); len(e.Classes) <= mostCounted {
		p.Add(counts)
	}
	var across, down plot.ConstantTicks
	if len(e.Classes) <= mostNamed {
		for i, class := range e.Classes {
			label := fmt.Sprintf("%.20s", text.Short(class))
			across, down = append(across, plot.Tick{Value: float64(i) + 0.5, Label: label}), append(down, plot.Tick{Value: n - float64(i) - 0.5, Label: label})
			if len(label)*len(e.Classes) > 40 {
				turnLabels(&p.X)
			}
		}
	}
	p.X.Tick.Marker, p.Y.Tick.Marker, p.X.Width, p.Y.Width, p.X.Tick.Length, p.Y.Tick.Length = across, down, 0, 0, 0, 0
	return p
}

// reliability uses bins of equal size.
func reliability(e *classify.Evaluation) *plot.Plot {
	const mostBins, leastInBin = 10, 20
	p := newPlot("", "Probability given", "Share that were right")
	addSegments(p, []float64{0, 1}, []float64{0, 1}, pale, 1)
	held := slices.SortedStableFunc(slices.Values(e.Held), func(a, b classify.Held) int { return cmp.Compare(a.Probability(), b.Probability()) })
	var points plotter.XYs
	for bins, b := min(mostBins, max(1, len(held)/leastInBin)), 0; b < bins; b++ {
		given, right := classify.Reliability(held[b*len(held)/bins : (b+1)*len(held)/bins])
		points = append(points, plotter.XY{X: given, Y: right})
	}
	addDots(p, points, groupColour(0, 1), 3)
	return p
}
